/* Vectors over GF(256), in constant time. Each function works on whole runs of 16 elements, so it reads and writes up
 * to 15 past `len`. An output may be an operand. */
#pragma once

#include "base/platform.h"

/* The modulus, without its term x^8. */
enum { GF256_MODULUS = 0x1D };

/* These two work element by element. */
void gf256_multiply_each(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len);
void gf256_invert_each(uint8_t *out, const uint8_t *a, size_t len);

/* out = a + factor b. */
void gf256_add_scaled(uint8_t *out, const uint8_t *a, uint8_t factor, const uint8_t *b, size_t len);
