/* Modular inversion. Each function gives false, with `out` of no use, unless gcd(a, m) = 1. */
#pragma once

#include "bigint/big.h"

/* Lehmer's form of Euclid's algorithm, for any modulus above 1. If it fails, `out` is zero. */
bool big_invert_vartime(big *out, const big *a, const big *m);

/* In constant time, for an odd modulus above 1. Whether there is an inverse is public. */
bool big_invert(big *out, const big *a, const big *m);

/* The same for a secret modulus that may be even. `a` is public, odd and above 1. Each has at most BIG_BITS / 2
 * bits. */
bool big_invert_public(big *out, const big *a, const big *m);
