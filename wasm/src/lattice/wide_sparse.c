/* Products of a wide ring's polynomials with a challenge. X^power x is d coefficients in a row of (x, -x, x). */
#include "lattice/wide_sparse.h"

#include "base/tally.h"
#include "base/vector.h"

/* As many vectors of sums as stay in registers. */
enum { RUN_VECTORS = 8 };

#if ZK_SIMD

/* A lane of the sums has `size` bytes. */
ZK_INLINE zk_words add_lanes(zk_words a, zk_words b, size_t size) {
    if (size == 2) return (zk_words)((zk_u16x8)a + (zk_u16x8)b);
    return size == 4 ? (zk_words)((zk_u32x4)a + (zk_u32x4)b) : a + b;
}

/* Narrow lanes take more coefficients at once. Most factors are ternary, or reduced by a small q. */
static size_t lane_size_for(const int64_t *x, size_t d, size_t terms) {
    zk_words sizes = {0};
    for (size_t i = 0; i < d; i += ZK_VECTOR_WORDS) {
        zk_words words = *(const zk_words *)&x[i];
        sizes |= words ^ (words + words);
    }
    /* Bit j + 1 of v ^ 2v is set where bits j and j + 1 differ, so no |v| is above twice this. */
    uint64_t most = (sizes[0] | sizes[1]) >> 1 | 1;
    if (most >> 31 != 0 || d < RUN_VECTORS * sizeof sizes / 2) return 8;
    uint64_t bound = 2 * most * terms;
    return bound >> 15 == 0 ? 2 : bound >> 31 == 0 ? 4 : 8;
}

#else
#define add_lanes(a, b, size) ((a) + (b))
#endif

ZK_INLINE void fill_cycle(void *cycle, const int64_t *restrict x, size_t d, size_t size) {
    int16_t *restrict halves = cycle;
    int32_t *restrict words = cycle;
    if (size == 2) {
        ZK_VECTOR_LOOP(8)
        for (size_t i = 0; i < d; i++) {
            halves[i] = (int16_t)x[i];
            halves[d + i] = (int16_t)-x[i];
        }
    } else if (size == 4) {
        ZK_VECTOR_LOOP(4)
        for (size_t i = 0; i < d; i++) {
            words[i] = (int32_t)x[i];
            words[d + i] = (int32_t)-x[i];
        }
    } else {
        for (size_t i = 0; i < d; i += ZK_VECTOR_WORDS) {
            *(zk_words *)((int64_t *)cycle + i) = *(const zk_words *)&x[i];
            *(zk_words *)((int64_t *)cycle + d + i) = -*(const zk_words *)&x[i];
        }
    }
    memcpy((uint8_t *)cycle + 2 * d * size, cycle, d * size);
}

/* out += the sums, which it widens. */
ZK_INLINE void add_sums(int64_t *out, const zk_words *sums, size_t vectors, size_t size) {
    ZK_UNROLL
    for (size_t j = 0; j < vectors; j++) {
#if ZK_SIMD
        typedef int64_t pair __attribute__((vector_size(16)));
        typedef int32_t four __attribute__((vector_size(16)));
        typedef int16_t eight __attribute__((vector_size(16)));
        if (size < 8) {
            eight narrow = (eight)sums[j];
            four halves[2] = {__builtin_convertvector(__builtin_shufflevector(narrow, narrow, 0, 1, 2, 3), four),
                              __builtin_convertvector(__builtin_shufflevector(narrow, narrow, 4, 5, 6, 7), four)};
            ZK_UNROLL
            for (size_t half = 0; half < 4 / size; half++, out += 4) {
                four some = size == 2 ? halves[half] : (four)sums[j];
                *(zk_words *)out += (zk_words) __builtin_convertvector(__builtin_shufflevector(some, some, 0, 1), pair);
                *(zk_words *)(out + 2) +=
                    (zk_words) __builtin_convertvector(__builtin_shufflevector(some, some, 2, 3), pair);
            }
            continue;
        }
#endif
        ((zk_words *)out)[j] += sums[j];
    }
}

/* A term's coefficients start at its entry of `starts` in the cycle. */
ZK_INLINE void add_rotations(int64_t *out, void *cycle, const int64_t *x, const uint32_t *starts, size_t terms,
                             size_t d, size_t size, size_t vectors) {
    fill_cycle(cycle, x, d, size);
    for (size_t i = 0; i < d; i += vectors * sizeof(zk_words) / size) {
        zk_words sums[RUN_VECTORS] = {0};
        for (size_t term = 0; term < terms; term++) {
            const zk_words *rotated = (const zk_words *)((const uint8_t *)cycle + (starts[term] + i) * size);
            ZK_UNROLL
            for (size_t j = 0; j < vectors; j++) sums[j] = add_lanes(sums[j], rotated[j], size);
        }
        add_sums(out + i, sums, vectors, size);
    }
}

/* This counts the product with one polynomial. A variant is the number of terms times 2^13, plus the degree. */
ZK_OPERATION(wide_sparse_products, "Sparse product") {
    scratch_space space;
    wide_ring ring = {.d = variant % (1 << 13), .scratch = &space};
    size_t terms = variant >> 13;
    if (!scratch_open(&space, (6 * ring.d + 2 * terms) * sizeof(int64_t))) return;
    int64_t *operands = ring_take_short(&ring, 2);
    uint16_t *powers = scratch_take(&space, terms * sizeof *powers);
    zk_fill_arbitrary(powers, terms * sizeof *powers, 0); /* only their low bits count */
    while (times-- > 0) ring_add_sparse_product(&ring, operands, 1, (sparse_poly){powers, terms}, operands + ring.d, 1);
    scratch_close(&space);
}

ZK_NOINLINE void ring_add_sparse_product(const wide_ring *ring, int64_t *out, int sign, sparse_poly c, const int64_t *x,
                                         size_t count) {
    enum { LEAST_DEGREE = 8 };
    SCRATCH_FRAME(ring->scratch);
    size_t d = ring->d;
    int64_t *cycle = ring_take_short(ring, 3);
    uint32_t *starts = scratch_take(ring->scratch, c.terms * sizeof *starts);
    for (size_t term = 0; term < c.terms; term++) {
        starts[term] = (uint32_t)(((sign < 0 ? 3 : 2) * d - c.powers[term]) & (2 * d - 1));
    }
    for (; count > 0; count--, out += d, x += d) {
        ZK_TALLY_VARIANT(wide_sparse_products, c.terms << 13 | d);
#if ZK_SIMD
        size_t size = lane_size_for(x, d, c.terms);
        if (size == 2) add_rotations(out, cycle, x, starts, c.terms, d, 2, RUN_VECTORS);
        if (size == 4) add_rotations(out, cycle, x, starts, c.terms, d, 4, RUN_VECTORS);
        if (size == 8 && d > LEAST_DEGREE) add_rotations(out, cycle, x, starts, c.terms, d, 8, RUN_VECTORS);
        if (d > LEAST_DEGREE) continue;
#endif
        add_rotations(out, cycle, x, starts, c.terms, d, 8, LEAST_DEGREE / ZK_VECTOR_WORDS);
    }
}
