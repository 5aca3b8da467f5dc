/* The three sets of ML-DSA, under the names of FIPS 204. */
#pragma once

#include "lattice/ring32.h"

/* A small device lowers these, since the matrix and every vector are sized by them. */
#ifndef DSA_MAX_K
#define DSA_MAX_K 8
#define DSA_MAX_L 7
#endif

enum {
    DSA_N = 256,
    DSA_Q = 8380417,
    DSA_D = 13,          /* the bits that the public key drops from t */
    DSA_SEED_BYTES = 32, /* xi, rho, K and rnd */
    DSA_HASH_BYTES = 64, /* rho', tr and mu */
    DSA_T1_BITS = 23 - DSA_D,
};

typedef struct {
    uint8_t k;
    uint8_t l;
    uint8_t eta;
    uint8_t tau;
    uint8_t omega;
    uint8_t challenge_bytes; /* lambda / 4 */
    uint32_t gamma1;
    uint32_t gamma2;
    uint8_t s_bits; /* the widths of packed coefficients */
    uint8_t z_bits;
    uint8_t w1_bits;
} dsa_set;

/* Residues from 0 to q - 1, or their transform. */
typedef struct {
    uint32_t at[DSA_N];
} dsa_poly;

extern const ring32_params *const DSA_RING;

/* The set of this name, such as 44, or NULL. */
const dsa_set *dsa_set_named(zk_bytes name);

ZK_INLINE uint32_t dsa_beta(const dsa_set *set) {
    return (uint32_t)set->tau * set->eta;
}

ZK_INLINE size_t dsa_packed_bytes(size_t polynomials, unsigned bits) {
    return polynomials * (DSA_N / 8) * bits;
}

ZK_INLINE size_t dsa_public_key_bytes(const dsa_set *set) {
    return DSA_SEED_BYTES + dsa_packed_bytes(set->k, DSA_T1_BITS);
}
