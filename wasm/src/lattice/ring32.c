#include "lattice/ring32.h"

#include "base/vector.h"

#if ZK_SIMD

typedef uint32_t ring32_lanes __attribute__((vector_size(16), aligned(1), may_alias));

ZK_INLINE ring32_lanes ring32_high(ring32_lanes a, ring32_lanes b) {
#ifdef __wasm_simd128__
    v128_t low = wasm_u64x2_extmul_low_u32x4((v128_t)a, (v128_t)b);
    v128_t high = wasm_u64x2_extmul_high_u32x4((v128_t)a, (v128_t)b);
    return (ring32_lanes)wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
#else
    for (unsigned i = 0; i < 4; i++) a[i] = (uint32_t)((uint64_t)a[i] * b[i] >> 32);
    return a;
#endif
}

ZK_INLINE ring32_lanes ring32_load_small(const int16_t *small) {
    typedef int16_t four_small __attribute__((vector_size(8), aligned(1), may_alias));
    return __builtin_convertvector(*(const four_small *)small, ring32_lanes);
}

#else

typedef uint32_t ring32_lanes;

ZK_INLINE uint32_t ring32_high(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

ZK_INLINE uint32_t ring32_load_small(const int16_t *small) {
    return (uint32_t)(int32_t)*small;
}

#endif

ZK_INLINE ring32_lanes ring32_low(ring32_lanes a, ring32_lanes b) {
    return a * b;
}

/* a * factor, from -q to q. With the quotient cut from 2^32 * factor / q, the estimate of a * factor / q
 * is short by less than 2. */
ZK_INLINE ring32_lanes ring32_scale(ring32_lanes a, ring32_lanes factor, ring32_lanes quotient, ring32_lanes q) {
    return a * factor - ring32_high(a, quotient) * q - q;
}

#define RING(name) ring32_##name
#define COEFFICIENT uint32_t
#include "lattice/ring_code.inc"
#undef RING
#undef COEFFICIENT
