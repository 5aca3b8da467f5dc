#include "hash/whirlpool.h"

enum { WHIRLPOOL_ROUNDS = 10, WHIRLPOOL_LENGTH_BYTES = 32 };

/* The S-box is built from three tables of nibbles. */
static uint8_t whirlpool_substitute(uint8_t byte) {
    static const uint8_t E[16] = {0x1, 0xB, 0x9, 0xC, 0xD, 0x6, 0xF, 0x3, 0xE, 0x8, 0x7, 0x4, 0xA, 0x2, 0x5, 0x0};
    static const uint8_t E_INVERSE[16] = {0xF, 0x0, 0xD, 0x7, 0xB, 0xE, 0x5, 0xA,
                                          0x9, 0x2, 0xC, 0x1, 0x3, 0x4, 0x8, 0x6};
    static const uint8_t T[16] = {0x7, 0xC, 0xB, 0xD, 0xE, 0x4, 0x9, 0xF, 0x6, 0x3, 0x8, 0xA, 0x2, 0x5, 0x1, 0x0};
    uint8_t a = E[byte >> 4];
    uint8_t b = E_INVERSE[byte & 15];
    uint8_t c = T[a ^ b];
    return (uint8_t)(E[a ^ c] << 4 | E_INVERSE[b ^ c]);
}

static uint8_t whirlpool_multiply(uint8_t a, uint8_t b) {
    uint8_t product = 0;
    for (; b != 0; b >>= 1, a = (uint8_t)(a << 1 ^ (a >> 7) * 0x1D)) product ^= b & 1 ? a : 0;
    return product;
}

void whirlpool_build_tables(whirlpool_tables *tables) {
    static const uint8_t MIXING_ROW[8] = {1, 1, 4, 1, 8, 5, 2, 9};
    for (size_t byte = 0; byte < 256; byte++) {
        uint8_t substituted = whirlpool_substitute((uint8_t)byte);
        uint64_t row = 0;
        for (size_t j = 0; j < 8; j++) row = row << 8 | whirlpool_multiply(substituted, MIXING_ROW[j]);
        tables->sbox[byte] = substituted;
        tables->mixed[byte] = row;
    }
}

/* Substitutes, moves column j down by j, and mixes each row. */
static void whirlpool_round(uint64_t state[8], const whirlpool_tables *tables) {
    uint64_t rows[8] = {0};
    for (size_t i = 0; i < 8; i++) {
        ZK_UNROLL
        for (size_t j = 0; j < 8; j++) {
            uint64_t mixed = tables->mixed[state[(i - j) % 8] >> (56 - 8 * j) & 0xFF];
            rows[i] ^= mixed >> 8 * j | mixed << (64 - 8 * j) % 64;
        }
    }
    memcpy(state, rows, sizeof rows);
}

static void whirlpool_compress(uint64_t chain[8], const whirlpool_tables *tables, const uint8_t *block) {
    uint64_t key[8];
    uint64_t state[8];
    for (size_t i = 0; i < 8; i++) {
        key[i] = chain[i];
        state[i] = chain[i] ^= zk_load_be64(block + 8 * i);
    }
    for (size_t round = 0; round < WHIRLPOOL_ROUNDS; round++) {
        whirlpool_round(key, tables);
        key[0] ^= zk_load_be64(&tables->sbox[8 * round]);
        whirlpool_round(state, tables);
        for (size_t i = 0; i < 8; i++) state[i] ^= key[i];
    }
    for (size_t i = 0; i < 8; i++) chain[i] ^= state[i];
}

void whirlpool(uint8_t digest[WHIRLPOOL_BYTES], const whirlpool_tables *tables, zk_bytes data) {
    uint64_t chain[8] = {0};
    uint64_t bit_length = (uint64_t)data.len * 8;
    for (; data.len >= WHIRLPOOL_BYTES; zk_skip(&data, WHIRLPOOL_BYTES)) whirlpool_compress(chain, tables, data.data);

    uint8_t last[2 * WHIRLPOOL_BYTES] = {0};
    size_t end = data.len < WHIRLPOOL_BYTES - WHIRLPOOL_LENGTH_BYTES ? WHIRLPOOL_BYTES : sizeof last;
    zk_xor(last, data.data, data.len);
    last[data.len] = 0x80;
    zk_store_be64(last + end - 8, bit_length);
    for (size_t at = 0; at < end; at += WHIRLPOOL_BYTES) whirlpool_compress(chain, tables, last + at);
    for (size_t i = 0; i < 8; i++) zk_store_be64(digest + 8 * i, chain[i]);
}
