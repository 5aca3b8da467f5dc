/* Rings whose prime modulus is below 2^23. */
#pragma once

#include "hash/stream.h"

#define RING(name) ring32_##name
#define COEFFICIENT uint32_t
#include "lattice/ring_api.inc"
#undef RING
#undef COEFFICIENT
