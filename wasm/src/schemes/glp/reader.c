/* The GLP reader. It accepts a short z with a * z1 + z2 - t * c = u. */
#include "schemes/retrying/reader.h"

#include "lattice/small.h"
#include "lattice/sparse.h"
#include "schemes/glp/glp.h"

typedef struct {
    retrying_reader run;
    glp_system system;
    uint32_t t_hat[GLP_MAX_N];
    uint8_t seed[LATTICE_SEED_BYTES];
    uint16_t exponents[GLP_MAX_N];
    int16_t c[GLP_MAX_N];
    int16_t z[2][GLP_MAX_N];
    uint32_t u[GLP_MAX_N];
    uint32_t product[GLP_MAX_N];
} glp_reader;

static zk_status glp_reader_init(void *state, zk_call *call, zk_bytes params) {
    glp_reader *reader = state;
    ZK_TRY(glp_system_init(&reader->system, call, params));
    reader->run.shape = (retrying_shape){.key_bytes = ring32_packed_bytes(reader->system.set.ring),
                                         .commitment_bytes = glp_commitment_bytes(&reader->system),
                                         .challenges = 1,
                                         .most_attempts = 256};
    return ZK_OK;
}

bool verifier_decode_key(void *state, const uint8_t *encoded) {
    glp_reader *reader = state;
    bool in_range = ring32_unpack(reader->system.set.ring, reader->t_hat, encoded);
    ring32_transform(reader->system.set.ring, reader->t_hat);
    return in_range;
}

zk_status verifier_challenge(void *state, zk_call *call) {
    glp_reader *reader = state;
    zk_stream_read(call->rng, reader->seed, sizeof reader->seed);
    zk_write(call, "seed", reader->seed, sizeof reader->seed);
    return ZK_OK;
}

static void multiply_small(const ring32_params *ring, uint32_t *out_hat, const int16_t *small, const uint32_t *b_hat) {
    ring32_from_small(ring, out_hat, small);
    ring32_transform(ring, out_hat);
    ring32_multiply(ring, out_hat, out_hat, b_hat);
}

zk_status verifier_reopen(void *state, zk_call *call, uint8_t *commitment, zk_bytes response) {
    glp_reader *reader = state;
    uint16_t n = reader->system.n;
    const ring32_params *ring = reader->system.set.ring;
    ZK_TRY(zk_expect_length(call, response, 2 * glp_response_bytes(&reader->system)));
    for (size_t half = 0; half < 2; half++) {
        int16_t *z = reader->z[half];
        small_unpack(z, response.data + half * glp_response_bytes(&reader->system), n,
                     reader->system.set.response_bound, reader->system.set.response_bits);
        ZK_CHECK(small_is_within(z, n, reader->system.set.response_bound), "response-bound");
    }

    glp_expand_challenge(reader->exponents, n, reader->seed);
    sparse_expand(reader->c, n, reader->exponents, GLP_WEIGHT);
    multiply_small(ring, reader->u, reader->z[0], reader->system.a_hat);
    multiply_small(ring, reader->product, reader->c, reader->t_hat);
    ring32_subtract(ring, reader->u, reader->u, reader->product);
    ring32_transform_back(ring, reader->u);
    ring32_add_small(ring, reader->u, reader->z[1]);
    show_value(call, "c", ZK_AS_I16, reader->c, n);
    show_value(call, "a·z1 + z2 − t·c", ZK_AS_U32, reader->u, n);
    glp_encode_commitment(&reader->system, commitment, reader->u);
    return ZK_OK;
}

static const zk_step_type GLP_READER_STEPS[] = {RETRYING_READER_STEPS};

const zk_role_type GLP_READER = RETRYING_READER_ROLE(glp_reader, GLP_READER_STEPS, glp_reader_init);
