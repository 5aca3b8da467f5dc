#include "hash/hmac.h"

static void start_with_key(zk_sha256 *hash, const uint8_t key[SHA256_BYTES], uint8_t pad) {
    uint8_t block[SHA256_BLOCK_BYTES];
    memset(block, pad, sizeof block);
    zk_xor(block, key, SHA256_BYTES);
    zk_sha256_start(hash);
    zk_sha256_absorb(hash, block, sizeof block);
    zk_wipe(block, sizeof block);
}

void zk_hmac(uint8_t out[SHA256_BYTES], const uint8_t key[SHA256_BYTES], const zk_bytes *parts, size_t count) {
    zk_sha256 inner;
    zk_sha256 outer;
    start_with_key(&inner, key, 0x36);
    start_with_key(&outer, key, 0x5C);
    for (size_t i = 0; i < count; i++) zk_sha256_absorb(&inner, parts[i].data, parts[i].len);
    zk_sha256_finish(&inner, out);
    zk_sha256_absorb(&outer, out, SHA256_BYTES);
    zk_sha256_finish(&outer, out);
}
