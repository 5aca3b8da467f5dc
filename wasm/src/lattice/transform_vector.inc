/* The transform in Stockham's arrangement. Each stage reads the two halves of one buffer and writes runs of
 * `half` results in turn to another, so the order comes out natural with no bit reversal. */

enum { RING(MAX_DEGREE) = 4096 };

/* 32-bit lanes hold 512 q, and so leave sums unreduced. Forwards a stage adds at most 2q. Backwards it at most doubles
 * them, so a longer transform settles them half way. */
enum { RING(IS_LAZY) = sizeof(COEFFICIENT) == 4, RING(LAZY_DEGREE) = 512, RING(HALF_WAY) = 64 };

ZK_INLINE void RING(stage_butterfly)(LANES *even, LANES *odd, LANES root, LANES quotient, RING(params) ring) {
    LANES q = RING(splat)(ring.q);
    if (!RING(IS_LAZY)) {
        RING(butterfly)(even, odd, root, quotient, q);
        return;
    }
    LANES twisted = RING(scale)(*odd, root, quotient, q) + q;
    *odd = *even + (q + q) - twisted;
    *even += twisted;
}

ZK_INLINE void RING(stage_butterfly_back)(LANES *even, LANES *odd, LANES root, LANES quotient, RING(params) ring) {
    LANES q = RING(splat)(ring.q);
    if (!RING(IS_LAZY)) {
        RING(butterfly_back)(even, odd, root, quotient, q);
        return;
    }
    LANES twisted = *even + RING(splat)((COEFFICIENT)(RING(LAZY_DEGREE) / 2 * ring.q)) - *odd;
    *even += *odd;
    *odd = RING(scale)(twisted, root, quotient, q) + q;
}

/* Reduces by a product with 1. Its quotient is (2^32 - radix) / q, and that division is exact. */
ZK_INLINE void RING(settle)(RING(params) ring, COEFFICIENT *a) {
    /* NOLINTNEXTLINE(readability-redundant-casting): in 16 bits the product would overflow an int. */
    LANES quotient = RING(splat)((COEFFICIENT)(0U - (uint32_t)ring.radix.value * ring.q_inverse));
    for (size_t i = 0; RING(IS_LAZY) &&i < ring.n; i += LANE_COUNT) {
        RING(store)(a + i, RING(product)(RING(load)(a + i), RING(splat)(1), quotient, RING(splat)(ring.q)));
    }
}

/* The `half` factors of a stage, repeated to fill a vector. */
ZK_INLINE LANES RING(repeat)(const COEFFICIENT *table, size_t half) {
    LANES repeated = {0};
    ZK_UNROLL
    for (size_t lane = 0; lane < LANE_COUNT; lane++) repeated[lane] = table[half + lane % half];
    return repeated;
}

ZK_INLINE void RING(narrow_stage)(RING(params) ring, COEFFICIENT *out, const COEFFICIENT *in, size_t half) {
    LANES root = RING(repeat)(ring.forward.values, half);
    LANES quotient = RING(repeat)(ring.forward.quotients, half);
    for (size_t i = 0; i < ring.n / 2; i += LANE_COUNT) {
        LANES even = RING(load)(in + i);
        LANES odd = RING(load)(in + i + ring.n / 2);
        RING(stage_butterfly)(&even, &odd, root, quotient, ring);
        vector_pair runs = interleave_runs((zk_u16x8)even, (zk_u16x8)odd, half * sizeof *in);
        RING(store)(out + 2 * i, (LANES)runs.first);
        RING(store)(out + 2 * i + LANE_COUNT, (LANES)runs.second);
    }
}

ZK_INLINE void RING(join)(LANES *even, LANES *odd, RING(roots) roots, size_t index, RING(params) ring) {
    RING(stage_butterfly)(even, odd, RING(load)(roots.values + index), RING(load)(roots.quotients + index), ring);
}

ZK_INLINE void RING(split)(LANES *even, LANES *odd, RING(roots) roots, size_t index, RING(params) ring) {
    RING(stage_butterfly_back)(even, odd, RING(load)(roots.values + index), RING(load)(roots.quotients + index), ring);
}

ZK_INLINE void RING(last_stage)(RING(params) ring, COEFFICIENT *out, const COEFFICIENT *in) {
    for (size_t i = 0, half = ring.n / 2; i < half; i += LANE_COUNT) {
        LANES even = RING(load)(in + i);
        LANES odd = RING(load)(in + i + half);
        RING(join)(&even, &odd, ring.forward, half + i, ring);
        RING(store)(out + i, even);
        RING(store)(out + i + half, odd);
    }
}

/* The stages `half` and 2 `half` in one pass, with half the loads and stores. */
ZK_INLINE void RING(double_stage)(RING(params) ring, COEFFICIENT *out, const COEFFICIENT *in, size_t half) {
    size_t quarter = ring.n / 4;
    for (size_t j = 0; j < half; j += LANE_COUNT) {
        for (size_t i = j; i < quarter; i += half) {
            LANES x[4];
            ZK_UNROLL
            for (size_t k = 0; k < 4; k++) x[k] = RING(load)(in + i + k * quarter);
            RING(join)(&x[0], &x[2], ring.forward, half + j, ring);
            RING(join)(&x[1], &x[3], ring.forward, half + j, ring);
            RING(join)(&x[0], &x[1], ring.forward, 2 * half + j, ring);
            RING(join)(&x[2], &x[3], ring.forward, 3 * half + j, ring);
            ZK_UNROLL
            for (size_t k = 0; k < 4; k++) RING(store)(out + 4 * i - 3 * j + k * half, x[k % 2 * 2 + k / 2]);
        }
    }
}

