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

void bits_spread(bit_cell *cells, const bit_vector *in, size_t len) {
    const zk_u32x4 factors = (zk_u32x4)zk_opaque((zk_u8x16)(zk_u32x4){8, 4, 2, 1});
    for (size_t i = 0; i < len; i += 32) {
        zk_u32x4 copies = (zk_u32x4){0} + zk_load_le32(&in->byte[i / 8]);
        zk_u32x4 last_four = (zk_u32x4)zk_opaque((zk_u8x16)(copies * factors));
        zk_u32x4 *out = (zk_u32x4 *)&cells[i];
        ZK_UNROLL
        for (unsigned part = 0; part < 8; part++) out[7 - part] = last_four << 4 * part;
    }
}

void bits_gather(bit_vector *out, const bit_cell *cells, size_t len) {
    for (size_t i = 0; i < len; i += 32) {
        const zk_u32x4 *in = (const zk_u32x4 *)&cells[i];
        uint32_t bits = zk_top_bits_of_words(in) | (uint32_t)zk_top_bits_of_words(in + 4) << 16;
        memcpy(&out->byte[i / 8], &bits, sizeof bits);
    }
    bits_trim(out, len);
}

#else

enum { CELL_BITS = 8 * sizeof(bit_cell) };

void bits_spread(bit_cell *cells, const bit_vector *in, size_t len) {
    for (size_t i = 0; i < bits_bytes(len); i++, cells += 8) {
        bit_cell rest = (bit_cell)((bit_cell)in->byte[i] << (CELL_BITS - 8));
        ZK_UNROLL
        for (uint8_t bit = 8; bit-- > 0; rest <<= 1) cells[bit] = rest;
    }
}

void bits_gather(bit_vector *out, const bit_cell *cells, size_t len) {
    for (size_t i = 0; i < bits_bytes(len); i++, cells += 8) {
        unsigned byte = 0;
        ZK_UNROLL
        for (uint8_t bit = 8; bit-- > 0;) byte = byte << 1 | cells[bit] >> (CELL_BITS - 1);
        out->byte[i] = (uint8_t)byte;
    }
    bits_trim(out, len);
}

#endif
