/* What the BLISS card and reader both compute. The public key is a = s2 / s1 modulo q, and commitments live
 * modulo 2q, where lift(s1) + s2 = q = -q. So a response may add s * c or subtract it. */
#pragma once

#include "schemes/bliss/params.h"
#include "schemes/retrying/common.h"

extern const zk_role_type BLISS_CARD;
extern const zk_role_type BLISS_READER;

/* Draws the terms of c. `exponents` has room for BLISS_N. */
void bliss_expand_challenge(uint16_t *exponents, const uint8_t seed[LATTICE_SEED_BYTES]);

/* 2 * zeta * (a * v mod q) modulo 2q, where zeta is the inverse of q - 2. */
void bliss_lift(uint16_t out[BLISS_N], const uint16_t a_hat[BLISS_N], const int16_t v[BLISS_N]);

/* u + offset modulo 2q, for u below 2q and |offset| at most q. The sum is below 3q < 2^16. */
ZK_INLINE uint16_t bliss_shift(uint16_t u, int16_t offset) {
    uint16_t raised = (uint16_t)(offset < 0 ? offset + 2 * BLISS_Q : offset);
    uint16_t sum = (uint16_t)(u + raised);
    return sum >= 2 * BLISS_Q ? (uint16_t)(sum - 2 * BLISS_Q) : sum;
}

/* u / 2^d, rounded, modulo p. The paper leaves out both the rounding and the modulus. */
ZK_INLINE int16_t bliss_high(uint16_t u) {
    int16_t rounded = (int16_t)((u + (1U << (BLISS_DROPPED_BITS - 1))) >> BLISS_DROPPED_BITS);
    return (int16_t)(rounded == BLISS_P ? 0 : rounded);
}

/* The value must be from -p to 2p - 1. */
ZK_INLINE int16_t bliss_modulo_p(int16_t value) {
    int16_t raised = (int16_t)(value < 0 ? value + BLISS_P : value);
    return (int16_t)(raised >= BLISS_P ? raised - BLISS_P : raised);
}

/* The two bounds on (z1, 2^d * h). |z1[i]| is below 2176, and |h[i]| at most p / 2. */
bool bliss_is_low(const int16_t z1[BLISS_N], const int16_t h[BLISS_N]);
bool bliss_is_short(const int16_t z1[BLISS_N], const int16_t h[BLISS_N]);
