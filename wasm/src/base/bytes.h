/* Byte strings, byte orders, comparison and wiping. */
#pragma once

#include "base/platform.h"

/* A view of bytes that someone else owns. */
typedef struct {
    const uint8_t *data;
    size_t len;
} zk_bytes;

ZK_INLINE zk_bytes zk_view(const void *data, size_t len) {
    return (zk_bytes){data, len};
}

ZK_INLINE zk_bytes zk_text(const char *text) {
    return zk_view(text, strlen(text));
}

ZK_INLINE size_t zk_min(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Drops the first `len` bytes of a view that has at least that many. */
ZK_INLINE void zk_skip(zk_bytes *bytes, size_t len) {
    bytes->data += len;
    bytes->len -= len;
}

#ifdef ZK_CORTEX_M0

/* This core loads only aligned words, and its compiler would call memcpy for any other. */
#define ZK_UNALIGNED(type, address) (((struct __attribute__((packed, may_alias)) { type word; } *)(address))->word)
#define ZK_LOAD(value, in) ((value) = ZK_UNALIGNED(__typeof__(value), in))
#define ZK_STORE(out, value) (ZK_UNALIGNED(__typeof__(value), out) = (value))

#else
#define ZK_LOAD(value, in) memcpy(&(value), in, sizeof(value))
#define ZK_STORE(out, value) memcpy(out, &(value), sizeof(value))
#endif

ZK_INLINE uint16_t zk_load_le16(const uint8_t in[2]) {
    uint16_t value;
    ZK_LOAD(value, in);
    return value;
}

ZK_INLINE uint32_t zk_load_le32(const uint8_t in[4]) {
    uint32_t value;
    ZK_LOAD(value, in);
    return value;
}

ZK_INLINE uint64_t zk_load_le64(const uint8_t in[8]) {
    uint64_t value;
    ZK_LOAD(value, in);
    return value;
}

ZK_INLINE void zk_store_le64(uint8_t out[8], uint64_t value) {
    ZK_STORE(out, value);
}

ZK_INLINE uint32_t zk_load_be32(const uint8_t in[4]) {
    return __builtin_bswap32(zk_load_le32(in));
}

ZK_INLINE void zk_store_be32(uint8_t out[4], uint32_t value) {
    value = __builtin_bswap32(value);
    ZK_STORE(out, value);
}

ZK_INLINE uint64_t zk_load_be64(const uint8_t in[8]) {
    return __builtin_bswap64(zk_load_le64(in));
}

ZK_INLINE void zk_store_be64(uint8_t out[8], uint64_t value) {
    zk_store_le64(out, __builtin_bswap64(value));
}

/* memcpy, for lengths that vary and are mostly short. */
void zk_copy(void *out, const void *in, size_t len);

/* out ^= in. */
void zk_xor(uint8_t *out, const uint8_t *in, size_t len);

/* Reads all of both strings, wherever they differ. */
bool zk_equal(const void *a, const void *b, size_t len);

bool zk_is_zero(const uint8_t *data, size_t len);
bool zk_is_text(zk_bytes bytes, const char *text);

/* Clears memory in a way that the compiler cannot drop. */
void zk_wipe(void *data, size_t len);
