#include "codes/shuffle.h"

#include "base/tally.h"
#include "hash/sample.h"

_Static_assert(CODE_MAX_LENGTH <= ZK_SHORT_BOUND, "every step draws a two-byte word");
_Static_assert(CODE_MAX_LENGTH / 8 <= MASKED_SWAPS_MAX_BYTES, "a vector can be scanned");

void shuffler_init(shuffler *shared, uint16_t n, code_timing timing) {
    shared->n = n;
    shared->timing = timing;
    for (uint16_t i = 0; i < n; i++) shared->reciprocal[i] = (uint16_t)(UINT16_MAX / (uint16_t)(n - i));
}

void shuffle_draw_steps(const shuffler *shared, shuffle *sigma, uint16_t steps, zk_stream *stream) {
    for (uint16_t i = 0; i < steps; i++) {
        sigma->partner[i] = (uint16_t)(i + zk_sample_below(stream, (uint32_t)(shared->n - i)));
    }
    sigma->drawn = steps;
}

/* Both versions draw from the stream's current block. Blocks have an even length, so no word lies across two.
 *
 * The reciprocal is below 2^16 / bound by at most 1, so the quotient is right or one too small. A word is refused if
 * the run of `bound` words that it lies in would pass 2^16. */

#if ZK_SIMD

/* Tries eight words on eight steps. Bit 2i + 1 of the result is set if word i is refused. */
ZK_INLINE unsigned draw_eight(uint16_t *partners, const uint16_t *reciprocals, const uint8_t *words, zk_u16x8 bound,
                              zk_u16x8 n) {
    zk_u16x8 word = *(const zk_u16x8 *)words;
    zk_u16x8 rest = word - zk_multiply_high(word, *(const zk_u16x8 *)reciprocals) * bound;
    rest = __builtin_elementwise_min(rest, rest - bound); /* the difference wraps if rest < bound */
    zk_u16x8 short_of_bound = rest - bound;
    *(zk_u16x8 *)partners = n + short_of_bound;
    zk_u16x8 last_of_run = word + ~short_of_bound; /* if it has wrapped, it has lost the word's top bit */
    return zk_top_bits((zk_u8x16)(word & ~last_of_run)) & 0xAAAAU;
}

/* Only the first refusal among the words that count is public. Later lanes were tried on the wrong steps. */
ZK_INLINE unsigned first_refusal(unsigned refused, size_t words) {
    refused &= (1U << 2 * zk_min(words, 8)) - 1;
    return zk_declassified_number(refused & -refused);
}

/* The last vector of a block, or of a shuffle, reaches past its end. A block lies in the stream's state, which has
 * room for that, and what those lanes give is not counted. */
static void draw_from_block(const shuffler *shared, shuffle *sigma, zk_stream *stream) {
    const uint8_t *words = stream->ready.data;
    const uint8_t *end = words + stream->ready.len;
    ZK_ASSERT(end + sizeof(zk_u16x8) <= (const uint8_t *)stream->state + sizeof stream->state);
    const zk_u16x8 n = (zk_u16x8){0} + shared->n;
    size_t step = sigma->drawn;
    for (size_t usable; (usable = zk_min((size_t)(end - words) / 2, shared->n - step)) > 0;) {
        zk_u16x8 bound = n - (zk_u16x8){0, 1, 2, 3, 4, 5, 6, 7} - (uint16_t)step;
        size_t kept = 0;
        unsigned refused = 0;
        for (; refused == 0 && kept < usable; kept += 8, bound -= 8) {
            size_t at = step + kept;
            refused = draw_eight(&sigma->partner[at], &shared->reciprocal[at], words + 2 * kept, bound, n);
            if (is_constant_time(shared->timing)) refused = first_refusal(refused, usable - kept);
        }
        if (refused != 0) kept -= 8 - (size_t)__builtin_ctz(refused) / 2;
        step += zk_min(kept, usable);
        words += 2 * zk_min(kept + 1, usable);
    }
    sigma->drawn = (uint16_t)step;
    stream->ready = zk_view(words, (size_t)(end - words));
}

#else

