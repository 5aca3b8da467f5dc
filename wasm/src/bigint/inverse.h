/* Modular inversion by Lehmer's form of Euclid's algorithm. */
#pragma once

#include "bigint/big.h"

/* For any modulus above 1, odd or even. False, with `out` zero, unless gcd(a, m) = 1. */
bool big_invert_vartime(big *out, const big *a, const big *m);
