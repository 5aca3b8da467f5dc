#include "schemes/bliss/bliss.h"

#include "lattice/ring16.h"
#include "lattice/small.h"
#include "lattice/sparse.h"
#include "ring_512_12289.h"

void bliss_expand_challenge(uint16_t *exponents, const uint8_t seed[LATTICE_SEED_BYTES]) {
    zk_stream stream;
    xof_expand(&stream, XOF_CHALLENGE, "", seed);
    sparse_draw(exponents, BLISS_N, BLISS_WEIGHT, &stream);
}

/* 2 * zeta is -1 modulo q, so the lift of w is whichever of q - w and 2q - w is even. */
void bliss_lift(uint16_t out[BLISS_N], const uint16_t a_hat[BLISS_N], const int16_t v[BLISS_N]) {
    ring16_from_small(&RING_512_12289, out, v);
    ring16_multiply_by_transform(&RING_512_12289, out, a_hat);
    SMALL_VECTOR_LOOP
    for (size_t i = 0; i < BLISS_N; i++) {
        uint16_t w = out[i];
        out[i] = w == 0 ? 0 : (uint16_t)((2U - (w & 1U)) * BLISS_Q - w);
    }
}

bool bliss_is_low(const int16_t z1[BLISS_N], const int16_t h[BLISS_N]) {
    return small_is_within(z1, BLISS_N, BLISS_RESPONSE_BOUND) &&
           small_is_within(h, BLISS_N, BLISS_RESPONSE_BOUND >> BLISS_DROPPED_BITS);
}

/* 512 * 2176^2 is below 2^32, but the whole sum need not be. */
bool bliss_is_short(const int16_t z1[BLISS_N], const int16_t h[BLISS_N]) {
    uint64_t scaled_hint = (uint64_t)small_squared_length(h, BLISS_N) << (2 * BLISS_DROPPED_BITS);
    return small_squared_length(z1, BLISS_N) + scaled_hint <= BLISS_RESPONSE_NORM * BLISS_RESPONSE_NORM;
}

const zk_role_type *const zk_module_roles[] = {&BLISS_CARD, &BLISS_READER, NULL};
