/* 128-bit vectors in the compiler's portable notation, so that the vector kernels also run natively
 * under the sanitizers. */
#pragma once

#include "base/platform.h"

#if ZK_SIMD

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

/* All of these may be loaded from any address. */
typedef uint8_t zk_u8x16 __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint16_t zk_u16x8 __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint32_t zk_u32x4 __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t zk_u64x2 __attribute__((vector_size(16), aligned(1), may_alias));

/* The widest run of 64-bit words that one instruction handles. */
typedef zk_u64x2 zk_words;

/* Bit i of the result is the top bit of byte i. */
ZK_INLINE uint16_t zk_top_bits(zk_u8x16 bytes) {
#ifdef __wasm_simd128__
    return (uint16_t)wasm_i8x16_bitmask((v128_t)bytes);
#else
    uint16_t bits = 0;
    for (unsigned i = 0; i < 16; i++) bits |= (uint16_t)((bytes[i] >> 7) << i);
    return bits;
#endif
}

/* The same for sixteen 32-bit words. Narrowing saturates, which keeps their signs. */
ZK_INLINE uint16_t zk_top_bits_of_words(const zk_u32x4 words[4]) {
#ifdef __wasm_simd128__
    v128_t low = wasm_i16x8_narrow_i32x4((v128_t)words[0], (v128_t)words[1]);
    v128_t high = wasm_i16x8_narrow_i32x4((v128_t)words[2], (v128_t)words[3]);
    return zk_top_bits((zk_u8x16)wasm_i8x16_narrow_i16x8(low, high));
#else
    uint16_t bits = 0;
    for (unsigned i = 0; i < 16; i++) bits |= (uint16_t)((words[i / 4][i % 4] >> 31) << i);
    return bits;
#endif
}

/* Eight numbers below 2^16, in one vector. */
ZK_INLINE zk_u16x8 zk_narrow_words(zk_u32x4 first, zk_u32x4 second) {
#ifdef __wasm_simd128__
    return (zk_u16x8)wasm_u16x8_narrow_i32x4((v128_t)first, (v128_t)second);
#else
    return __builtin_shufflevector((zk_u16x8)first, (zk_u16x8)second, 0, 2, 4, 6, 8, 10, 12, 14);
#endif
}

/* Eight numbers below 256, as the bytes of a word. */
ZK_INLINE uint64_t zk_low_bytes(zk_u16x8 numbers) {
#ifdef __wasm_simd128__
    return ((zk_u64x2)wasm_u8x16_narrow_i16x8((v128_t)numbers, (v128_t)numbers))[0];
#else
    uint64_t bytes = 0;
    for (unsigned i = 0; i < 8; i++) bytes |= (uint64_t)numbers[i] << 8 * i;
    return bytes;
#endif
}

/* The same bytes, where the compiler cannot see them. It would otherwise turn sums, products and comparisons into
 * shifts of bytes or of single lanes, which engines must emulate. */
ZK_INLINE zk_u8x16 zk_opaque(zk_u8x16 bytes) {
#ifdef __wasm_simd128__
    __asm__("" : "+r"(bytes));
#endif
    return bytes;
}

ZK_INLINE zk_u8x16 zk_double_bytes(zk_u8x16 bytes) {
    return bytes + zk_opaque(bytes);
}

/* FF for each byte whose top bit is set, and otherwise 00. */
ZK_INLINE zk_u8x16 zk_where_top_bit(zk_u8x16 bytes) {
    typedef int8_t signed_bytes __attribute__((vector_size(16)));
    return (zk_u8x16)((signed_bytes)bytes < (signed_bytes)zk_opaque((zk_u8x16){0}));
}

/* The upper four bits of each byte. Few processors shift bytes, so this shifts pairs of them. */
ZK_INLINE zk_u8x16 zk_high_nibbles(zk_u8x16 bytes) {
    return (zk_u8x16)((zk_u16x8)bytes >> 4) & 15;
}

/* Byte i of the result is table[index[i]], for indices below 16. */
ZK_INLINE zk_u8x16 zk_look_up(zk_u8x16 table, zk_u8x16 index) {
#ifdef __wasm_simd128__
    return (zk_u8x16)wasm_i8x16_swizzle((v128_t)table, (v128_t)index);
#else
    for (unsigned i = 0; i < 16; i++) index[i] = table[index[i]];
    return index;
#endif
}

/* The upper halves of eight 32-bit products. */
ZK_INLINE zk_u16x8 zk_multiply_high(zk_u16x8 a, zk_u16x8 b) {
#ifdef __wasm_simd128__
    v128_t low = wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b);
    v128_t high = wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b);
    return (zk_u16x8)wasm_i16x8_shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
#else
    for (unsigned i = 0; i < 8; i++) a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    return a;
#endif
}

#else

typedef uint64_t zk_words;

#endif

/* The build turns the automatic vectoriser off. This asks for it on one loop, which is then its own scalar twin. */
#ifdef __wasm_simd128__
#define ZK_PRAGMA(text) _Pragma(#text)
#define ZK_VECTOR_LOOP(width) ZK_PRAGMA(clang loop vectorize_width(width))
#else
#define ZK_VECTOR_LOOP(width)
#endif

#define ZK_VECTOR_WORDS (ZK_SIMD ? 2 : 1)
