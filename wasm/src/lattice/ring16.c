#include "lattice/ring16.h"

#include "base/vector.h"

#if ZK_SIMD

typedef zk_u16x8 ring16_lanes;

ZK_INLINE ring16_lanes ring16_low(ring16_lanes a, ring16_lanes b) {
    return a * b;
}

ZK_INLINE ring16_lanes ring16_high(ring16_lanes a, ring16_lanes b) {
    return zk_multiply_high(a, b);
}

/* a * quotient / 2^15, rounded. Both are below 2^15. */
ZK_INLINE ring16_lanes ring16_estimate(ring16_lanes a, ring16_lanes quotient) {
#ifdef __wasm_simd128__
    return (ring16_lanes)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)quotient);
#else
    for (unsigned i = 0; i < 8; i++) a[i] = (uint16_t)(((uint32_t)a[i] * quotient[i] + 0x4000) >> 15);
    return a;
#endif
}

ZK_INLINE ring16_lanes ring16_load_small(const int16_t *small) {
    return *(const ring16_lanes *)small;
}

#else

typedef uint16_t ring16_lanes;

ZK_INLINE uint16_t ring16_low(uint16_t a, uint16_t b) {
    return (uint16_t)((unsigned)a * b);
}

ZK_INLINE uint16_t ring16_high(uint16_t a, uint16_t b) {
    return (uint16_t)((uint32_t)a * b >> 16);
}

/* Doubled, because an 8-bit chip shifts by 16 for free. */
ZK_INLINE uint16_t ring16_estimate(uint16_t a, uint16_t quotient) {
    return (uint16_t)(((uint32_t)(uint16_t)(2U * a) * quotient + 0x8000U) >> 16);
}

ZK_INLINE uint16_t ring16_load_small(const int16_t *small) {
    return (uint16_t)*small;
}

#endif

/* a * factor, from -q to q. With the quotient rounded from 2^15 * factor / q, the estimate of
 * a * factor / q is off by at most 1/2 + a / 2^16, which is less than 1. */
ZK_INLINE ring16_lanes ring16_scale(ring16_lanes a, ring16_lanes factor, ring16_lanes quotient, ring16_lanes q) {
    /* NOLINTNEXTLINE(readability-redundant-casting): scalars promote to int. */
    return (ring16_lanes)(ring16_low(a, factor) - ring16_low(ring16_estimate(a, quotient), q));
}

#define RING(name) ring16_##name
#define COEFFICIENT uint16_t
#include "lattice/ring_code.inc"
#undef RING
#undef COEFFICIENT

/* Multiplies by divisor^(q - 2). */
bool ring16_divide(const ring16_params *ring, uint16_t *a, uint16_t *divisor) {
    for (size_t i = 0; i < ring->n; i++) {
        if (divisor[i] == 0) return false;
    }
    for (unsigned exponent = ring->q - 2U; exponent > 0; exponent >>= 1) {
        if (exponent & 1) ring16_multiply(ring, a, a, divisor);
        ring16_multiply(ring, divisor, divisor, divisor);
    }
    return true;
}
