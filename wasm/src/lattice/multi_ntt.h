/* The negacyclic transform modulo auxiliary primes just below 2^31, for rings whose own modulus has none.
 * Residues lie in [0, p). The order of a transform's slots differs between builds, and never leaves one. */
#pragma once

#include "lattice/scratch.h"

enum { NTT_MOST_PRIMES = 6, NTT_PRIME_BITS = 31 };

/* A constant with floor(2^32 value / p), for Shoup's product. */
typedef struct {
    uint32_t value;
    uint32_t quotient;
} ntt_factor;

typedef struct {
    uint32_t *values;
    uint32_t *quotients;
} ntt_roots;

typedef struct {
    size_t d; /* a power of two from 8 to 4096 */
    uint32_t p;
    uint32_t p_inverse; /* mod 2^32 */
    ntt_roots forward;
    ntt_roots backward;
} ntt_prime;

/* The tables take 16d bytes of `space`. */
void ntt_prime_start(ntt_prime *prime, unsigned index, size_t d, scratch_space *space);

uint32_t ntt_power(const ntt_prime *prime, uint64_t base, uint32_t exponent);
ntt_factor ntt_factor_of(const ntt_prime *prime, uint64_t value);

/* out = x, for |x| < 2^30. */
void ntt_load_narrow(const ntt_prime *prime, uint32_t *out, const int64_t *x);

/* out += weight x, for |x| < 2^60. */
void ntt_add_wide(const ntt_prime *prime, uint32_t *out, const int64_t *x, uint64_t weight);

void ntt_forward(const ntt_prime *prime, uint32_t *x);

/* Undoes ntt_forward, and multiplies by d and by `scale`. */
void ntt_backward(const ntt_prime *prime, uint32_t *x, ntt_factor scale);

/* sum += a b / 2^32, slot by slot. */
void ntt_add_product(const ntt_prime *prime, uint32_t *sum, const uint32_t *a, const uint32_t *b);