static void draw_from_block(const shuffler *shared, shuffle *sigma, zk_stream *stream) {
    zk_bytes block = stream->ready;
    size_t step = sigma->drawn;
    for (; block.len >= 2 && step < shared->n; zk_skip(&block, 2)) {
        uint16_t word = zk_load_le16(block.data);
        uint16_t bound = (uint16_t)(shared->n - step);
        uint16_t quotient = (uint16_t)((uint32_t)word * shared->reciprocal[step] >> 16);
        uint16_t rest = (uint16_t)(word - quotient * bound);
        rest -= (uint16_t)(bound & ~zk_mask_if_less(rest, bound));
        sigma->partner[step] = (uint16_t)(step + rest);
        bool is_kept = (uint16_t)(word - rest) <= (uint16_t)-bound;
        if (is_constant_time(shared->timing)) is_kept = zk_declassified(is_kept); /* a refused word is not used */
        step += is_kept;
    }
    sigma->drawn = (uint16_t)step;
    stream->ready = block;
}

#endif

static void draw_rest(const shuffler *shared, shuffle *sigma, zk_stream *stream) {
    while (sigma->drawn < shared->n) {
        zk_stream_refill_pair(stream, NULL);
        draw_from_block(shared, sigma, stream);
    }
}

/* Here and below a variant is the length, and then a bit for the timing. */
__attribute__((unused)) ZK_INLINE size_t shuffle_variant(const shuffler *shared) {
    return (size_t)shared->n << 1 | shared->timing;
}

ZK_OPERATION(shuffle_draws, "Drawing a permutation") {
    shuffler shared;
    shuffle sigma;
    zk_stream stream;
    shuffler_init(&shared, (uint16_t)(variant >> 1), (code_timing)(variant & 1));
    zk_stream_start(&stream, ZK_SHAKE256);
    zk_stream_finish(&stream);
    while (times-- > 0) {
        shuffle_draw_pair(&shared, &sigma, &stream, NULL, NULL);
        ZK_KEEP(&sigma);
    }
}

