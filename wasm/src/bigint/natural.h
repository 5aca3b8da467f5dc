/* Natural numbers as arrays of 32-bit words, lowest first, for work that is off the hot paths. All of it is
 * constant time. Of a modulus, only the length is public. */
#pragma once

#include "base/platform.h"

/* A module that needs longer moduli defines this in its module.json. */
#ifndef MODULUS_MAX_BITS
#define MODULUS_MAX_BITS 2048
#endif

enum { NAT_MAX_WORDS = MODULUS_MAX_BITS * 3 / 2 / 32 }; /* the longest number that nat_mod takes */

/* Big-endian bytes. The number must fit. */
void nat_from_bytes(uint32_t *out, size_t words, const uint8_t *in, size_t len);
void nat_to_bytes(uint8_t *out, size_t len, const uint32_t *in);

size_t nat_bit_length(const uint32_t *a, size_t words);

/* The same for a modulus or a bound, whose length is public even if its value is not. */
size_t nat_public_length(const uint32_t *a, size_t words);

bool nat_less(const uint32_t *a, const uint32_t *b, size_t words);

/* Up to 31 bits, from bit `start`. Bits past the end are zeros. */
uint32_t nat_bits(const uint32_t *a, size_t words, size_t start, unsigned count);

/* These wrap, and return the carry or the borrow. `out` may be an operand. */
bool nat_add(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t words);
bool nat_sub(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t words);

/* Adds or subtracts `b` in place if the mask is all ones. */
bool nat_add_if(uint32_t mask, uint32_t *a, const uint32_t *b, size_t words);
void nat_sub_if(uint32_t mask, uint32_t *a, const uint32_t *b, size_t words);

/* `out` has 2 * words words and is no operand. */
void nat_mul(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t words);

/* `out` and `modulus` have `words` words, and the top word of the modulus is not zero. */
void nat_mod(uint32_t *out, const uint32_t *a, size_t a_words, const uint32_t *modulus, size_t words);
