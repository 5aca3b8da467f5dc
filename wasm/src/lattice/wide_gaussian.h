/* Integer Gaussians with weights exp(-(x - centre)^2 / 2 sigma^2), for any sigma from 2 to 2^50. Both samplers pick
 * a bucket from a table and a uniform place in it, and then correct by rejection. So low bits are exact at any
 * width, and doubles decide only the odds. Tails end near 9 sigma. The time taken depends on the values. */
#pragma once

#include "lattice/coins.h"

/* One integer. */
int64_t gaussian_around(coin_source *coins, double sigma, double centre);

enum { GAUSSIAN_MOST_BUCKETS = 304, GAUSSIAN_GUIDE_BITS = 10 };

/* It depends on sigma alone, and costs about as much as 500 draws. */
typedef struct {
    double sigma;
    unsigned place_bits;
    double scale;                             /* 1 / 2 sigma^2 */
    uint64_t tails[GAUSSIAN_MOST_BUCKETS];    /* 2^63 P(bucket > index), which ends in 0 */
    uint16_t guide[1 << GAUSSIAN_GUIDE_BITS]; /* the least bucket for a uniform number's top bits */
} gaussian_table;

void gaussian_table_start(gaussian_table *table, double sigma);

/* `words` integers around 0, from about 5 random bytes each. */
void gaussian_draw(coin_source *coins, const gaussian_table *table, int64_t *out, size_t words);

/* The same integers in half the room, for a sigma below 2^27. */
void gaussian_draw_narrow(coin_source *coins, const gaussian_table *table, int32_t *out, size_t words);

/* Builds a table for one use. */
void gaussian_fill(coin_source *coins, int64_t *out, size_t words, double sigma);
