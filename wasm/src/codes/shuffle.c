#include "codes/shuffle.h"

#include "base/tally.h"
#include "hash/sample.h"

_Static_assert(CODE_MAX_LENGTH <= ZK_SHORT_BOUND, "every step draws a two-byte word");

void shuffler_init(shuffler *shared, uint16_t n) {
    shared->n = n;
    for (uint16_t i = 0; i < n; i++) shared->reciprocal[i] = (uint16_t)(UINT16_MAX / (uint16_t)(n - i));
}

/* Each of the next two functions tries the words at `words` on the steps from `step`, and returns how
 * many it kept before it had to refuse one.
 *
 * The reciprocal is below 2^16 / bound by at most 1, so the quotient is right or one too small. A word
 * is refused if the run of `bound` words that it lies in would pass 2^16. */

ZK_INLINE size_t draw_one(const shuffler *shared, uint16_t *partner, size_t step, const uint8_t *words) {
    uint16_t word = zk_load_le16(words);
    uint16_t bound = (uint16_t)(shared->n - step);
    uint16_t quotient = (uint16_t)((uint32_t)word * shared->reciprocal[step] >> 16);
    uint16_t rest = (uint16_t)(word - quotient * bound);
    if (rest >= bound) rest -= bound;
    partner[step] = (uint16_t)(step + rest);
    return (uint16_t)(word - rest) <= (uint16_t)-bound;
}

#if ZK_SIMD
ZK_INLINE size_t draw_eight(const shuffler *shared, uint16_t *partner, size_t step, const uint8_t *words) {
    zk_u16x8 word = *(const zk_u16x8 *)words;
    zk_u16x8 steps = (zk_u16x8){0, 1, 2, 3, 4, 5, 6, 7} + (uint16_t)step;
    zk_u16x8 bound = shared->n - steps;
    zk_u16x8 rest = word - zk_multiply_high(word, *(const zk_u16x8 *)&shared->reciprocal[step]) * bound;
    rest = __builtin_elementwise_min(rest, rest - bound); /* the difference wraps if rest < bound */
    *(zk_u16x8 *)&partner[step] = steps + rest;
    uint16_t refused = zk_top_bits((zk_u8x16)(word - rest > -bound));
    return refused == 0 ? 8 : (size_t)__builtin_ctz(refused) / 2;
}
#endif

/* Draws from the stream's current block. Blocks have an even length, so no word lies across two. */
static void draw_from_block(const shuffler *shared, shuffle *sigma, zk_stream *stream) {
    zk_bytes block = stream->ready;
    size_t step = sigma->drawn;
#if ZK_SIMD
    while (block.len >= 16 && step + 8 <= shared->n) {
        size_t kept = draw_eight(shared, sigma->partner, step, block.data);
        if (__builtin_expect(kept == 8, 1)) {
            step += 8;
            zk_skip(&block, 16);
        } else {
            step += kept;
            zk_skip(&block, 2 * (kept + 1));
        }
    }
#endif
    for (; block.len >= 2 && step < shared->n; zk_skip(&block, 2)) {
        if (draw_one(shared, sigma->partner, step, block.data)) step++;
    }
    sigma->drawn = (uint16_t)step;
    stream->ready = block;
}

static void draw_rest(const shuffler *shared, shuffle *sigma, zk_stream *stream) {
    while (sigma->drawn < shared->n) {
        zk_stream_refill_pair(stream, NULL);
        draw_from_block(shared, sigma, stream);
    }
}

void shuffle_draw_pair(const shuffler *shared, shuffle *first, zk_stream *first_stream, shuffle *second,
                       zk_stream *second_stream) {
    first->drawn = 0;
    if (second != NULL) {
        second->drawn = 0;
        while (first->drawn < shared->n && second->drawn < shared->n) {
            zk_stream_refill_pair(first_stream, second_stream);
            draw_from_block(shared, first, first_stream);
            draw_from_block(shared, second, second_stream);
        }
        draw_rest(shared, second, second_stream);
    }
    draw_rest(shared, first, first_stream);
}

ZK_INLINE void swap_cells(bit_cell *one, bit_cell *other) {
    bit_cell moved = *one;
    *one = *other;
    *other = moved;
}

/* A variant is the length. Undoing a shuffle makes the same swaps, so it counts as one. */
ZK_OPERATION(shuffles, "Permutation of a vector") {
    uint16_t n = (uint16_t)variant;
    shuffler shared = {.n = n};
    shuffle sigma = {.drawn = n};
    bit_vector v = {{0}};
    zk_fill_arbitrary(sigma.partner, n * sizeof *sigma.partner, n);
    for (uint16_t i = 0; i < n; i++) sigma.partner[i] = (uint16_t)(i + sigma.partner[i] % (n - i));
    while (times-- > 0) {
        shuffle_apply(&shared, &v, &sigma, &v);
        ZK_KEEP(&v);
    }
}

void shuffle_apply(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in) {
    ZK_TALLY_VARIANT(shuffles, shared->n);
    size_t n = shared->n;
    bits_spread(shared->spread, in, n);
    ZK_UNROLL_BY_4
    for (size_t step = 0; step < n; step++) swap_cells(&shared->spread[sigma->partner[step]], &shared->spread[step]);
    bits_gather(out, shared->spread, n);
}

void shuffle_undo(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in) {
    ZK_TALLY_VARIANT(shuffles, shared->n);
    size_t n = shared->n;
    bits_spread(shared->spread, in, n);
    ZK_UNROLL_BY_4
    for (size_t step = n; step-- > 0;) swap_cells(&shared->spread[sigma->partner[step]], &shared->spread[step]);
    bits_gather(out, shared->spread, n);
}

void shuffle_to_table(shuffle_position *table, const shuffle *sigma) {
    size_t n = sigma->drawn;
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < n; i++) table[i] = (shuffle_position)i;
    ZK_UNROLL_BY_4
    for (size_t step = 0; step < n; step++) {
        shuffle_position *partner = &table[sigma->partner[step]];
        shuffle_position moved = *partner;
        *partner = table[step];
        table[step] = moved;
    }
}
