#include "base/bytes.h"

#include "base/vector.h"

/* In WebAssembly memcpy and memset call out to the engine, which costs as much as moving this many bytes in place. */
#ifdef ZK_ON_CHIP
#define IS_SHORT(len) false
#else
#define IS_SHORT(len) ((len) <= 256)
#endif

/* Covers from `size` to twice that many bytes with two moves, which may overlap. */
#define COPY_BOTH_ENDS(out, in, len, size) \
    do { \
        memcpy(out, in, size); \
        memcpy((out) + (len) - (size), (in) + (len) - (size), size); \
    } while (0)

void zk_copy(void *out, const void *in, size_t len) {
    uint8_t *to = out;
    const uint8_t *from = in;
    if (!IS_SHORT(len)) {
        memcpy(out, in, len);
    } else if (len >= 16) {
        ZK_KEEP_ROLLED
        for (size_t at = 0; at < len - 16; at += 16) memcpy(to + at, from + at, 16);
        memcpy(to + len - 16, from + len - 16, 16);
    } else if (len >= 8) {
        COPY_BOTH_ENDS(to, from, len, 8);
    } else if (len >= 4) {
        COPY_BOTH_ENDS(to, from, len, 4);
    } else if (len >= 2) {
        COPY_BOTH_ENDS(to, from, len, 2);
    } else if (len == 1) {
        *to = *from;
    }
}

void zk_xor(uint8_t *out, const uint8_t *in, size_t len) {
    size_t i = 0;
#if ZK_SIMD
    for (; i + 16 <= len; i += 16) *(zk_u8x16 *)(out + i) ^= *(const zk_u8x16 *)(in + i);
#endif
    for (; i + 8 <= len; i += 8) zk_store_le64(out + i, zk_load_le64(out + i) ^ zk_load_le64(in + i));
    for (; i < len; i++) out[i] ^= in[i];
}

bool zk_equal(const void *a, const void *b, size_t len) {
    const uint8_t *left = a;
    const uint8_t *right = b;
    uint32_t difference = 0;
    size_t i = 0;
    for (; i + 4 <= len; i += 4) difference |= zk_load_le32(left + i) ^ zk_load_le32(right + i);
    for (; i < len; i++) difference |= (uint8_t)(left[i] ^ right[i]);
    return difference == 0;
}

bool zk_is_zero(const uint8_t *data, size_t len) {
    uint8_t any = 0;
    for (size_t i = 0; i < len; i++) any |= data[i];
    return any == 0;
}

bool zk_is_text(zk_bytes bytes, const char *text) {
    for (size_t i = 0; i < bytes.len; i++) {
        if (text[i] == '\0' || (uint8_t)text[i] != bytes.data[i]) return false;
    }
    return text[bytes.len] == '\0';
}

/* The barrier also keeps a loop of these from becoming one memset again. */
ZK_INLINE void wipe_in_place(uint8_t *data, size_t len) {
    memset(data, 0, len);
    __asm__ volatile("" : : "r"(data) : "memory");
}

void zk_wipe(void *data, size_t len) {
    static const uint8_t ZEROS[32] = {0};
    uint8_t *bytes = data;
    if (!IS_SHORT(len / 4)) { /* with nothing to load, four times as many bytes are worth it */
        wipe_in_place(bytes, len);
    } else if (len >= sizeof ZEROS) {
        uint8_t *last = bytes + len - sizeof ZEROS;
        ZK_KEEP_ROLLED
        for (; bytes < last; bytes += sizeof ZEROS) wipe_in_place(bytes, sizeof ZEROS);
        wipe_in_place(last, sizeof ZEROS);
    } else {
        zk_copy(data, ZEROS, len);
        __asm__ volatile("" : : "r"(data) : "memory");
    }
}
