#include "lattice/wide_gaussian.h"

#include "base/tally.h"
#include "lattice/real.h"

/* 2^53 P(h > index), where h from 0 to 18 has weight exp(-h^2 / 8). */
static const uint64_t COARSE_TAILS[] = {
    6011418455783917,
    3367651179881893,
    1550618275536018,
    578030647489835,
    172595804548173,
    40970382434118,
    7690263909171,
    1137020019430,
    132047519992,
    12020671357,
    856435340,
    47700795,
    2075115,
    70462,
    1867,
    39,
    1,
    0,
    0,
};

/* Buckets of sigma/2 on either side of the centre, as in the samplers of BLISS and Falcon. */
int64_t gaussian_around(coin_source *coins, double sigma, double centre) {
    int64_t bucket_size = -real_floor(-sigma / 2);
    unsigned place_bits = 64 - (unsigned)__builtin_clzll((uint64_t)(bucket_size - 1) | 1);
    int64_t base = real_floor(centre);
    double fraction = centre - (double)base;
    for (;;) {
        int64_t place = (int64_t)coins_bits(coins, place_bits);
        if (place >= bucket_size) continue;
        uint64_t word = coins_bits(coins, 54);
        int64_t bucket = 0;
        while (COARSE_TAILS[bucket] > word >> 1) bucket++;
        int64_t size = bucket * bucket_size + place;
        int64_t x = word & 1 ? 1 + size : -size;
        double distance = ((double)x - fraction) / sigma;
        double excess = distance * distance / 2 - (double)(bucket * bucket) / 8;
        double chance = coins_fraction(coins);
        if (chance < 1 - excess || chance < real_decay(excess)) return base + x;
    }
}

/* Fine buckets, from 16 to 32 to a sigma, so that 98 draws in 100 are kept without an exponential. A uniform number is
 * drawn by its first bits, and the rest follows only if those leave a comparison open. */
enum { FIRST_BITS = 16, LATER_BITS = 47, CHANCE_BITS = 8 };

void gaussian_table_start(gaussian_table *table, double sigma) {
    unsigned place_bits = 0;
    while (sigma >= 32 * (double)((int64_t)1 << place_bits)) place_bits++;
    double bucket_size = (double)((int64_t)1 << place_bits);
    table->sigma = sigma;
    table->place_bits = place_bits;
    table->scale = 1 / (2 * sigma * sigma);

    double tails[GAUSSIAN_MOST_BUCKETS];
    double total = 0;
    size_t buckets = (size_t)(9.5 * sigma / bucket_size);
    for (size_t bucket = buckets; bucket-- > 0;) {
        double start = (double)bucket * bucket_size;
        tails[bucket] = total;
        total += real_decay(start * start * table->scale);
    }
    memset(table->tails, 0, sizeof table->tails);
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        table->tails[bucket] = (uint64_t)(int64_t)(tails[bucket] * (0x1p63 / total));
    }

    uint16_t least = 0;
    for (size_t top = ZK_COUNT(table->guide); top-- > 0;) {
        while (table->tails[least] >> (FIRST_BITS + LATER_BITS - GAUSSIAN_GUIDE_BITS) > top) least++;
        table->guide[top] = least;
    }
}

ZK_INLINE int64_t pick_bucket(const gaussian_table *table, coin_source *coins, uint64_t first) {
    size_t bucket = table->guide[first >> (FIRST_BITS - GAUSSIAN_GUIDE_BITS)];
    bucket += table->tails[bucket] >> LATER_BITS > first; /* one step without a branch settles nearly every draw */
    if (table->tails[bucket] >> LATER_BITS < first) return (int64_t)bucket;
    uint64_t uniform = first << LATER_BITS | coins_bits(coins, LATER_BITS);
    while (table->tails[bucket] > uniform) bucket++;
    return (int64_t)bucket;
}

/* True with odds e^-excess, which is at least 1 - excess. */
ZK_INLINE bool survives(coin_source *coins, uint64_t first, double excess) {
    static const double STEP = 1.0 / (1 << CHANCE_BITS);
    double chance = (double)(int32_t)first * STEP;
    return chance + STEP <= 1 - excess || chance + coins_fraction(coins) * STEP < real_decay(excess);
}

/* A variant is the number of samples. Their width hardly changes the cost. */
ZK_OPERATION(gaussian_vectors, "Gaussian vector") {
    int64_t *drawn = zk_alloc(variant * sizeof *drawn);
    zk_stream seeds;
    coin_source coins;
    gaussian_table table;
    zk_stream_start(&seeds, ZK_SHAKE256);
    zk_stream_finish(&seeds);
    coins_start(&coins, &seeds);
    gaussian_table_start(&table, 1e6);
    while (drawn != NULL && times-- > 0) gaussian_draw(&coins, &table, drawn, variant);
    zk_free(drawn, variant * sizeof *drawn);
}

/* One of the two outputs is NULL. */
ZK_INLINE void fill_either(coin_source *coins, const gaussian_table *restrict table, int64_t *wide, int32_t *narrow,
                           size_t words) {
    ZK_TALLY_VARIANT(gaussian_vectors, words);
    for (size_t at = 0; at < words;) {
        uint64_t firsts = coins_bits(coins, FIRST_BITS + CHANCE_BITS);
        int64_t signed_place = (int64_t)coins_bits(coins, table->place_bits + 1);
        int64_t start = pick_bucket(table, coins, firsts >> CHANCE_BITS) << table->place_bits;
        int64_t place = signed_place >> 1;
        int64_t negative = signed_place & 1;
        double excess = (double)place * (double)(place + 2 * start) * table->scale;
        if (!survives(coins, firsts & ((1 << CHANCE_BITS) - 1), excess)) continue;
        int64_t drawn = ((start + place) ^ -negative) + negative;
        if (wide != NULL) wide[at] = drawn;
        if (narrow != NULL) narrow[at] = (int32_t)drawn;
        at += start + place >= negative; /* zero has one sign, not two */
    }
}

ZK_NOINLINE void gaussian_draw(coin_source *coins, const gaussian_table *table, int64_t *out, size_t words) {
    fill_either(coins, table, out, NULL, words);
}

ZK_NOINLINE void gaussian_draw_narrow(coin_source *coins, const gaussian_table *table, int32_t *out, size_t words) {
    ZK_ASSERT(table->sigma < 0x1p27);
    fill_either(coins, table, NULL, out, words);
}

void gaussian_fill(coin_source *coins, int64_t *out, size_t words, double sigma) {
    gaussian_table table;
    gaussian_table_start(&table, sigma);
    gaussian_draw(coins, &table, out, words);
}
