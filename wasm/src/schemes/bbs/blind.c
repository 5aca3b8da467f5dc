#include "schemes/bbs/blind.h"

#include "pairing/long_sum.h"

static size_t committed_count(const bbs_layout *layout) {
    return layout->value_count - layout->signer_count;
}

/* `points` is C and its mask. */
static void commitment_challenge(scalar *c, const bbs_layout *layout, const g1_point points[2]) {
    zk_expander hash;
    zk_expand_start(&hash, layout->suite->kind);
    bbs_hash_number(&hash, committed_count(layout) - 1);
    for (size_t i = 0; i < committed_count(layout); i++) {
        zk_expand_absorb(&hash, layout->generators[BBS_PROVER][i].bytes, G1_BYTES);
    }
    bbs_hash_points(&hash, points, 2);
    bbs_hash_finish(c, &hash, layout->suite, layout->api, "H2S_");
}

void bbs_commit(zk_call *call, const bbs_layout *layout, bbs_value *own) {
    g1_long_sum sums[2] = {0};
    g1_point points[2];
    for (size_t i = 0; i < committed_count(layout); i++) {
        bbs_random_scalar(&own[i].mask, call->rng);
        g1_long_sum_add(&sums[0], &own[i].value, &layout->generators[BBS_PROVER][i].point);
        g1_long_sum_add(&sums[1], &own[i].mask, &layout->generators[BBS_PROVER][i].point);
    }
    for (size_t i = 0; i < 2; i++) g1_long_sum_finish(&points[i], &sums[i]);

    scalar c;
    commitment_challenge(&c, layout, points);
    g1_write(call, "C", &points[0]);
    for (size_t i = 0; i < committed_count(layout); i++) {
        scalar_add_product(&own[i].mask, &own[i].mask, &c, &own[i].value);
        scalar_write(call, i == 0 ? "s^" : "m^", &own[i].mask);
    }
    scalar_write(call, "c", &c);
}

zk_status bbs_check_commitment(zk_call *call, const bbs_layout *layout, zk_bytes commitment, g1_point *C) {
    g1_long_sum sum = {.is_public = true};
    g1_point points[2];
    scalar k;
    ZK_TRY(g1_read(call, &commitment, &points[0]));
    for (size_t i = 0; i < committed_count(layout); i++) {
        ZK_TRY(bbs_read_scalar(call, &commitment, &k));
        g1_long_sum_add(&sum, &k, &layout->generators[BBS_PROVER][i].point);
    }
    ZK_TRY(bbs_read_scalar(call, &commitment, &k));
    ZK_TRY(zk_read_end(call, commitment));
    g1_negate(&points[1], &points[0]);
    g1_long_sum_add(&sum, &k, &points[1]);
    g1_long_sum_finish(&points[1], &sum);

    scalar c;
    commitment_challenge(&c, layout, points);
    ZK_CHECK(scalar_equal(&c, &k), "commitment-proof");
    *C = points[0];
    return ZK_OK;
}

/* The draft's text hashes the domain into e as well. Its vectors do not, and B has the domain in it. */
void bbs_sign_blindly(bbs_signature *signature, const bbs_layout *layout, const scalar *secret, const bbs_value *values,
                      const g1_point *C, const scalar *entropy) {
    g1_long_sum sum = {.is_public = false};
    g1_point B;
    bbs_sum_values(&B, layout, values, layout->signer_count);
    g1_long_sum_add_point(&sum, &B);
    g1_long_sum_add_point(&sum, C);
    if (layout->api == BBS_PSEUDONYMS) {
        g1_long_sum_add(&sum, entropy, &bbs_generator_of(layout, layout->value_count - 1)->point);
    }
    g1_long_sum_finish(&B, &sum);

    zk_expander hash;
    zk_expand_start(&hash, layout->suite->kind);
    bbs_hash_scalar(&hash, secret);
    bbs_hash_points(&hash, &B, 1);
    bbs_hash_finish(&signature->e, &hash, layout->suite, layout->api, "H2S_");
    bbs_finish_signature(signature, secret, &B);
}
