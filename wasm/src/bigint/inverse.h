/* Modular inversion. Each function gives false, with `out` of no use, unless gcd(a, m) = 1. */
#pragma once

#include "bigint/big.h"

/* Lehmer's form of Euclid's algorithm, for any modulus above 1. If it fails, `out` is zero. */
bool big_invert_vartime(big *out, const big *a, const big *m);

/* In constant time, for an odd modulus above 1. Whether there is an inverse is public. */
bool big_invert(big *out, const big *a, const big *m);

/* The same for any modulus of at most BIG_BITS / 2 bits, and a public, odd `a` above 1 that is no longer. */
bool big_invert_public(big *out, const big *a, const big *m);
