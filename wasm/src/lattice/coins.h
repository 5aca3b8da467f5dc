/* Private randomness in bulk: two SHAKE256 streams, seeded from a role's generator and advanced together by the
 * two-way permutation. */
#pragma once

#include "hash/stream.h"
#include "lattice/wide_ring.h"

enum { COIN_POOL_BYTES = 8 * SHAKE256_BLOCK_BYTES };

typedef struct {
    zk_stream streams[2];
    uint8_t pool[COIN_POOL_BYTES];
    size_t used;
} coin_source;

void coins_start(coin_source *coins, zk_stream *rng);
void coins_refill(coin_source *coins);

/* From 1 to 56 uniform bits. */
ZK_INLINE uint64_t coins_bits(coin_source *coins, unsigned count) {
    if (coins->used > COIN_POOL_BYTES - 8) coins_refill(coins);
    uint64_t word = zk_load_le64(coins->pool + coins->used);
    coins->used += (count + 7) / 8;
    return word & (((uint64_t)1 << count) - 1);
}

/* Uniform in [0, 1), to 53 bits. */
ZK_INLINE double coins_fraction(coin_source *coins) {
    return (double)(int64_t)coins_bits(coins, 53) * 0x1p-53;
}

/* Uniform in [0, bound), for a bound from 2 to 2^96. */
uint128 coins_below(coin_source *coins, uint128 bound);

/* `words` integers, each uniform in {-1, 0, 1}. */
void coins_ternary(coin_source *coins, int64_t *out, size_t words);
