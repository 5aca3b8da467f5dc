/* Products with a polynomial that has few terms, as a challenge has. */
#pragma once

#include "lattice/wide_ring.h"

/* A sum of terms X^power with powers below 2d, which includes their negatives. */
typedef struct {
    const uint16_t *powers;
    size_t terms;
} sparse_poly;

/* out += sign c x mod 2^64, for `count` short polynomials or limbs. */
void ring_add_sparse_product(const wide_ring *ring, int64_t *out, int sign, sparse_poly c, const int64_t *x,
                             size_t count);
