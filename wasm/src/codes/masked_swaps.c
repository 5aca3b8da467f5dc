#include "codes/masked_swaps.h"

#include "base/secret.h"

typedef union {
    zk_words vector[MASKED_SWAPS_MAX_BYTES / sizeof(zk_words)];
    uint64_t word[MASKED_SWAPS_MAX_BYTES / sizeof(uint64_t)];
} swap_state;

/* What a step does to its partner: the bits `place` of the word `index` become those of `value`. */
typedef struct {
    zk_words changes; /* the bits that changed, in any lane */
    uint64_t place;
    uint64_t value;
    uint32_t index;
} masked_write;

/* How many vectors stay in registers while a run of steps passes over them. */
enum { SWAP_STRIP = 5 };

ZK_INLINE void write_to_strip(swap_state *state, size_t first, size_t width, masked_write *writes, size_t count,
                              bool is_first) {
    zk_words strip[SWAP_STRIP];
    ZK_UNROLL
    for (size_t i = 0; i < width; i++) strip[i] = state->vector[first + i];
#if ZK_SIMD
    zk_u32x4 indices[SWAP_STRIP];
    ZK_UNROLL
    for (size_t i = 0; i < width; i++)
        indices[i] = (zk_u32x4)zk_opaque((zk_u8x16)(2 * (uint32_t)(first + i) + (zk_u32x4){0, 0, 1, 1}));
#endif
    ZK_KEEP_ROLLED
    for (masked_write *write = writes; write < writes + count; write++) {
        zk_words changes = is_first ? (zk_words){0} : write->changes;
        ZK_UNROLL
        for (size_t i = 0; i < width; i++) {
#if ZK_SIMD
            zk_words is_target = (zk_words)zk_opaque((zk_u8x16)(indices[i] == write->index));
#else
            zk_words is_target = zk_widen_mask(zk_mask_if_equal((uint32_t)(first + i), write->index));
#endif
            zk_words change = (strip[i] ^ write->value) & (is_target & write->place);
            strip[i] ^= change;
            changes |= change;
        }
        write->changes = changes;
    }
    ZK_UNROLL
    for (size_t i = 0; i < width; i++) state->vector[first + i] = strip[i];
}

/* The first strip is the short one. */
ZK_NOINLINE static void write_by_masks(swap_state *state, size_t first_word, size_t words, masked_write *writes,
                                       size_t count) {
    size_t first = first_word / ZK_VECTOR_WORDS;
    size_t end = (words + ZK_VECTOR_WORDS - 1) / ZK_VECTOR_WORDS;
    size_t width = (end - first - 1) % SWAP_STRIP + 1;
    ZK_UNROLL
    for (size_t constant = 1; constant <= SWAP_STRIP; constant++) {
        if (width == constant) write_to_strip(state, first, constant, writes, count, true);
    }
    for (first += width; first < end; first += SWAP_STRIP)
        write_to_strip(state, first, SWAP_STRIP, writes, count, false);
}

ZK_INLINE uint64_t changes_of(const masked_write *write) {
    const uint8_t *lanes = (const uint8_t *)&write->changes;
    return zk_load_le64(lanes) | zk_load_le64(lanes + sizeof(zk_words) - sizeof(uint64_t));
}

/* The steps whose own elements lie in the word `own`, of `width` bits each. Their loops are unrolled, since they
 * would otherwise spend more on addresses and shifts than on the work. */
typedef struct {
    const uint16_t *partners;
    size_t own;
    size_t words;
    unsigned width;
} swap_run;

ZK_INLINE unsigned shift_of(uint16_t partner, unsigned width) {
    return partner * width % 64;
}

/* The write of the lowest element of `source` to the partner's place. */
ZK_INLINE void plan_write(masked_write *write, uint16_t partner, uint64_t source, unsigned width) {
    const uint64_t element = (UINT64_C(1) << width) - 1;
    write->place = element << shift_of(partner, width);
    write->value = (source & element) * (UINT64_MAX / element);
    write->index = partner * width / 64;
}

