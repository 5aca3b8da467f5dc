/* Products in a wide ring: exact ones over the integers, through as many auxiliary primes as their size needs. */
#pragma once

#include "lattice/multi_ntt.h"
#include "lattice/wide_ring.h"

/* A polynomial's transforms under the first few primes. */
typedef struct {
    uint32_t *slots;
    unsigned primes;
} spectrum;

/* Stands for the polynomial 1 in a row, which costs no transform. */
static const spectrum SPECTRUM_ONE = {NULL, 0};

/* The primes for `terms` products of an element and a polynomial whose coefficients are at most 2^bits. */
unsigned ring_primes_for(const wide_ring *ring, unsigned bits, size_t terms);

/* Builds the tables for up to `primes` primes, which stay in the ring's scratch space. */
void ring_start_products(wide_ring *ring, unsigned primes);

spectrum spectrum_take(const wide_ring *ring, unsigned primes);
void spectrum_of_short(const wide_ring *ring, spectrum out, const int64_t *x, unsigned bits);
void spectrum_of_element(const wide_ring *ring, spectrum out, const int64_t *reduced);

/* element += sign (a . x), left unreduced. All of x have the same primes, and a has at least those.
 * With one limb it adds up to 2^31 q for each prime, so at 28 bits ring_reduce must follow within eight primes in all.
 */
void ring_add_spectra(const wide_ring *ring, int64_t *element, int sign, const spectrum *a, const spectrum *x,
                      size_t count);

/* The same for short polynomials x with coefficients of at most 2^bits. */
void ring_add_dot(const wide_ring *ring, int64_t *element, int sign, const spectrum *a, const int64_t *x, size_t count,
                  unsigned bits);

/* out += sign (t . x) over the integers, for ternary polynomials t that start `stride` polynomials apart. */
void ring_add_ternary_dot(const wide_ring *ring, int64_t *out, int sign, const int64_t *t, size_t stride,
                          const int64_t *x, size_t count, unsigned bits);
