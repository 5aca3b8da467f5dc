/* The identification under the signature of Güneysu, Lyubashevsky and Pöppelmann (2012). The key is a pair of
 * ternary polynomials with t = a * s1 + s2. */
#pragma once

#include "lattice/ring32.h"
#include "schemes/retrying/common.h"

#define GLP_LABEL "glp-1"

enum {
    GLP_N = 512,
    GLP_WEIGHT = 32,
    GLP_MASK_BOUND = 16384,                           /* K */
    GLP_RESPONSE_BOUND = GLP_MASK_BOUND - GLP_WEIGHT, /* L: within it, z is uniform whatever s * c is */
    GLP_RESPONSE_BITS = 15,
    GLP_RESPONSE_BYTES = GLP_N / 8 * GLP_RESPONSE_BITS, /* z1 and z2 each take this many */
    GLP_ELEMENT_BYTES = GLP_N / 8 * 23,
};

typedef struct {
    const ring32_params *ring;
    bool hashed;
    uint32_t a_hat[GLP_N];
} glp_system;

extern const zk_role_type GLP_CARD;
extern const zk_role_type GLP_READER;

ZK_MUST_USE zk_status glp_system_init(glp_system *system, zk_call *call, zk_bytes params);

/* Draws the terms of c. `exponents` has room for GLP_N. */
void glp_expand_challenge(uint16_t *exponents, const uint8_t seed[LATTICE_SEED_BYTES]);

ZK_INLINE size_t glp_commitment_bytes(const glp_system *system) {
    return system->hashed ? LATTICE_SEED_BYTES : GLP_ELEMENT_BYTES;
}

/* u packed, or the hash of that. */
void glp_encode_commitment(const glp_system *system, uint8_t *out, const uint32_t u[GLP_N]);
