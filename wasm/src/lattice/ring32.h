/* Rings whose prime modulus is below 2^23. */
#pragma once

#include "hash/stream.h"

#define RING(name) ring32_##name
#define COEFFICIENT uint32_t
#include "lattice/ring_api.inc"
#undef RING
#undef COEFFICIENT

/* The sum of the products of `count` pairs of transforms, at most 256. Those of `a`, and of `b`, lie end to end. */
void ring32_dot(const ring32_params *ring, uint32_t *out, const uint32_t *a, const uint32_t *b, size_t count);
