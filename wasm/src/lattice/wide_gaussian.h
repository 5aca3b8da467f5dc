/* Integer Gaussians with weights exp(-(x - centre)^2 / 2 sigma^2), for any sigma from 2 to 2^50. Both samplers pick
 * a bucket from a table and a uniform place in it, and then correct by rejection. So low bits are exact at any
 * width, and doubles decide only the odds. Tails end near 9 sigma. The time taken depends on the values. */
#pragma once

#include "lattice/coins.h"

/* One integer. */
int64_t gaussian_around(coin_source *coins, double sigma, double centre);

/* `words` integers around 0. It first builds a table, and then needs about 5 random bytes for each. */
void gaussian_fill(coin_source *coins, int64_t *out, size_t words, double sigma);

/* The same integers in half the room, for a sigma below 2^27. */
void gaussian_fill_narrow(coin_source *coins, int32_t *out, size_t words, double sigma);
