#include "hash/tagged.h"

static void absorb_be32(zk_sha256 *hash, size_t number) {
    uint8_t encoded[4];
    zk_store_be32(encoded, (uint32_t)number);
    zk_sha256_absorb(hash, encoded, sizeof encoded);
}

void zk_tagged_start(zk_sha256 *hash, const char *tag) {
    zk_sha256_start(hash);
    zk_tagged_add(hash, tag, strlen(tag));
}

void zk_tagged_add(zk_sha256 *hash, const void *data, size_t len) {
    absorb_be32(hash, len);
    zk_sha256_absorb(hash, data, len);
}

void zk_tagged_add_optional(zk_sha256 *hash, const zk_bytes *value) {
    uint8_t present = value != NULL;
    absorb_be32(hash, 1 + (present ? value->len : 0));
    zk_sha256_absorb(hash, &present, 1);
    if (present) zk_sha256_absorb(hash, value->data, value->len);
}

void zk_tagged_finish(zk_sha256 *hash, uint8_t *out, size_t len) {
    uint8_t seed[SHA256_BYTES];
    uint8_t block[SHA256_BYTES];
    zk_sha256_finish(hash, seed);
    for (size_t done = 0; done < len; done += SHA256_BYTES) {
        zk_sha256_start(hash);
        zk_sha256_absorb(hash, seed, sizeof seed);
        absorb_be32(hash, done / SHA256_BYTES);
        zk_sha256_finish(hash, block);
        memcpy(out + done, block, zk_min(len - done, SHA256_BYTES));
    }
    zk_wipe(seed, sizeof seed);
    zk_wipe(block, sizeof block);
}
