/* Z[X]/(X^d + 1), over the integers and mod a prime q that has from 13 to 28 bits, or from 80 to 85.
 *
 * A short polynomial is d 64-bit integers. An element mod q is `limbs` of those in a row, and stands for
 * low + 2^44 high. So whatever is linear treats an element as short polynomials, with no carries, and only
 * ring_reduce brings it into [0, q). Vectors are polynomials or elements in a row.
 *
 * A shorter q, such as the 971 of the classroom's workbench, needs limbs below 2^50 q where they are reduced. */
#pragma once

#include "lattice/scratch.h"

__extension__ typedef unsigned __int128 uint128;
__extension__ typedef __int128 int128;

enum { RING_LIMB_BITS = 44 };

struct ring_products;

typedef struct {
    size_t d;
    uint128 q;
    unsigned q_bits;
    size_t limbs;
    size_t element_words; /* limbs times d */
    scratch_space *scratch;
    const struct ring_products *products; /* see wide_product.h */
} wide_ring;

unsigned bit_length(uint128 value);

void ring_start(wide_ring *ring, size_t d, uint128 q, scratch_space *scratch);

/* Zeros, from the ring's scratch space. */
int64_t *ring_take_short(const wide_ring *ring, size_t count);
int64_t *ring_take_elements(const wide_ring *ring, size_t count);

/* Coefficients of a reduced element. */
uint128 ring_get(const wide_ring *ring, const int64_t *element, size_t at);
void ring_set(const wide_ring *ring, int64_t *element, size_t at, uint128 value);

/* For a value in [0, q): the same mod q, from -q/2 to q/2. */
ZK_INLINE int128 ring_centre(const wide_ring *ring, uint128 value) {
    return value > ring->q / 2 ? (int128)value - (int128)ring->q : (int128)value;
}

/* Limbs must be below 2^62 in size. */
void ring_reduce(const wide_ring *ring, int64_t *elements, size_t count);

/* out += factor x, on `words` integers. */
void ring_add_multiple(int64_t *out, const int64_t *x, size_t words, int64_t factor);

/* out = x(X^exponent), for an odd exponent and `count` short polynomials or limbs. */
void ring_substitute(const wide_ring *ring, int64_t *out, const int64_t *x, size_t count, size_t exponent);

/* The exact squared norm of `count` short polynomials with coefficients of at most 2^53. */
uint128 ring_norm_squared(const wide_ring *ring, const int64_t *x, size_t count);

/* Whether every coefficient is below 2^(width - 1) in size. */
bool ring_fits(const wide_ring *ring, const int64_t *x, size_t count, unsigned width);

/* Numbers mod q. These are slow, and meant for a few scalars. */
uint128 ring_scalar_product(const wide_ring *ring, uint128 a, uint128 b);
uint128 ring_scalar_inverse(const wide_ring *ring, uint128 a);
