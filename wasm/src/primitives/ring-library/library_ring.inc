/* The steps of one width. The including file defines RING(name), COEFFICIENT, RING_LIST, RING_ROLE and its name. */

typedef struct {
    const RING(params) *ring;
    COEFFICIENT operand[2][LIBRARY_MOST_DEGREE];
} RING(library);

static zk_status RING(library_init)(void *state, zk_call *call, zk_bytes params) {
    RING(library) *library = state;
    uint16_t n = 0;
    uint16_t bits = 0;
    bool named =
        zk_param_number(params, "n", 1, LIBRARY_MOST_DEGREE, &n) && zk_param_number(params, "bits", 1, 31, &bits);
    for (size_t i = 0; named && i < ZK_COUNT(RING_LIST); i++) {
        if (RING_LIST[i]->n == n && RING_LIST[i]->bits == bits) library->ring = RING_LIST[i];
    }
    ZK_REQUIRE(library->ring != NULL, ZK_BAD_ARGUMENT, "there is no such ring");
    return ZK_OK;
}

/* The kernels' bounds hold only for residues, so every operand is checked. */
static zk_status RING(take_operands)(RING(library) *library, zk_call *call) {
    size_t n = library->ring->n;
    for (size_t i = 0; i < call->input_count; i++) {
        ZK_REQUIRE(call->input[i].len == n * sizeof(COEFFICIENT), ZK_BAD_ARGUMENT, "a polynomial needs n coefficients");
        COEFFICIENT *operand = memcpy(library->operand[i], call->input[i].data, call->input[i].len);
        COEFFICIENT largest = 0;
        SMALL_VECTOR_LOOP
        for (size_t j = 0; j < n; j++) largest = operand[j] > largest ? operand[j] : largest;
        ZK_REQUIRE(largest < library->ring->q, ZK_BAD_ARGUMENT, "a coefficient is not below q");
    }
    return ZK_OK;
}

static zk_status RING(give_result)(const RING(library) *library, zk_call *call) {
    zk_write(call, "element", library->operand[0], library->ring->n * sizeof(COEFFICIENT));
    return zk_send(call, "output");
}

#define RING_STEP(name, ...) \
    static zk_status RING(step_##name)(void *state, zk_call *call) { \
        RING(library) *library = state; \
        ZK_TRY(RING(take_operands)(library, call)); \
        RING(name)(library->ring, __VA_ARGS__); \
        return RING(give_result)(library, call); \
    }

RING_STEP(transform, library->operand[0])
RING_STEP(transform_back, library->operand[0])
RING_STEP(add, library->operand[0], library->operand[0], library->operand[1])
RING_STEP(subtract, library->operand[0], library->operand[0], library->operand[1])
RING_STEP(multiply, library->operand[0], library->operand[0], library->operand[1])

static zk_status RING(step_uniform)(void *state, zk_call *call) {
    RING(library) *library = state;
    zk_stream stream;
    expand_given_seed(&stream, call);
    RING(draw_uniform)(library->ring, library->operand[0], &stream);
    return RING(give_result)(library, call);
}

static zk_status RING(step_pack)(void *state, zk_call *call) {
    RING(library) *library = state;
    uint8_t *packed = (uint8_t *)library->operand[1];
    ZK_TRY(RING(take_operands)(library, call));
    RING(pack)(library->ring, packed, library->operand[0], library->ring->n);
    zk_write(call, "packed", packed, RING(packed_bytes)(library->ring));
    return zk_send(call, "output");
}

static zk_status RING(step_unpack)(void *state, zk_call *call) {
    RING(library) *library = state;
    uint8_t *packed = (uint8_t *)library->operand[1];
    ZK_TRY(zk_read_all(call, call->input[0], packed, RING(packed_bytes)(library->ring)));
    ZK_CHECK(RING(unpack)(library->ring, library->operand[0], packed), "coefficient-range");
    return RING(give_result)(library, call);
}

static const zk_step_type RING(library_steps)[] = {
    {"transform", "Transform", 1, 1, RING(step_transform)},
    {"transformBack", "Transform", 1, 1, RING(step_transform_back)},
    {"multiply", "Arithmetic", 2, 2, RING(step_multiply)},
    {"add", "Arithmetic", 2, 2, RING(step_add)},
    {"subtract", "Arithmetic", 2, 2, RING(step_subtract)},
    {"uniform", "Sampling", 1, 1, RING(step_uniform)},
    {"pack", "Encoding", 1, 1, RING(step_pack)},
    {"unpack", "Encoding", 1, 1, RING(step_unpack)},
};

static const zk_role_type RING_ROLE = {ZK_ROLE(RING_ROLE_NAME, RING(library), RING(library_steps)),
                                       .init = RING(library_init)};

#undef RING_STEP
#undef RING
#undef COEFFICIENT
#undef RING_LIST
#undef RING_ROLE
#undef RING_ROLE_NAME
