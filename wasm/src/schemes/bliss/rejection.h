/* The rejection step, which makes z = y ± v a Gaussian around 0 whatever v is. */
#pragma once

#include "base/platform.h"

/* Keeps z with probability P = 1 / (M * exp(-|v|^2 / 2 sigma^2) * cosh(<z, v> / sigma^2)), where
 * M = exp(N / 2 sigma^2). The top 53 bits of `coin` are a uniform fraction, and |v|^2 is at most N.
 *
 * Departure: the paper halves the argument of cosh, which still verifies but leaks v. */
bool bliss_keeps(uint64_t coin, uint32_t v_squared, int32_t z_dot_v);
