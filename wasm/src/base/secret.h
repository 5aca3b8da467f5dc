/* Secrets: how the constant-time test knows them, and how code chooses by them without a branch.
 *
 * A role's randomness and its saved state are secret, and so is all that follows from them. Each call of zk_declassify
 * says why its bytes are public. The test runs under valgrind's memcheck, which takes a secret for undefined memory and
 * reports any branch or address that depends on one. The emulated Cortex-M0+ is watched alike. Everywhere else the two
 * marks do nothing. */
#pragma once

#include "base/bytes.h"
#include "base/vector.h"

#if defined(__wasm__)
void ZK_IMPORT(zk_classify)(const void *data, size_t len);
void ZK_IMPORT(zk_declassify)(const void *data, size_t len);
#elif defined(ZK_MEMCHECK)
#include <valgrind/memcheck.h>
#define zk_classify(data, len) ((void)VALGRIND_MAKE_MEM_UNDEFINED(data, len))
#define zk_declassify(data, len) ((void)VALGRIND_MAKE_MEM_DEFINED(data, len))
#elif defined(ZK_CORTEX_M0)
#include "contacts.h"
#define zk_classify(data, len) MARK_RANGE(CONTACT_CLASSIFY, data, len)
#define zk_declassify(data, len) MARK_RANGE(CONTACT_DECLASSIFY, data, len)
#else
#define zk_classify(data, len) ((void)(data), (void)(len))
#define zk_declassify(data, len) ((void)(data), (void)(len))
#endif

ZK_INLINE bool zk_declassified(bool flag) {
    zk_declassify(&flag, sizeof flag);
    return flag;
}

ZK_INLINE uint32_t zk_declassified_number(uint32_t number) {
    zk_declassify(&number, sizeof number);
    return number;
}

/* Gives all ones for the bit 1, and zero for 0. The compiler must not see that, or it would branch on the bit. */
ZK_INLINE uint32_t zk_mask(uint32_t bit) {
    uint32_t mask = 0 - bit;
    __asm__("" : "+r"(mask));
    return mask;
}

/* In these two, both numbers must be below 2^31. */
ZK_INLINE uint32_t zk_mask_if_equal(uint32_t a, uint32_t b) {
    return zk_mask(((a ^ b) - 1) >> 31);
}

ZK_INLINE uint32_t zk_mask_if_less(uint32_t a, uint32_t b) {
    return zk_mask((a - b) >> 31);
}

ZK_INLINE uint64_t zk_widen_mask(uint32_t mask) {
    return (uint64_t)(int64_t)(int32_t)mask;
}

/* Copies `in` to `out` if the mask is all ones. Both are whole words. */
ZK_INLINE void zk_copy_if(uint32_t mask, void *out, const void *in, size_t len) {
    uint8_t *to = out;
    const uint8_t *from = in;
    size_t at = 0;
#if ZK_SIMD
    zk_u8x16 masks = zk_opaque((zk_u8x16)((zk_u32x4){0} + mask));
    for (; at + 16 <= len; at += 16) {
        *(zk_u8x16 *)(to + at) = (*(zk_u8x16 *)(to + at) & ~masks) | (*(const zk_u8x16 *)(from + at) & masks);
    }
#elif defined(ZK_CORTEX_M0)
    typedef uint32_t aliasing_word __attribute__((may_alias));
    for (; at < len; at += 4) {
        aliasing_word *word = (aliasing_word *)(to + at);
        *word ^= (*word ^ *(const aliasing_word *)(from + at)) & mask;
    }
#endif
    for (; at < len; at += 4) {
        uint32_t word = (zk_load_le32(to + at) & ~mask) | (zk_load_le32(from + at) & mask);
        memcpy(to + at, &word, sizeof word);
    }
}
