#include "hash/fsb.h"

enum { FSB_PRIME = 653, FSB_COLUMN_BITS = 640, FSB_COLUMN_WORDS = 10, FSB_WEIGHT = 80, FSB_COLUMNS_PER_CHOICE = 16384 };

void fsb_build_tables(fsb_tables *tables, const uint8_t pi[FSB_PI_BYTES]) {
    enum { TAIL_BITS = FSB_PRIME - FSB_COLUMN_BITS };
    for (size_t vector = 0; vector < FSB_VECTORS; vector++) {
        const uint8_t *bytes = pi + vector * FSB_VECTOR_BYTES;
        uint64_t *words = tables->doubled[vector];
        uint64_t tail = zk_load_be64(bytes + FSB_VECTOR_BYTES - 8) >> (16 - TAIL_BITS) << (64 - TAIL_BITS);
        uint64_t carried = tail;
        for (size_t i = 0; i < FSB_COLUMN_WORDS; i++) {
            words[i] = zk_load_be64(bytes + 8 * i);
            words[FSB_COLUMN_WORDS + i] = carried | words[i] >> TAIL_BITS;
            carried = words[i] << (64 - TAIL_BITS);
        }
        words[FSB_COLUMN_WORDS + FSB_COLUMN_WORDS] = carried | tail >> TAIL_BITS;
    }
    whirlpool_build_tables(&tables->whirlpool);
}

void fsb_start(fsb_hash *hash, const fsb_tables *tables) {
    *hash = (fsb_hash){.tables = tables};
}

/* The block as 80 numbers of six bits, four in each three bytes. */
ZK_INLINE uint32_t fsb_message_digit(const uint8_t *block, size_t i) {
    const uint8_t *three = block + i / 4 * 3;
    return ((uint32_t)three[0] << 16 | (uint32_t)three[1] << 8 | three[2]) >> (18 - 6 * (i % 4)) & 63;
}

/* The new state is the sum of 80 columns, each chosen by a byte of the state and six bits of the block. */
static void fsb_compress(fsb_hash *hash, const uint8_t *block) {
    uint64_t sum[FSB_COLUMN_WORDS] = {0};
    for (size_t i = 0; i < FSB_WEIGHT; i++) {
        uint32_t column = (uint32_t)i * FSB_COLUMNS_PER_CHOICE + 256 * fsb_message_digit(block, i) + hash->state[i];
        uint32_t start = FSB_PRIME - column % FSB_COLUMN_BITS;
        const uint64_t *words = &hash->tables->doubled[column / FSB_COLUMN_BITS][start / 64];
        uint32_t shift = start % 64;
        ZK_UNROLL
        for (size_t j = 0; j < FSB_COLUMN_WORDS; j++) sum[j] ^= words[j] << shift | words[j + 1] >> 1 >> (63 - shift);
    }
    for (size_t j = 0; j < FSB_COLUMN_WORDS; j++) zk_store_be64(hash->state + 8 * j, sum[j]);
}

void fsb_absorb(fsb_hash *hash, const void *data, size_t len) {
    for (zk_bytes rest = zk_view(data, len); rest.len > 0;) {
        size_t used = (size_t)(hash->len % FSB_BLOCK_BYTES);
        size_t count = zk_min(rest.len, FSB_BLOCK_BYTES - used);
        memcpy(hash->block + used, rest.data, count);
        if (used + count == FSB_BLOCK_BYTES) fsb_compress(hash, hash->block);
        hash->len += count;
        zk_skip(&rest, count);
    }
}

void fsb_finish(fsb_hash *hash, uint8_t digest[FSB_DIGEST_BYTES]) {
    uint8_t padding[FSB_BLOCK_BYTES + 8] = {0x80};
    uint8_t long_digest[WHIRLPOOL_BYTES];
    size_t length_at = FSB_BLOCK_BYTES - (size_t)((hash->len + 8) % FSB_BLOCK_BYTES);
    zk_store_be64(padding + length_at, hash->len * 8);
    fsb_absorb(hash, padding, length_at + 8);
    whirlpool(long_digest, &hash->tables->whirlpool, zk_view(hash->state, FSB_STATE_BYTES));
    memcpy(digest, long_digest, FSB_DIGEST_BYTES);
}
