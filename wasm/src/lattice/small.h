/* Polynomials with small integer coefficients, which are never reduced. */
#pragma once

#include "hash/sample.h"

/* The build turns the automatic vectoriser off. This asks for it on one loop over coefficients, which is then
 * its own scalar twin. */
#ifdef __wasm_simd128__
#define SMALL_VECTOR_LOOP _Pragma("clang loop vectorize_width(8)")
#else
#define SMALL_VECTOR_LOOP
#endif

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
    const int16_t *end = out + count;
    uint32_t range = 2 * (uint32_t)bound + 1;
    while (out < end) {
        *out++ = (int16_t)((int32_t)zk_sample_below(stream, range) - bound);
        if (range <= ZK_SHORT_BOUND) continue;

        /* The rest of the block is used where it lies, up to a word so high that it might be rejected. */
        zk_bytes ready = stream->ready;
        for (; out < end && ready.len >= 4; zk_skip(&ready, 4)) {
            uint32_t word = zk_load_le32(ready.data);
            if (word > UINT32_MAX - range) break;
            *out++ = (int16_t)((int32_t)(word % range) - bound);
        }
        stream->ready = ready;
    }
}
