/* HMAC (FIPS 198-1) with SHA-256 and a key of 32 bytes. */
#pragma once

#include "hash/sha256.h"

/* The message is the parts, end to end. `out` may be the key or a part. */
void zk_hmac(uint8_t out[SHA256_BYTES], const uint8_t key[SHA256_BYTES], const zk_bytes *parts, size_t count);
