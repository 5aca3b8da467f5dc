#include "lattice/coins.h"

void coins_start(coin_source *coins, zk_stream *rng) {
    uint8_t seed[ZK_SEED_BYTES];
    for (size_t i = 0; i < ZK_COUNT(coins->streams); i++) {
        zk_stream_read(rng, seed, sizeof seed);
        zk_rng_start(&coins->streams[i], seed, zk_view(NULL, 0));
    }
    coins->used = COIN_POOL_BYTES;
    zk_wipe(seed, sizeof seed);
}

ZK_NOINLINE void coins_refill(coin_source *coins) {
    enum { HALF = COIN_POOL_BYTES / 2 };
    zk_stream_read_pair(&coins->streams[0], coins->pool, &coins->streams[1], coins->pool + HALF, HALF);
    coins->used = 0;
}

uint128 coins_below(coin_source *coins, uint128 bound) {
    uint128 mask = ((uint128)1 << bit_length(bound - 1)) - 1;
    for (;;) {
        uint128 high = coins_bits(coins, 48);
        uint128 value = (high << 48 | coins_bits(coins, 48)) & mask;
        if (value < bound) return value;
    }
}

/* A byte below 3^5 holds five digits. */
void coins_ternary(coin_source *coins, int64_t *out, size_t words) {
    for (const int64_t *end = out + words; out < end;) {
        uint32_t digits = (uint32_t)coins_bits(coins, 8);
        if (digits >= 243) continue;
        for (unsigned i = 0; i < 5 && out < end; i++, digits /= 3) *out++ = (int64_t)(digits % 3) - 1;
    }
}
