/* The identification under the signature of Güneysu, Lyubashevsky and Pöppelmann (2012). The key is a pair of
 * ternary polynomials with t = a * s1 + s2. */
#pragma once

#include "lattice/ring32.h"
#include "schemes/retrying/common.h"

/* The AVR card has room only for the paper's set. */
#ifdef __AVR__
enum { GLP_MAX_N = 512, GLP_MAX_ELEMENT_BYTES = 512 / 8 * 23 };
#else
enum { GLP_MAX_N = 1024, GLP_MAX_ELEMENT_BYTES = 1024 / 8 * 20 };
#endif

/* The modern set's mask bound is the largest for which every z fits 16 signed bits. */
enum { GLP_WEIGHT = 32, GLP_PAPER_MASK_BOUND = 16384, GLP_MODERN_MASK_BOUND = INT16_MAX - GLP_WEIGHT };

typedef struct {
    const char *label;
    const ring32_params *ring;
    uint16_t mask_bound;     /* K */
    uint16_t response_bound; /* L: within it, z is uniform whatever s * c is */
    uint8_t response_bits;
} glp_set;

typedef struct {
    glp_set set;
    uint16_t n;
    bool hashed;
    uint32_t a_hat[GLP_MAX_N];
} glp_system;

extern const zk_role_type GLP_CARD;
extern const zk_role_type GLP_READER;

ZK_MUST_USE zk_status glp_system_init(glp_system *system, zk_call *call, zk_bytes params);

/* Draws the terms of c. `exponents` has room for n. */
void glp_expand_challenge(uint16_t *exponents, uint16_t n, const uint8_t seed[LATTICE_SEED_BYTES]);

/* z1 and z2 each take this many. */
ZK_INLINE size_t glp_response_bytes(const glp_system *system) {
    return (size_t)system->n / 8 * system->set.response_bits;
}

ZK_INLINE size_t glp_commitment_bytes(const glp_system *system) {
    return system->hashed ? LATTICE_SEED_BYTES : ring32_packed_bytes(system->set.ring);
}

/* u packed, or the hash of that. */
void glp_encode_commitment(const glp_system *system, uint8_t *out, const uint32_t *u);
