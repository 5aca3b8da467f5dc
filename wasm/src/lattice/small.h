/* Polynomials with small integer coefficients, which are never reduced. */
#pragma once

#include "hash/sample.h"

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

/* Each value is zk_sample_below(2 * bound + 1) - bound. Inlined, a constant bound needs no division. */
ZK_INLINE void small_draw_uniform(int16_t *out, size_t count, uint16_t bound, zk_stream *stream) {
    uint32_t range = 2 * (uint32_t)bound + 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t word =
            range > ZK_SHORT_BOUND && stream->ready.len >= 4 ? zk_load_le32(stream->ready.data) : UINT32_MAX;
        uint32_t value;
        if (word <= UINT32_MAX - range) {
            /* The usual case: a word that is at hand, and too low to be rejected. */
            zk_skip(&stream->ready, 4);
            value = word % range;
        } else {
            value = zk_sample_below(stream, range);
        }
        out[i] = (int16_t)((int32_t)value - bound);
    }
}
