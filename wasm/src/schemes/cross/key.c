#include "schemes/cross/key.h"

#include "schemes/cross/hash.h"

enum { CROSS_MAX_MATRIX_BYTES = 3504, CROSS_MAX_EXPONENT_BYTES = 90 };

/* The tags of a key follow those of the rounds and the challenges. */
static size_t key_tag(const cross_key *key, size_t number) {
    return (size_t)3 * key->set->t + number;
}

static void expand_matrices(cross_key *key) {
    const cross_problem *problem = key->set->problem;
    uint8_t block[CROSS_MAX_MATRIX_BYTES];
    cross_expand(block, (size_t)problem->w_bytes + problem->v_bytes, key_tag(key, 2),
                 CROSS_PARTS(zk_view(key->public_seed, CROSS_DIGEST_BYTES)));
    if (problem->m < problem->n) {
        cross_draw_matrix(&key->W, problem->m, (size_t)problem->n - problem->m, problem->z,
                          zk_view(block, problem->w_bytes));
    }
    cross_draw_matrix(&key->V, problem->k, (size_t)problem->n - problem->k, problem->p,
                      zk_view(block + problem->w_bytes, problem->v_bytes));
}

void cross_derive_key(cross_key *key, const zk_call *call, const uint8_t secret[CROSS_DIGEST_BYTES]) {
    const cross_problem *problem = key->set->problem;
    uint8_t seeds[2][CROSS_DIGEST_BYTES];
    uint8_t block[CROSS_MAX_EXPONENT_BYTES];
    memcpy(key->secret, secret, sizeof key->secret);
    cross_expand(seeds[0], sizeof seeds, key_tag(key, 1), CROSS_PARTS(zk_view(secret, CROSS_DIGEST_BYTES)));
    memcpy(key->public_seed, seeds[1], sizeof key->public_seed);
    expand_matrices(key);
    cross_expand(block, problem->exponent_bytes, key_tag(key, 3), CROSS_PARTS(zk_view(seeds[0], CROSS_DIGEST_BYTES)));
    cross_draw(key->x.at, problem->m, problem->z.q, problem->z.bits, zk_view(block, problem->exponent_bytes));
    cross_show(call, "x", &key->x, problem->m);
    zk_wipe(seeds, sizeof seeds);
    zk_wipe(block, sizeof block);
}

zk_status cross_write_public_key(const cross_key *key, zk_call *call) {
    const cross_problem *problem = key->set->problem;
    uint8_t *out;
    zk_write(call, "seed", key->public_seed, sizeof key->public_seed);
    ZK_TRY(zk_add_field(call, &out, "s", cross_packed_bytes(key->V.columns, problem->p)));
    cross_vector v = {0};
    cross_lift(problem, &key->W, &v, &key->x, NULL);
    cross_show(call, "e", &v, problem->n);
    cross_syndrome(problem, &key->V, &v, &v);
    cross_show(call, "s", &v, key->V.columns);
    cross_pack(out, &v, key->V.columns, problem->p);
    zk_wipe(&v, sizeof v);
    return ZK_OK;
}

zk_status cross_read_public_key(cross_key *key, zk_call *call, zk_bytes encoded) {
    const cross_problem *problem = key->set->problem;
    size_t len = (size_t)problem->n - problem->k;
    ZK_TRY(zk_expect_length(call, encoded, CROSS_DIGEST_BYTES + cross_packed_bytes(len, problem->p)));
    ZK_CHECK(cross_unpack(&key->s, encoded.data + CROSS_DIGEST_BYTES, len, problem->p), "encoding");
    memcpy(key->public_seed, encoded.data, sizeof key->public_seed);
    expand_matrices(key);
    return ZK_OK;
}
