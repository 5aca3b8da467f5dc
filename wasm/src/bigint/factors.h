/* A modulus of MODULUS_MAX_BITS bits with its two primes. Working modulo each prime takes a quarter of the time. */
#pragma once

#include "bigint/power.h"

enum { FACTOR_BITS = MODULUS_MAX_BITS / 2 };

typedef struct {
    big product;
    modulus prime[2];
    big second_inverse; /* modulo the first */
} factored_modulus;

/* False unless both are odd, have FACTOR_BITS bits and no common factor, and their product has twice as many. */
ZK_MUST_USE bool factors_init(factored_modulus *factors, const big *p, const big *q);

/* The number below the product that has these remainders. */
void factors_combine(big *out, const factored_modulus *factors, const big remainder[2]);
