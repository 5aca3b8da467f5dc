#include "hash/aes.h"

#include "base/secret.h"

enum { AES_ROUNDS = 10 };

typedef struct {
    uint8_t bytes[(AES_ROUNDS + 1) * AES_BLOCK_BYTES];
} aes_schedule;

static const uint64_t EACH_BYTE = 0x0101010101010101;

/* Multiplies eight pairs of bytes in GF(2^8). */
static uint64_t multiply_bytes(uint64_t a, uint64_t b) {
    uint64_t product = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        product ^= a & (b >> bit & EACH_BYTE) * 0xFF;
        a = (a & 0x7F * EACH_BYTE) << 1 ^ (a >> 7 & EACH_BYTE) * 0x1B;
    }
    return product;
}

/* The S-box on eight bytes: the power 254, which inverts, and then the standard's affine map. It is computed, because
 * the address of a table's entry would give the byte away. */
static void substitute_bytes(uint8_t bytes[8]) {
    uint64_t x = zk_load_le64(bytes);
    uint64_t power = x;
    for (unsigned i = 0; i < 6; i++) power = multiply_bytes(multiply_bytes(power, power), x);
    uint64_t inverse = multiply_bytes(power, power);
    uint64_t sum = inverse ^ 0x63 * EACH_BYTE;
    for (unsigned shift = 1; shift <= 4; shift++) {
        uint64_t wrapped = ((1U << shift) - 1) * EACH_BYTE;
        sum ^= (inverse << shift & ~wrapped) | (inverse >> (8 - shift) & wrapped);
    }
    zk_store_le64(bytes, sum);
}

static uint8_t times_x(uint8_t byte) {
    return (uint8_t)((uint32_t)byte << 1 ^ (zk_mask(byte >> 7) & 0x1B));
}

static void aes_expand_key(aes_schedule *schedule, const uint8_t key[AES_KEY_BYTES]) {
    uint8_t *w = schedule->bytes;
    uint8_t constant = 1;
    memcpy(w, key, AES_KEY_BYTES);
    for (size_t at = AES_KEY_BYTES; at < sizeof schedule->bytes; at += AES_KEY_BYTES) {
        uint8_t last[8];
        memcpy(last, w + at - sizeof last, sizeof last);
        substitute_bytes(last);
        for (size_t i = 0; i < 4; i++) w[at + i] = w[at + i - AES_KEY_BYTES] ^ last[4 + (i + 1) % 4];
        w[at] ^= constant;
        for (size_t i = 4; i < AES_KEY_BYTES; i++) w[at + i] = w[at + i - AES_KEY_BYTES] ^ w[at + i - 4];
        constant = times_x(constant);
    }
}

static void aes_mix_column(uint8_t out[4], const uint8_t in[4]) {
    uint8_t all = in[0] ^ in[1] ^ in[2] ^ in[3];
    for (size_t row = 0; row < 4; row++) out[row] = in[row] ^ all ^ times_x(in[row] ^ in[(row + 1) % 4]);
}

static void aes_encrypt_block(uint8_t block[AES_BLOCK_BYTES], const aes_schedule *schedule) {
    zk_xor(block, schedule->bytes, AES_BLOCK_BYTES);
    for (size_t round = 1; round <= AES_ROUNDS; round++) {
        /* Byte i is in row i % 4, and each row moves left by its number. */
        uint8_t shifted[AES_BLOCK_BYTES];
        for (size_t i = 0; i < AES_BLOCK_BYTES; i++) shifted[i] = block[(i + 4 * (i % 4)) % AES_BLOCK_BYTES];
        for (size_t i = 0; i < AES_BLOCK_BYTES; i += 8) substitute_bytes(shifted + i);
        if (round == AES_ROUNDS) {
            memcpy(block, shifted, AES_BLOCK_BYTES);
        } else {
            for (size_t i = 0; i < AES_BLOCK_BYTES; i += 4) aes_mix_column(block + i, shifted + i);
        }
        zk_xor(block, schedule->bytes + round * AES_BLOCK_BYTES, AES_BLOCK_BYTES);
    }
}

void zk_aes_ctr(uint8_t *data, size_t len, const uint8_t key[AES_KEY_BYTES]) {
    aes_schedule schedule;
    aes_expand_key(&schedule, key);
    for (size_t done = 0; done < len; done += AES_BLOCK_BYTES) {
        uint8_t block[AES_BLOCK_BYTES] = {0};
        zk_store_be32(block + AES_BLOCK_BYTES - 4, (uint32_t)(done / AES_BLOCK_BYTES));
        aes_encrypt_block(block, &schedule);
        zk_xor(data + done, block, zk_min(len - done, AES_BLOCK_BYTES));
    }
    zk_wipe(&schedule, sizeof schedule);
}

void zk_aes_emac(uint8_t tag[AES_BLOCK_BYTES], const uint8_t key[EMAC_KEY_BYTES], zk_bytes data) {
    aes_schedule schedule;
    aes_expand_key(&schedule, key);
    memset(tag, 0, AES_BLOCK_BYTES);
    for (; data.len >= AES_BLOCK_BYTES; zk_skip(&data, AES_BLOCK_BYTES)) {
        zk_xor(tag, data.data, AES_BLOCK_BYTES);
        aes_encrypt_block(tag, &schedule);
    }
    zk_xor(tag, data.data, data.len);
    tag[data.len] ^= 0x80;
    aes_encrypt_block(tag, &schedule);

    aes_expand_key(&schedule, key + AES_KEY_BYTES);
    aes_encrypt_block(tag, &schedule);
    zk_wipe(&schedule, sizeof schedule);
}
