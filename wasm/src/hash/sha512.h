/* SHA-512, SHA-384 and SHA-512/256 (FIPS 180-4). */
#pragma once

#include "base/bytes.h"

enum { SHA512_BYTES = 64, SHA512_BLOCK_BYTES = 128 };

typedef struct {
    uint64_t state[8];
    uint64_t len;
    size_t digest_len;
    uint8_t block[SHA512_BLOCK_BYTES];
} zk_sha512;

/* The digest's length picks the function: 64, 48 or 32. */
void zk_sha512_start(zk_sha512 *hash, size_t digest_len);
void zk_sha512_absorb(zk_sha512 *hash, const void *data, size_t len);

/* Also wipes `hash`. */
void zk_sha512_finish(zk_sha512 *hash, uint8_t *digest);
