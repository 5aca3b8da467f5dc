/* Polynomials with small integer coefficients, which are never reduced. */
#pragma once

#include "base/vector.h"
#include "hash/sample.h"

#define SMALL_VECTOR_LOOP ZK_VECTOR_LOOP(8)

/* a += sign * tiny, for a sign of 1 or -1. */
void small_add_tiny(int16_t *a, const int8_t *tiny, size_t count, int16_t sign);

/* Is no absolute value above the bound, which is below 2^15? */
bool small_is_within(const int16_t *a, size_t count, uint16_t bound);

/* The largest absolute value. */
uint16_t small_height_vartime(const int16_t *a, size_t count);

/* The caller knows that the sum is below 2^32. */
uint32_t small_squared_length(const int16_t *a, size_t count);

/* Packs each value plus `bound`, for values from -bound to bound. */
void small_pack(uint8_t *out, const int16_t *a, size_t count, uint16_t bound, unsigned bits);

/* Takes count * bits / 8 bytes, with bits at most 16. The caller checks the height. */
void small_unpack(int16_t *out, const uint8_t *packed, size_t count, uint16_t bound, unsigned bits);

#if ZK_SIMD
enum { SMALL_FOLDED_BOUND = 1 << 14 };

/* Eight draws for that bound. It marks the lanes of `refused` whose word is too high. Modulo the range, 2^15 is -1, so
 * a remainder is the alternating sum of 15-bit digits. That lies between -2^15 and 2^15 + 2, so one step either way
 * reduces it. */
ZK_INLINE void small_fold_eight(int16_t *out, zk_u32x4 *refused, const uint8_t *bytes) {
    const uint32_t range = 2 * SMALL_FOLDED_BOUND + 1;
    zk_u32x4 rests[2];
    ZK_UNROLL
    for (size_t half = 0; half < 2; half++) {
        zk_u32x4 words = ((const zk_u32x4 *)bytes)[half];
        zk_u32x4 sum = (words & 0x7FFF) - (words >> 15 & 0x7FFF) + (words >> 30);
        sum = __builtin_elementwise_min(sum, sum + range); /* a negative one has wrapped */
        rests[half] = __builtin_elementwise_min(sum, sum - range);
        *refused |= (zk_u32x4)(words > zk_largest_kept_word(range));
    }
    *(zk_u16x8 *)out = zk_narrow_words(rests[0], rests[1]) - SMALL_FOLDED_BOUND;
}
#endif

/* Draws a value from each of `count` words. False if one of them must be refused. */
ZK_INLINE bool small_draw_from_words(int16_t *out, size_t count, uint16_t bound, const uint8_t *words) {
    uint32_t range = 2 * (uint32_t)bound + 1;
    uint32_t refusals = 0;
    size_t i = 0;
#if ZK_SIMD
    zk_u32x4 refused = {0};
    for (; bound == SMALL_FOLDED_BOUND && i + 8 <= count; i += 8) small_fold_eight(out + i, &refused, words + 4 * i);
    refusals = zk_top_bits((zk_u8x16)refused);
#endif
    for (; i < count; i++) {
        uint32_t word = range <= ZK_SHORT_BOUND ? zk_load_le16(words + 2 * i) : zk_load_le32(words + 4 * i);
        refusals |= word > zk_largest_kept_word(range);
        out[i] = (int16_t)((int32_t)zk_remainder(word, range) - bound);
    }
    return zk_declassified(refusals == 0); /* a refused word is not used */
}

/* Each value is zk_sample_below(2 * bound + 1) - bound. Inlined, a constant bound needs no division. */
ZK_INLINE void small_draw_uniform(int16_t *out, size_t count, uint16_t bound, zk_stream *stream) {
    const int16_t *end = out + count;
    uint32_t range = 2 * (uint32_t)bound + 1;
    size_t word_bytes = range <= ZK_SHORT_BOUND ? 2 : 4;
    while (out < end) {
        *out++ = (int16_t)((int32_t)zk_sample_below(stream, range) - bound);

        /* The rest of the block is used where it lies, unless it has a word to refuse. */
        size_t words = zk_min((size_t)(end - out), stream->ready.len / word_bytes);
        if (!small_draw_from_words(out, words, bound, stream->ready.data)) continue;
        out += words;
        zk_skip(&stream->ready, words * word_bytes);
    }
}
