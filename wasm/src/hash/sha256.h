/* SHA-256 (FIPS 180-4). */
#pragma once

#include "base/bytes.h"

enum { SHA256_BYTES = 32, SHA256_BLOCK_BYTES = 64 };

typedef struct {
    uint32_t state[8];
    uint64_t len;
    uint8_t block[SHA256_BLOCK_BYTES];
} zk_sha256;

void zk_sha256_start(zk_sha256 *hash);
void zk_sha256_absorb(zk_sha256 *hash, const void *data, size_t len);

/* Also wipes `hash`. */
void zk_sha256_finish(zk_sha256 *hash, uint8_t digest[SHA256_BYTES]);

/* The digest of the parts, end to end. */
void zk_sha256_of_parts(uint8_t digest[SHA256_BYTES], const zk_bytes *parts, size_t count);
void zk_sha256_of(uint8_t digest[SHA256_BYTES], zk_bytes data);
