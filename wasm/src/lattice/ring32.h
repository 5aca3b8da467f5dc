/* Rings whose prime modulus is below 2^23. */
#pragma once

#include "hash/stream.h"

/* The vector kernels take a factor's quotient as the bits of a float. The build writes both forms. */
#if ZK_SIMD
#define RING32_QUOTIENT(fixed_point, float_bits) float_bits
#else
#define RING32_QUOTIENT(fixed_point, float_bits) fixed_point
#endif

#define RING(name) ring32_##name
#define COEFFICIENT uint32_t
#include "lattice/ring_api.inc"
#undef RING
#undef COEFFICIENT