/* No partner lies before the word `own`. */
ZK_INLINE uint64_t if_in_word(const masked_write *write, size_t own) {
    return zk_widen_mask(zk_mask_if_less(write->index, (uint32_t)own + 1));
}

/* No step reads an earlier step's own place. So the run's own word alone says what each step writes, and all of them
 * can scan the words together. */
ZK_INLINE void swap_run_forwards(swap_state *state, masked_write *writes, swap_run run) {
    uint64_t word = state->word[run.own];
    ZK_UNROLL
    for (size_t i = 0; i < 64 / run.width; i++) {
        masked_write *write = &writes[i];
        plan_write(write, run.partners[i], word >> i * run.width, run.width);
        word ^= (word ^ write->value) & (write->place & if_in_word(write, run.own));
    }
    write_by_masks(state, run.own, run.words, writes, 64 / run.width);
    uint64_t changes = 0;
    ZK_UNROLL
    for (size_t i = 64 / run.width; i-- > 0;) {
        changes = changes << run.width | changes_of(&writes[i]) >> shift_of(run.partners[i], run.width);
    }
    state->word[run.own] = word ^ changes;
}

/* No step has written to its own place yet, so the same holds. But the scan lacks what steps put in their own places,
 * so partners in the run's own word are settled afterwards. */
ZK_INLINE void swap_run_backwards(swap_state *state, masked_write *writes, swap_run run) {
    uint64_t word = state->word[run.own];
    masked_write *write = writes;
    ZK_UNROLL
    for (size_t i = 64 / run.width; i-- > 0;) plan_write(write++, run.partners[i], word >> i * run.width, run.width);
    write_by_masks(state, run.own, run.words, writes, 64 / run.width);
    write = writes;
    ZK_UNROLL
    for (size_t i = 64 / run.width; i-- > 0; write++) {
        uint64_t is_near = if_in_word(write, run.own);
        uint64_t near = (word ^ write->value) & (write->place & is_near);
        uint64_t change = near | (changes_of(write) & ~is_near);
        word ^= near ^ change >> shift_of(run.partners[i], run.width) << i * run.width;
    }
    state->word[run.own] = word;
}

ZK_INLINE void swap_packed(uint8_t *packed, size_t len, swap_list swaps, unsigned width) {
    size_t words = (len * width + 63) / 64;
    size_t per_word = 64 / width;
    size_t runs = (swaps.steps + per_word - 1) / per_word;
    swap_state state;
    masked_write writes[64];
    uint16_t padded[64];
    ZK_ASSERT(words > 0 && words <= ZK_COUNT(state.word));
    state.vector[(words - 1) / ZK_VECTOR_WORDS] = (zk_words){0};
    zk_copy(&state, packed, words * sizeof(uint64_t));
    for (size_t turn = 0; turn < runs; turn++) {
        size_t own = swaps.backwards ? runs - 1 - turn : turn;
        swap_run run = {swaps.partners + own * per_word, own, words, width};
        if (own == swaps.steps / per_word) { /* the steps that it lacks swap an element with itself */
            for (size_t place = 0; place < per_word; place++) {
                size_t i = own * per_word + place;
                padded[place] = i < swaps.steps ? swaps.partners[i] : (uint16_t)i;
            }
            run.partners = padded;
        }
        if (swaps.backwards) {
            swap_run_backwards(&state, writes, run);
        } else {
            swap_run_forwards(&state, writes, run);
        }
    }
    zk_copy(packed, &state, words * sizeof(uint64_t));
    zk_wipe(&state, words * sizeof(uint64_t));
    zk_wipe(padded, sizeof padded);
    zk_wipe(writes, per_word * sizeof *writes);
}

void masked_swaps_on_bits(uint8_t *packed, size_t len, swap_list swaps) {
    swap_packed(packed, len, swaps, 1);
}

void masked_swaps_on_bytes(uint8_t *packed, size_t len, swap_list swaps) {
    swap_packed(packed, len, swaps, 8);
}