void shuffle_draw_pair(const shuffler *shared, shuffle *first, zk_stream *first_stream, shuffle *second,
                       zk_stream *second_stream) {
    ZK_TALLY_VARIANT(shuffle_draws, shuffle_variant(shared));
    first->drawn = 0;
    if (second != NULL) {
        ZK_TALLY_VARIANT(shuffle_draws, shuffle_variant(shared));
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

/* Steps go in runs, so that their addresses are one pointer and constant offsets. */
enum { SWAP_RUN = 8 };

#define SWAP(type, one, other) \
    do { \
        type moved = (one); \
        (one) = (other); \
        (other) = moved; \
    } while (0)

/* Makes the swaps of `sigma` on an array. */
#define SWAP_FORWARDS(type, array, sigma) \
    do { \
        const uint16_t *partners = (sigma)->partner; \
        type *own = (array); /* NOLINT(bugprone-macro-parentheses) */ \
        size_t left = (sigma)->drawn; \
        for (; left >= SWAP_RUN; left -= SWAP_RUN, own += SWAP_RUN, partners += SWAP_RUN) { \
            ZK_UNROLL \
            for (size_t i = 0; i < SWAP_RUN; i++) SWAP(type, (array)[partners[i]], own[i]); \
        } \
        for (size_t i = 0; i < left; i++) SWAP(type, (array)[partners[i]], own[i]); \
    } while (0)

static void swap_forwards(bit_cell *cells, const shuffle *sigma) {
    SWAP_FORWARDS(bit_cell, cells, sigma);
}

static void swap_backwards(bit_cell *cells, const shuffle *sigma) {
    size_t step = sigma->drawn;
    while (step % SWAP_RUN != 0) {
        step--;
        SWAP(bit_cell, cells[sigma->partner[step]], cells[step]);
    }
    const uint16_t *partners = &sigma->partner[step];
    for (bit_cell *own = &cells[step]; own != cells;) {
        own -= SWAP_RUN;
        partners -= SWAP_RUN;
        ZK_UNROLL
        for (size_t i = SWAP_RUN; i-- > 0;) SWAP(bit_cell, cells[partners[i]], own[i]);
    }
}

/* Undoing a shuffle makes the same swaps, so it counts as one. */
ZK_OPERATION(shuffles, "Permutation of a vector") {
    uint16_t n = (uint16_t)(variant >> 1);
    shuffler shared = {.n = n, .timing = (code_timing)(variant & 1)};
    shuffle sigma = {.drawn = n};
    bit_vector v = {{0}};
    zk_fill_arbitrary(sigma.partner, n * sizeof *sigma.partner, n);
    for (uint16_t i = 0; i < n; i++) sigma.partner[i] = (uint16_t)(i + sigma.partner[i] % (n - i));
    while (times-- > 0) {
        shuffle_apply(&shared, &v, &sigma, &v);
        ZK_KEEP(&v);
    }
}

ZK_INLINE void permute(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in, bool backwards) {
    ZK_TALLY_VARIANT(shuffles, shuffle_variant(shared));
    if (is_constant_time(shared->timing)) {
        bits_slice(out, in, 0, shared->n);
        masked_swaps_on_bits(out->byte, shared->n, shuffle_swaps(sigma, backwards));
        return;
    }
    bits_spread(shared->spread, in, shared->n);
    (backwards ? swap_backwards : swap_forwards)(shared->spread, sigma);
    bits_gather(out, shared->spread, shared->n);
}

void shuffle_apply(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in) {
    permute(shared, out, sigma, in, false);
}

void shuffle_undo(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in) {
    permute(shared, out, sigma, in, true);
}

static const bit_cell CELL_TOP = (bit_cell)1 << (8 * sizeof(bit_cell) - 1);

/* The ones of `light` ride in the second bit of the cells. */
void shuffle_apply_with(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in,
                        bit_vector *light_out, const bit_vector *light) {
    if (is_constant_time(shared->timing)) {
        shuffle_apply(shared, out, sigma, in);
        shuffle_apply(shared, light_out, sigma, light);
        return;
    }
    ZK_TALLY_VARIANT(shuffles, shuffle_variant(shared));
    size_t n = shared->n;
    bit_cell *cells = shared->spread;
    bits_spread(cells, in, n);
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < n; i++) cells[i] &= CELL_TOP;
    for (bits_walk ones = bits_first_one(light, n); ones.index < n; bits_next_one(&ones)) {
        cells[ones.index] |= CELL_TOP >> 1;
    }
    swap_forwards(cells, sigma);
    bits_gather(out, cells, n);
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < n; i++) cells[i] = (bit_cell)(cells[i] << 1);
    bits_gather(light_out, cells, n);
}

/* Each cell carries the position that it started from. That is where sigma sends the position that it ends in. */
void shuffle_undo_with(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in,
                       bit_vector *light_out, const bit_vector *light) {
    if (is_constant_time(shared->timing) || sizeof(bit_cell) == 1) { /* such a cell is too small for a position */
        shuffle_undo(shared, out, sigma, in);
        shuffle_apply(shared, light_out, sigma, light);
        return;
    }
    ZK_TALLY_VARIANT(shuffles, shuffle_variant(shared));
    size_t n = shared->n;
    bit_cell *cells = shared->spread;
    bits_spread(cells, in, n);
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < n; i++) cells[i] = (cells[i] & CELL_TOP) | (bit_cell)i;
    swap_backwards(cells, sigma);
    bits_gather(out, cells, n);
    zk_wipe(light_out, bits_words(n) * sizeof *light_out->word);
    for (bits_walk ones = bits_first_one(light, n); ones.index < n; bits_next_one(&ones)) {
        size_t position = cells[ones.index] & (CELL_TOP - 1);
        light_out->word[position / 64] |= UINT64_C(1) << position % 64;
    }
}

void shuffle_to_table_vartime(shuffle_position *table, const shuffle *sigma) {
    size_t n = sigma->drawn;
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < n; i++) table[i] = (shuffle_position)i;
    SWAP_FORWARDS(shuffle_position, table, sigma);
}

void shuffle_wipe(shuffle *sigma, size_t n) {
    zk_wipe(sigma, offsetof(shuffle, partner) + (n + SHUFFLE_SPARE_STEPS) * sizeof *sigma->partner);
}
