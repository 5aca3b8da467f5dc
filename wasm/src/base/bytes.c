#include "base/bytes.h"

void zk_xor(uint8_t *out, const uint8_t *in, size_t len) {
    size_t i = 0;
    for (; i + 8 <= len; i += 8) zk_store_le64(out + i, zk_load_le64(out + i) ^ zk_load_le64(in + i));
    for (; i < len; i++) out[i] ^= in[i];
}

bool zk_equal(const void *a, const void *b, size_t len) {
    const uint8_t *left = a;
    const uint8_t *right = b;
    uint8_t difference = 0;
    for (size_t i = 0; i < len; i++) difference |= left[i] ^ right[i];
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

void zk_wipe(void *data, size_t len) {
    memset(data, 0, len);
    __asm__ volatile("" : : "r"(data) : "memory");
}
