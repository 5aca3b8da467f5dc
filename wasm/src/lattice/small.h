/* Polynomials with small integer coefficients, which are never reduced. */
#pragma once

#include "base/vector.h"
#include "hash/sample.h"

#define SMALL_VECTOR_LOOP ZK_VECTOR_LOOP(8)

/* a += sign * tiny, for a sign of 1 or -1. */
void small_add_tiny(int16_t *a, const int8_t *tiny, size_t count, int16_t sign);

/* The largest absolute value. */
uint16_t small_height(const int16_t *a, size_t count);

/* The caller knows that the sum is below 2^32. */
uint32_t small_squared_length(const int16_t *a, size_t count);

/* Packs each value plus `bound`, for values from -bound to bound. */
void small_pack(uint8_t *out, const int16_t *a, size_t count, uint16_t bound, unsigned bits);

/* Takes count * bits / 8 bytes, with bits at most 15. The caller checks the height. */
void small_unpack(int16_t *out, const uint8_t *packed, size_t count, uint16_t bound, unsigned bits);

#if ZK_SIMD
enum { SMALL_FOLDED_BOUND = 1 << 14 };

/* Eight draws for that bound, unless a word might be rejected. Modulo the range, 2^15 is -1, so a remainder is the
 * alternating sum of 15-bit digits. That lies between -2^15 and 2^15 + 2, so one step either way reduces it. */
ZK_INLINE bool small_fold_eight(int16_t *out, const uint8_t *bytes) {
    const uint32_t range = 2 * SMALL_FOLDED_BOUND + 1;
    zk_u32x4 rests[2];
    zk_u32x4 too_high = {0};
    ZK_UNROLL
    for (size_t half = 0; half < 2; half++) {
        zk_u32x4 words = ((const zk_u32x4 *)bytes)[half];
        zk_u32x4 sum = (words & 0x7FFF) - (words >> 15 & 0x7FFF) + (words >> 30);
        sum = __builtin_elementwise_min(sum, sum + range); /* a negative one has wrapped */
        rests[half] = __builtin_elementwise_min(sum, sum - range);
        too_high |= (zk_u32x4)(words >> 16 == UINT16_MAX);
    }
    *(zk_u16x8 *)out = zk_narrow_words(rests[0], rests[1]) - SMALL_FOLDED_BOUND;
    return zk_top_bits((zk_u8x16)too_high) == 0;
}
#endif

/* Each value is zk_sample_below(2 * bound + 1) - bound. Inlined, a constant bound needs no division. */
ZK_INLINE void small_draw_uniform(int16_t *out, size_t count, uint16_t bound, zk_stream *stream) {
    const int16_t *end = out + count;
    uint32_t range = 2 * (uint32_t)bound + 1;
    while (out < end) {
        *out++ = (int16_t)((int32_t)zk_sample_below(stream, range) - bound);

        /* The rest of the block is used where it lies, up to a word so high that it might be rejected. */
        zk_bytes ready = stream->ready;
#if ZK_SIMD
        for (; bound == SMALL_FOLDED_BOUND && end - out >= 8 && ready.len >= 32; out += 8, zk_skip(&ready, 32)) {
            if (!small_fold_eight(out, ready.data)) break;
        }
#endif
        bool is_short = range <= ZK_SHORT_BOUND;
        size_t word_bytes = is_short ? 2 : 4;
        for (; out < end && ready.len >= word_bytes; zk_skip(&ready, word_bytes)) {
            uint32_t word = is_short ? zk_load_le16(ready.data) : zk_load_le32(ready.data);
            if (word > (is_short ? UINT16_MAX : UINT32_MAX) - range) break;
            *out++ = (int16_t)((int32_t)(word % range) - bound);
        }
        stream->ready = ready;
    }
}