ZK_INLINE void RING(narrow_stage_back)(RING(params) ring, COEFFICIENT *out, const COEFFICIENT *in, size_t half) {
    LANES root = RING(repeat)(ring.inverse.values, half);
    LANES quotient = RING(repeat)(ring.inverse.quotients, half);
    for (size_t i = 0; i < ring.n / 2; i += LANE_COUNT) {
        const zk_u16x8 *runs = (const zk_u16x8 *)(in + 2 * i);
        vector_pair halves = separate_runs(runs[0], runs[1], half * sizeof *in);
        LANES even = (LANES)halves.first;
        LANES odd = (LANES)halves.second;
        RING(stage_butterfly_back)(&even, &odd, root, quotient, ring);
        RING(store)(out + i, even);
        RING(store)(out + i + ring.n / 2, odd);
    }
}

ZK_INLINE void RING(last_stage_back)(RING(params) ring, COEFFICIENT *a) {
    for (size_t i = 0, half = ring.n / 2; i < half; i += LANE_COUNT) {
        LANES even = RING(load)(a + i);
        LANES odd = RING(load)(a + i + half);
        RING(split)(&even, &odd, ring.inverse, half + i, ring);
        RING(store)(a + i, even);
        RING(store)(a + i + half, odd);
    }
}

ZK_INLINE void RING(double_stage_back)(RING(params) ring, COEFFICIENT *out, const COEFFICIENT *in, size_t half) {
    size_t quarter = ring.n / 4;
    for (size_t j = 0; j < half; j += LANE_COUNT) {
        for (size_t i = j; i < quarter; i += half) {
            LANES x[4];
            ZK_UNROLL
            for (size_t k = 0; k < 4; k++) x[k % 2 * 2 + k / 2] = RING(load)(in + 4 * i - 3 * j + k * half);
            RING(split)(&x[0], &x[1], ring.inverse, 2 * half + j, ring);
            RING(split)(&x[2], &x[3], ring.inverse, 3 * half + j, ring);
            RING(split)(&x[0], &x[2], ring.inverse, half + j, ring);
            RING(split)(&x[1], &x[3], ring.inverse, half + j, ring);
            ZK_UNROLL
            for (size_t k = 0; k < 4; k++) RING(store)(out + i + k * quarter, x[k]);
        }
    }
}

ZK_INLINE void RING(swap_buffers)(COEFFICIENT **in, COEFFICIENT **out) {
    COEFFICIENT *written = *out;
    *out = *in;
    *in = written;
}

ZK_NOINLINE void RING(transform)(const RING(params) *ring, COEFFICIENT *a) {
    ZK_TALLY_VARIANT(RING(transforms), ring);
    COEFFICIENT spare[RING(MAX_DEGREE)];
    COEFFICIENT *in = a;
    COEFFICIENT *out = spare;
    size_t half = 1;
    ZK_UNROLL
    for (; half < LANE_COUNT; half *= 2) {
        RING(narrow_stage)(*ring, out, in, half);
        RING(swap_buffers)(&in, &out);
    }
    /* The last pass writes where it reads, so it can always end in `a`. */
    for (; 4 * half <= ring->n; half *= 4) {
        RING(double_stage)(*ring, 4 * half == ring->n ? a : out, in, half);
        RING(swap_buffers)(&in, &out);
    }
    if (half < ring->n) RING(last_stage)(*ring, a, in);
    RING(settle)(*ring, a);
    zk_wipe(spare, ring->n * sizeof *spare);
}

ZK_NOINLINE void RING(transform_back)(const RING(params) *ring, COEFFICIENT *a) {
    ZK_TALLY_VARIANT(RING(inverse_transforms), ring);
    COEFFICIENT spare[RING(MAX_DEGREE)];
    COEFFICIENT *in = a;
    COEFFICIENT *out = spare;
    size_t length = ring->n;
    bool has_odd_stage = __builtin_ctzl(length / LANE_COUNT) % 2 == 1;
    if (has_odd_stage) {
        RING(last_stage_back)(*ring, a);
        length /= 2;
    }
    for (; length > LANE_COUNT; length /= 4) {
        if (ring->n > RING(LAZY_DEGREE) &&length == RING(HALF_WAY)) RING(settle)(*ring, in);
        RING(double_stage_back)(*ring, out, in, length / 4);
        RING(swap_buffers)(&in, &out);
    }
    ZK_UNROLL
    for (size_t half = LANE_COUNT / 2; half > 0; half /= 2) {
        RING(narrow_stage_back)(*ring, out, in, half);
        RING(swap_buffers)(&in, &out);
    }
    RING(divide_by_n)(ring, a, in);
    zk_wipe(spare, ring->n * sizeof *spare);
}
