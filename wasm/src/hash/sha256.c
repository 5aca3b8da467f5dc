#include "hash/sha256.h"

/* The fractional parts of the cube roots of the first 64 primes. */
static const ZK_FLASH uint32_t SHA256_CONSTANTS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

/* The same of the square roots of the first 8. */
static const ZK_FLASH uint32_t SHA256_START[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

ZK_INLINE uint32_t rotate_right(uint32_t word, unsigned count) {
    return word >> count | word << (32 - count);
}

/* Word t of the schedule replaces word t - 16. */
ZK_INLINE void extend_schedule(uint32_t w[16], unsigned t) {
    uint32_t early = w[(t + 1) % 16];
    uint32_t late = w[(t + 14) % 16];
    uint32_t sigma0 = rotate_right(early, 7) ^ rotate_right(early, 18) ^ early >> 3;
    uint32_t sigma1 = rotate_right(late, 17) ^ rotate_right(late, 19) ^ late >> 10;
    w[t] += sigma0 + w[(t + 9) % 16] + sigma1;
}

/* v holds the standard's a to h. */
ZK_INLINE void sha256_round(uint32_t v[8], uint32_t addend) {
    uint32_t sum1 = rotate_right(v[4], 6) ^ rotate_right(v[4], 11) ^ rotate_right(v[4], 25);
    uint32_t sum0 = rotate_right(v[0], 2) ^ rotate_right(v[0], 13) ^ rotate_right(v[0], 22);
    uint32_t choice = v[6] ^ (v[4] & (v[5] ^ v[6]));
    uint32_t majority = (v[0] & v[1]) | (v[2] & (v[0] | v[1]));
    uint32_t t1 = v[7] + sum1 + choice + addend;
    ZK_UNROLL
    for (unsigned i = 7; i > 0; i--) v[i] = v[i - 1];
    v[4] += t1;
    v[0] = t1 + sum0 + majority;
}

static ZK_NOINLINE void sha256_compress(uint32_t state[8], const uint8_t block[SHA256_BLOCK_BYTES]) {
    uint32_t w[16];
    uint32_t v[8];
    ZK_UNROLL
    for (size_t t = 0; t < 16; t++) w[t] = zk_load_be32(block + 4 * t);
    ZK_UNROLL
    for (unsigned i = 0; i < 8; i++) v[i] = state[i];
    for (unsigned base = 0;; base += 16) {
        ZK_UNROLL
        for (unsigned t = 0; t < 16; t++) sha256_round(v, SHA256_CONSTANTS[base + t] + w[t]);
        if (base == 48) break;
        ZK_UNROLL
        for (unsigned t = 0; t < 16; t++) extend_schedule(w, t);
    }
    ZK_UNROLL
    for (unsigned i = 0; i < 8; i++) state[i] += v[i];
}

void zk_sha256_start(zk_sha256 *hash) {
    for (unsigned i = 0; i < 8; i++) hash->state[i] = SHA256_START[i];
    hash->len = 0;
}

void zk_sha256_absorb(zk_sha256 *hash, const void *data, size_t len) {
    zk_bytes rest = zk_view(data, len);
    while (rest.len > 0) {
        size_t used = (size_t)(hash->len % SHA256_BLOCK_BYTES);
        size_t count = zk_min(rest.len, SHA256_BLOCK_BYTES - used);
        if (count == SHA256_BLOCK_BYTES) {
            sha256_compress(hash->state, rest.data);
        } else {
            memcpy(hash->block + used, rest.data, count);
            if (used + count == SHA256_BLOCK_BYTES) sha256_compress(hash->state, hash->block);
        }
        hash->len += count;
        zk_skip(&rest, count);
    }
}

void zk_sha256_finish(zk_sha256 *hash, uint8_t digest[SHA256_BYTES]) {
    uint8_t padding[SHA256_BLOCK_BYTES + 8] = {0x80};
    size_t length_at = SHA256_BLOCK_BYTES - (size_t)((hash->len + 8) % SHA256_BLOCK_BYTES);
    zk_store_be64(padding + length_at, hash->len * 8);
    zk_sha256_absorb(hash, padding, length_at + 8);
    for (size_t i = 0; i < 8; i++) zk_store_be32(digest + 4 * i, hash->state[i]);
    zk_wipe(hash, sizeof *hash);
}

void zk_sha256_of_parts(uint8_t digest[SHA256_BYTES], const zk_bytes *parts, size_t count) {
    zk_sha256 hash;
    zk_sha256_start(&hash);
    for (size_t i = 0; i < count; i++) zk_sha256_absorb(&hash, parts[i].data, parts[i].len);
    zk_sha256_finish(&hash, digest);
}

void zk_sha256_of(uint8_t digest[SHA256_BYTES], zk_bytes data) {
    zk_sha256_of_parts(digest, &data, 1);
}
