/* Reads what pack.h writes, eight values at a time. */
#pragma once

#include "base/bytes.h"
#include "base/vector.h"

#if ZK_SIMD

/* Lanes cannot be shifted by different counts, but they can be multiplied by these. */
static const zk_u8x16 FALLING_POWERS = {128, 64, 32, 16, 8, 4, 2, 1};

/* Bytes past the end are zeros. */
ZK_INLINE zk_u8x16 first_sixteen(zk_bytes bytes) {
    if (bytes.len >= sizeof(zk_u8x16)) return *(const zk_u8x16 *)bytes.data;
    zk_u8x16 padded = {0};
    zk_copy(&padded, bytes.data, bytes.len);
    return padded;
}

/* For widths of up to 9 bits. */
typedef struct {
    zk_bytes rest;
    unsigned width;
    zk_u8x16 sources; /* the two bytes that hold each value */
    zk_u16x8 raises;  /* these factors move each value to the top of its lane */
} vector_unpacker;

ZK_INLINE vector_unpacker unpack_vector_start(zk_bytes packed, unsigned width) {
    zk_u16x8 starts = (zk_u16x8){0, 1, 2, 3, 4, 5, 6, 7} * (uint16_t)width;
    zk_u16x8 raises = (zk_u16x8)zk_look_up(FALLING_POWERS, (zk_u8x16)(starts & 7)) & UINT8_MAX;
    return (vector_unpacker){packed, width, (zk_u8x16)((starts >> 3) * 0x0101 + 0x0100), raises << (9 - width)};
}

/* Bits past the end are zeros. */
ZK_INLINE zk_u16x8 unpack_eight(vector_unpacker *unpacker) {
    zk_u8x16 bytes = first_sixteen(unpacker->rest);
    zk_skip(&unpacker->rest, zk_min(unpacker->width, unpacker->rest.len));
    return (zk_u16x8)zk_look_up(bytes, unpacker->sources) * unpacker->raises >> (16 - unpacker->width);
}

/* For widths of up to 25 bits, and a multiple of eight values. Eight values fill `width` bytes. */
ZK_INLINE void unpack_words(uint32_t *out, const uint8_t *packed, size_t count, unsigned width) {
    size_t len = count / 8 * width;
    ZK_UNROLL
    for (unsigned half = 0; half < 2; half++) {
        zk_u32x4 starts = (zk_u32x4){0, 1, 2, 3} * width + 4 * half * width % 8;
        zk_u8x16 sources = (zk_u8x16)((starts >> 3) * 0x01010101 + 0x03020100);
        zk_u32x4 raises = (zk_u32x4)zk_look_up(FALLING_POWERS, (zk_u8x16)(starts & 7)) & UINT8_MAX;
        raises <<= 25 - width;
        for (size_t i = (size_t)4 * half, at = 4 * half * width / 8; i < count; i += 8, at += width) {
            zk_u8x16 bytes = zk_look_up(first_sixteen(zk_view(packed + at, len - at)), sources);
            *(zk_u32x4 *)&out[i] = (zk_u32x4)bytes * raises >> (32 - width);
        }
    }
}

ZK_INLINE uint8_t top_bits_of_eight(zk_u16x8 numbers) {
#ifdef __wasm_simd128__
    return (uint8_t)wasm_i16x8_bitmask((v128_t)numbers);
#else
    return (uint8_t)zk_top_bits((zk_u8x16)(zk_u64x2){zk_low_bytes(numbers >> 8)});
#endif
}

ZK_INLINE void store_widened(uint32_t *out, zk_u16x8 numbers) {
    *(zk_u32x4 *)out = __builtin_convertvector(__builtin_shufflevector(numbers, numbers, 0, 1, 2, 3), zk_u32x4);
    *(zk_u32x4 *)(out + 4) = __builtin_convertvector(__builtin_shufflevector(numbers, numbers, 4, 5, 6, 7), zk_u32x4);
}

#endif
