/* The code of ring_api.inc. The including file supplies `lanes`, which is a vector of coefficients or a
 * single one, and its operations `low`, `high`, `scale` and `load_small`. */
#include "hash/sample.h"
#include "lattice/interleave.h"
#include "lattice/pack.h"

/* NOLINTBEGIN(readability-redundant-casting): only 16-bit scalars need these casts, as they promote to int. */

#define LANES RING(lanes)
#define LANE_COUNT (ZK_SIMD ? 16 / sizeof(COEFFICIENT) : 1)

ZK_INLINE LANES RING(splat)(COEFFICIENT value) {
    return (LANES)((LANES){0} + value);
}

ZK_INLINE LANES RING(load)(const COEFFICIENT *from) {
    return *(const LANES *)from;
}

ZK_INLINE void RING(store)(COEFFICIENT *to, LANES value) {
    *(LANES *)to = value;
}

/* The residue of a number from -q to q - 1. A negative one has wrapped, so it exceeds its sum with q. */
ZK_INLINE LANES RING(residue)(LANES a, LANES q) {
#if ZK_SIMD
    return __builtin_elementwise_min(a, (LANES)(a + q));
#elif defined(__AVR__)
    return a < (LANES)(a + q) ? a : (LANES)(a + q); /* the papers' card branches, and its cycles are what is counted */
#else
    return (LANES)(a + (q & zk_mask(a >> (8 * sizeof a - 1))));
#endif
}

ZK_INLINE LANES RING(sum)(LANES a, LANES b, LANES q) {
    return RING(residue)((LANES)(a + b - q), q);
}

ZK_INLINE LANES RING(difference)(LANES a, LANES b, LANES q) {
    return RING(residue)((LANES)(a - b), q);
}

ZK_INLINE LANES RING(product)(LANES a, LANES factor, LANES quotient, LANES q) {
    return RING(residue)(RING(scale)(a, factor, quotient, q), q);
}

ZK_INLINE void RING(butterfly)(LANES *even, LANES *odd, LANES root, LANES quotient, LANES q) {
    LANES twisted = RING(product)(*odd, root, quotient, q);
    *odd = RING(difference)(*even, twisted, q);
    *even = RING(sum)(*even, twisted, q);
}

/* Given the inverse root, undoes a butterfly up to a factor of 2. */
ZK_INLINE void RING(butterfly_back)(LANES *even, LANES *odd, LANES root, LANES quotient, LANES q) {
    LANES twisted = RING(difference)(*even, *odd, q);
    *even = RING(sum)(*even, *odd, q);
    *odd = RING(product)(twisted, root, quotient, q);
}

static void RING(divide_by_n)(const RING(params) *ring, COEFFICIENT *out, const COEFFICIENT *a) {
    LANES q = RING(splat)(ring->q);
    LANES factor = RING(splat)(ring->n_inverse.value);
    LANES quotient = RING(splat)(ring->n_inverse.quotient);
    for (size_t i = 0, n = ring->n; i < n; i += LANE_COUNT) {
        RING(store)(out + i, RING(product)(RING(load)(a + i), factor, quotient, q));
    }
}

#include "lattice/transform_tally.inc"

#if ZK_SIMD
#include "lattice/transform_vector.inc"
#else
#include "lattice/transform_scalar.inc"
#endif

void RING(add)(const RING(params) *ring, COEFFICIENT *out, const COEFFICIENT *a, const COEFFICIENT *b) {
    LANES q = RING(splat)(ring->q);
    for (size_t i = 0, n = ring->n; i < n; i += LANE_COUNT) {
        RING(store)(out + i, RING(sum)(RING(load)(a + i), RING(load)(b + i), q));
    }
}

void RING(subtract)(const RING(params) *ring, COEFFICIENT *out, const COEFFICIENT *a, const COEFFICIENT *b) {
    LANES q = RING(splat)(ring->q);
    for (size_t i = 0, n = ring->n; i < n; i += LANE_COUNT) {
        RING(store)(out + i, RING(difference)(RING(load)(a + i), RING(load)(b + i), q));
    }
}

/* Montgomery's reduction divides by the radix, and a constant factor puts it back. */
void RING(multiply)(const RING(params) *ring, COEFFICIENT *out, const COEFFICIENT *a, const COEFFICIENT *b) {
    LANES q = RING(splat)(ring->q);
    LANES q_inverse = RING(splat)(ring->q_inverse);
    LANES radix = RING(splat)(ring->radix.value);
    LANES quotient = RING(splat)(ring->radix.quotient);
    for (size_t i = 0, n = ring->n; i < n; i += LANE_COUNT) {
        LANES left = RING(load)(a + i);
        LANES right = RING(load)(b + i);
        LANES multiple = RING(low)(RING(low)(left, right), q_inverse);
        LANES reduced = RING(difference)(RING(high)(left, right), RING(high)(multiple, q), q);
        RING(store)(out + i, RING(product)(reduced, radix, quotient, q));
    }
}

void RING(multiply_by_transform)(const RING(params) *ring, COEFFICIENT *a, const COEFFICIENT *b_hat) {
    RING(transform)(ring, a);
    RING(multiply)(ring, a, a, b_hat);
    RING(transform_back)(ring, a);
}

void RING(from_small)(const RING(params) *ring, COEFFICIENT *out, const int16_t *small) {
    LANES q = RING(splat)(ring->q);
    for (size_t i = 0, n = ring->n; i < n; i += LANE_COUNT) {
        RING(store)(out + i, RING(residue)(RING(load_small)(small + i), q));
    }
}

void RING(add_small)(const RING(params) *ring, COEFFICIENT *a, const int16_t *small) {
    LANES q = RING(splat)(ring->q);
    for (size_t i = 0, n = ring->n; i < n; i += LANE_COUNT) {
        RING(store)(a + i, RING(sum)(RING(load)(a + i), RING(residue)(RING(load_small)(small + i), q), q));
    }
}

void RING(draw_uniform)(const RING(params) *ring, COEFFICIENT *out, zk_stream *stream) {
    for (size_t i = 0; i < ring->n; i++) out[i] = (COEFFICIENT)zk_sample_below_vartime(stream, ring->q);
}

void RING(pack)(const RING(params) *ring, uint8_t *out, const COEFFICIENT *a, size_t count) {
    bit_packer packer = pack_start(out);
    unsigned bits = ring->bits;
    size_t i = 0;
    for (size_t end = pack_pairable(count, bits); i < end; i += 2) pack_two(&packer, a[i], a[i + 1], bits);
    for (; i < count; i++) pack_bits(&packer, a[i], bits);
    pack_finish(&packer);
}

bool RING(unpack)(const RING(params) *ring, COEFFICIENT *out, const uint8_t *packed) {
    bit_unpacker unpacker = {zk_view(packed, RING(packed_bytes)(ring)), 0};
    unsigned bits = ring->bits;
    COEFFICIENT q = ring->q;
    bool in_range = true;
    for (size_t i = 0, n = ring->n; i < n; i++) {
        COEFFICIENT value = (COEFFICIENT)unpack_bits(&unpacker, bits);
        in_range &= value < q;
        out[i] = value < q ? value : 0;
    }
    return in_range;
}

#undef LANES
#undef LANE_COUNT

/* NOLINTEND(readability-redundant-casting) */
