/* FSB-160 (Augot, Finiasz, Gaborit, Manuel and Sendrier, 2008): n = 5 * 2^18, w = 80, r = 640, p = 653.
 * Bits are numbered from the most significant. Not constant time. */
#pragma once

#include "hash/whirlpool.h"

enum {
    FSB_DIGEST_BYTES = 20,
    FSB_STATE_BYTES = 80,
    FSB_BLOCK_BYTES = 60,
    FSB_VECTORS = 2048,
    FSB_VECTOR_BYTES = 82,
    FSB_PI_BYTES = FSB_VECTORS * FSB_VECTOR_BYTES, /* the parities of the decimals of pi */
};

typedef struct {
    uint64_t doubled[FSB_VECTORS][21]; /* each 653-bit vector twice over, so that a rotation is a window */
    whirlpool_tables whirlpool;
} fsb_tables;

typedef struct {
    const fsb_tables *tables;
    uint64_t len;
    uint8_t state[FSB_STATE_BYTES];
    uint8_t block[FSB_BLOCK_BYTES];
} fsb_hash;

void fsb_build_tables(fsb_tables *tables, const uint8_t pi[FSB_PI_BYTES]);

void fsb_start(fsb_hash *hash, const fsb_tables *tables);
void fsb_absorb(fsb_hash *hash, const void *data, size_t len);
void fsb_finish(fsb_hash *hash, uint8_t digest[FSB_DIGEST_BYTES]);
