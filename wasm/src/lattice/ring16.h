/* Rings whose prime modulus is below 2^15. */
#pragma once

#include "hash/stream.h"

#define RING(name) ring16_##name
#define COEFFICIENT uint16_t
#include "lattice/ring_api.inc"
#undef RING
#undef COEFFICIENT

/* The residue from -(q - 1) / 2 to (q - 1) / 2. */
ZK_INLINE int16_t ring16_centred(uint16_t residue, uint16_t q) {
    return (int16_t)((int16_t)residue - (residue > q / 2 ? (int16_t)q : 0));
}

/* a /= divisor, entry by entry, which destroys the divisor. False, with both unchanged, if it has a zero. */
ZK_MUST_USE bool ring16_divide(const ring16_params *ring, uint16_t *a, uint16_t *divisor);
