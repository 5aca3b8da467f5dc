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

/* a * factor, from -q to q, where the quotient is factor / q as a float. Adding 2^23 rounds a float to an integer,
 * which its lower bits then hold. With a below 2^23, the estimate of a * factor / q is off by less than 1/4 from the
 * quotient's rounding, 1/4 from the product's and 1/2 from the sum's. */
ZK_INLINE ring32_lanes ring32_scale(ring32_lanes a, ring32_lanes factor, ring32_lanes quotient, ring32_lanes q) {
    typedef int32_t four_integers __attribute__((vector_size(16)));
    typedef float four_floats __attribute__((vector_size(16)));
    const four_floats shift = (four_floats){0} + 0x1p23F;
    four_floats shifted = __builtin_convertvector((four_integers)a, four_floats) * (four_floats)quotient + shift;
    return a * factor - ((ring32_lanes)shifted - (ring32_lanes)shift) * q;
}

#else

typedef uint32_t ring32_lanes;

ZK_INLINE uint32_t ring32_high(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

ZK_INLINE uint32_t ring32_load_small(const int16_t *small) {
    return (uint32_t)(int32_t)*small;
}

/* a * factor, from -q to q. With the quotient cut from 2^32 * factor / q, the estimate of a * factor / q
 * is short by less than 2. */
ZK_INLINE uint32_t ring32_scale(uint32_t a, uint32_t factor, uint32_t quotient, uint32_t q) {
    return a * factor - ring32_high(a, quotient) * q - q;
}

#endif

ZK_INLINE ring32_lanes ring32_low(ring32_lanes a, ring32_lanes b) {
    return a * b;
}

#define RING(name) ring32_##name
#define COEFFICIENT uint32_t
#include "lattice/ring_code.inc"
#undef RING
#undef COEFFICIENT
