#include "lattice/ring32.h"

#include "lattice/high_product.h"

#if ZK_SIMD

typedef uint32_t ring32_lanes __attribute__((vector_size(16), aligned(1), may_alias));
enum { RING32_LANE_COUNT = 4 };

ZK_INLINE ring32_lanes ring32_high(ring32_lanes a, ring32_lanes b) {
    return high_products(a, b);
}

ZK_INLINE ring32_lanes ring32_load_small(const int16_t *small) {
    typedef int16_t four_small __attribute__((vector_size(8), aligned(1), may_alias));
    return __builtin_convertvector(*(const four_small *)small, ring32_lanes);
}

#else

typedef uint32_t ring32_lanes;
enum { RING32_LANE_COUNT = 1 };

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

/* The two halves of sums of 64-bit products. */
typedef struct {
    ring32_lanes low;
    ring32_lanes high;
} ring32_sums;

ZK_INLINE ring32_sums sum_products(const uint32_t *a, const uint32_t *b, size_t stride, size_t count) {
#ifdef __wasm_simd128__
    zk_u64x2 first = {0};
    zk_u64x2 second = {0};
    for (size_t at = 0; at < count * stride; at += stride) {
        v128_t left = wasm_v128_load(a + at);
        v128_t right = wasm_v128_load(b + at);
        first += (zk_u64x2)wasm_u64x2_extmul_low_u32x4(left, right);
        second += (zk_u64x2)wasm_u64x2_extmul_high_u32x4(left, right);
    }
    return (ring32_sums){__builtin_shufflevector((zk_u32x4)first, (zk_u32x4)second, 0, 2, 4, 6),
                         __builtin_shufflevector((zk_u32x4)first, (zk_u32x4)second, 1, 3, 5, 7)};
#else
    uint32_t halves[2][RING32_LANE_COUNT];
    for (size_t lane = 0; lane < ZK_COUNT(halves[0]); lane++) {
        uint64_t sum = 0;
        for (size_t at = lane; at < count * stride; at += stride) sum += (uint64_t)a[at] * b[at];
        halves[0][lane] = (uint32_t)sum;
        halves[1][lane] = (uint32_t)(sum >> 32);
    }
    return (ring32_sums){ring32_load(halves[0]), ring32_load(halves[1])};
#endif
}

/* One reduction, as in ring32_multiply, serves the whole sum, whose high half is below q. */
void ring32_dot(const ring32_params *ring, uint32_t *out, const uint32_t *a, const uint32_t *b, size_t count) {
    ring32_lanes q = ring32_splat(ring->q);
    ring32_lanes q_inverse = ring32_splat(ring->q_inverse);
    ring32_lanes radix = ring32_splat(ring->radix.value);
    ring32_lanes quotient = ring32_splat(ring->radix.quotient);
    for (size_t i = 0, n = ring->n; i < n; i += RING32_LANE_COUNT) {
        ring32_sums sums = sum_products(a + i, b + i, n, count);
        ring32_lanes reduced = ring32_difference(sums.high, ring32_high(sums.low * q_inverse, q), q);
        ring32_store(out + i, ring32_product(reduced, radix, quotient, q));
    }
}
