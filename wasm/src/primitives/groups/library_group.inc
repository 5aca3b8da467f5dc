/* The steps that G1 and G2 share. The including file defines GROUP(name), and HASH_TO_GROUP. */

static zk_status GROUP(take)(zk_call *call, zk_bytes input, GROUP(point) *points, size_t count) {
    return take_points(call, input, points, count, sizeof *points, offsetof(GROUP(point), is_identity));
}

static zk_status GROUP(give_sum)(zk_call *call, const GROUP(jacobian) *sum) {
    GROUP(point) point = {0};
    GROUP(normalize)(&point, sum, 1);
    return give_raw(call, &point, sizeof point);
}

static zk_status GROUP(step_generator)(void *state, zk_call *call) {
    return give_raw(call, &GROUP(generator), sizeof GROUP(generator));
}

static zk_status GROUP(step_decode)(void *state, zk_call *call) {
    zk_bytes encoded = call->input[0];
    GROUP(point) point = {0};
    ZK_TRY(GROUP(read)(call, &encoded, &point));
    ZK_TRY(zk_read_end(call, encoded));
    return give_raw(call, &point, sizeof point);
}

static zk_status GROUP(step_encode)(void *state, zk_call *call) {
    GROUP(point) point;
    ZK_TRY(GROUP(take)(call, call->input[0], &point, 1));
    GROUP(write)(call, "point", &point);
    return zk_send(call, "output");
}

static zk_status GROUP(step_negate)(void *state, zk_call *call) {
    GROUP(point) point;
    ZK_TRY(GROUP(take)(call, call->input[0], &point, 1));
    GROUP(negate)(&point, &point);
    return give_raw(call, &point, sizeof point);
}

static zk_status GROUP(step_add)(void *state, zk_call *call) {
    GROUP(point) points[2];
    GROUP(jacobian) sum;
    for (size_t i = 0; i < 2; i++) ZK_TRY(GROUP(take)(call, call->input[i], &points[i], 1));
    GROUP(lift)(&sum, &points[0]);
    GROUP(add)(&sum, &points[1]);
    return GROUP(give_sum)(call, &sum);
}

/* Inputs: pairs of a scalar and a point. */
static zk_status GROUP(step_sum)(void *state, zk_call *call) {
    scalar k[GROUP_MAX_TERMS];
    GROUP(point) points[GROUP_MAX_TERMS];
    GROUP(term) terms[GROUP_MAX_TERMS];
    size_t count = 0;
    for (size_t i = 0; i + 1 < call->input_count; i += 2) {
        ZK_TRY(scalar_read_all(call, call->input[i], &k[count]));
        ZK_TRY(GROUP(take)(call, call->input[i + 1], &points[count], 1));
        terms[count] = (GROUP(term)){&k[count], &points[count]};
        if (!points[count].is_identity) count++;
    }
    GROUP(jacobian) sum = {.is_identity = true};
    if (count > 0) GROUP(sum_vartime)(&sum, terms, count);
    return GROUP(give_sum)(call, &sum);
}

static zk_status GROUP(step_hash)(void *state, zk_call *call) {
    const char *tag = NULL;
    GROUP(point) point = {0};
    ZK_TRY(take_tag(call, &tag));
    HASH_TO_GROUP(&point, tag, call->input[1]);
    return give_raw(call, &point, sizeof point);
}

#undef GROUP
#undef HASH_TO_GROUP
