#include "codes/bits.h"

void bits_trim(bit_vector *vector, size_t len) {
    if (len % 64 != 0) vector->word[len / 64] &= (UINT64_C(1) << len % 64) - 1;
}

void bits_add(bit_vector *out, const bit_vector *a, const bit_vector *b, size_t len) {
    for (size_t i = 0; i < bits_words(len); i++) out->word[i] = a->word[i] ^ b->word[i];
}

void bits_slice(bit_vector *out, const bit_vector *in, size_t start, size_t len) {
    size_t shift = start % 64;
    size_t end = bits_words(start + len);
    for (size_t i = 0, from = start / 64; i < bits_words(len); i++, from++) {
        uint64_t word = in->word[from] >> shift;
        if (shift != 0 && from + 1 < end) word |= in->word[from + 1] << (64 - shift);
        out->word[i] = word;
    }
    bits_trim(out, len);
}

void bits_append(bit_vector *vector, size_t len, const bit_vector *tail, size_t tail_len) {
    size_t shift = len % 64;
    uint64_t carried = shift != 0 ? vector->word[len / 64] : 0;
    for (size_t i = 0, to = len / 64; to < bits_words(len + tail_len); i++, to++) {
        uint64_t word = i < bits_words(tail_len) ? tail->word[i] : 0;
        vector->word[to] = carried | word << shift;
        carried = shift != 0 ? word >> (64 - shift) : 0;
    }
}

size_t bits_weight(const bit_vector *vector, size_t len) {
    size_t weight = 0;
    for (size_t i = 0; i < bits_words(len); i++) weight += (size_t)__builtin_popcountll(vector->word[i]);
    return weight;
}

#if ZK_SIMD

void bits_spread(uint8_t *bytes, const bit_vector *in, size_t len) {
    const zk_u8x16 own_bit = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    for (size_t i = 0; i < len; i += 16) {
        zk_u8x16 pair = (zk_u8x16)((zk_u16x8){0} + zk_load_le16(&in->byte[i / 8]));
        zk_u8x16 copies = __builtin_shufflevector(pair, pair, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
        *(zk_u8x16 *)&bytes[i] = (zk_u8x16)((copies & own_bit) == own_bit);
    }
}

void bits_gather(bit_vector *out, const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i += 16) {
        uint16_t bits = zk_top_bits(*(const zk_u8x16 *)&bytes[i]);
        memcpy(&out->byte[i / 8], &bits, sizeof bits);
    }
    bits_trim(out, len);
}

#else

#define EVERY_BYTE UINT64_C(0x0101010101010101)
#define OWN_BIT UINT64_C(0x8040201008040201) /* byte i has bit i */

void bits_spread(uint8_t *bytes, const bit_vector *in, size_t len) {
    for (size_t i = 0; i < len; i += 8) {
        uint64_t chosen = in->byte[i / 8] * EVERY_BYTE & OWN_BIT;
        /* Adding 7F sets the top bit of each nonzero byte, and no byte carries. */
        uint64_t flags = (chosen + 0x7F * EVERY_BYTE) >> 7 & EVERY_BYTE;
        zk_store_le64(&bytes[i], flags * 0xFF);
    }
}

void bits_gather(bit_vector *out, const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i += 8) {
        /* The product adds up all eight bytes in the top one. */
        out->byte[i / 8] = (uint8_t)((zk_load_le64(&bytes[i]) & OWN_BIT) * EVERY_BYTE >> 56);
    }
    bits_trim(out, len);
}

#endif
