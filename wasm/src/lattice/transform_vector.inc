/* The transform in Stockham's arrangement. Each stage reads the two halves of one buffer and writes runs of
 * `half` results in turn to another, so the order comes out natural with no bit reversal. */

enum { RING(MAX_DEGREE) = 4096 };

/* The `half` factors of a stage, repeated to fill a vector. */
ZK_INLINE LANES RING(repeat)(const COEFFICIENT *table, size_t half) {
    LANES repeated = {0};
    ZK_UNROLL
    for (size_t lane = 0; lane < LANE_COUNT; lane++) repeated[lane] = table[half + lane % half];
    return repeated;
}

ZK_INLINE void RING(narrow_stage)(RING(params) ring, COEFFICIENT *out, const COEFFICIENT *in, size_t half) {
    LANES q = RING(splat)(ring.q);
    LANES root = RING(repeat)(ring.forward.values, half);
    LANES quotient = RING(repeat)(ring.forward.quotients, half);
    for (size_t i = 0; i < ring.n / 2; i += LANE_COUNT) {
        LANES even = RING(load)(in + i);
        LANES odd = RING(load)(in + i + ring.n / 2);
        RING(butterfly)(&even, &odd, root, quotient, q);
        vector_pair runs = interleave_runs((zk_u16x8)even, (zk_u16x8)odd, half * sizeof *in);
        RING(store)(out + 2 * i, (LANES)runs.first);
        RING(store)(out + 2 * i + LANE_COUNT, (LANES)runs.second);
    }
}

ZK_INLINE void RING(wide_stage)(RING(params) ring, COEFFICIENT *out, const COEFFICIENT *in, size_t half) {
    LANES q = RING(splat)(ring.q);
    RING(roots) roots = ring.forward;
    for (size_t i = 0; i < ring.n / 2; i += LANE_COUNT) {
        size_t j = i & (half - 1);
        LANES even = RING(load)(in + i);
        LANES odd = RING(load)(in + i + ring.n / 2);
        RING(butterfly)(&even, &odd, RING(load)(roots.values + half + j), RING(load)(roots.quotients + half + j), q);
        RING(store)(out + 2 * i - j, even);
        RING(store)(out + 2 * i - j + half, odd);
    }
}

ZK_INLINE void RING(narrow_stage_back)(RING(params) ring, COEFFICIENT *out, const COEFFICIENT *in, size_t half) {
    LANES q = RING(splat)(ring.q);
    LANES root = RING(repeat)(ring.inverse.values, half);
    LANES quotient = RING(repeat)(ring.inverse.quotients, half);
    for (size_t i = 0; i < ring.n / 2; i += LANE_COUNT) {
        const zk_u16x8 *runs = (const zk_u16x8 *)(in + 2 * i);
        vector_pair halves = separate_runs(runs[0], runs[1], half * sizeof *in);
        LANES even = (LANES)halves.first;
        LANES odd = (LANES)halves.second;
        RING(butterfly_back)(&even, &odd, root, quotient, q);
        RING(store)(out + i, even);
        RING(store)(out + i + ring.n / 2, odd);
    }
}

ZK_INLINE void RING(wide_stage_back)(RING(params) ring, COEFFICIENT *out, const COEFFICIENT *in, size_t half) {
    LANES q = RING(splat)(ring.q);
    for (size_t i = 0; i < ring.n / 2; i += LANE_COUNT) {
        size_t j = i & (half - 1);
        LANES even = RING(load)(in + 2 * i - j);
        LANES odd = RING(load)(in + 2 * i - j + half);
        LANES root = RING(load)(ring.inverse.values + half + j);
        RING(butterfly_back)(&even, &odd, root, RING(load)(ring.inverse.quotients + half + j), q);
        RING(store)(out + i, even);
        RING(store)(out + i + ring.n / 2, odd);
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
    for (; half < ring->n; half *= 2) {
        /* The last stage writes where it reads, so it can always end in `a`. */
        RING(wide_stage)(*ring, 2 * half == ring->n ? a : out, in, half);
        RING(swap_buffers)(&in, &out);
    }
    zk_wipe(spare, ring->n * sizeof *spare);
}

ZK_NOINLINE void RING(transform_back)(const RING(params) *ring, COEFFICIENT *a) {
    ZK_TALLY_VARIANT(RING(inverse_transforms), ring);
    COEFFICIENT spare[RING(MAX_DEGREE)];
    COEFFICIENT *in = a;
    COEFFICIENT *out = spare;
    for (size_t half = ring->n / 2; half >= LANE_COUNT; half /= 2) {
        RING(wide_stage_back)(*ring, out, in, half);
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
