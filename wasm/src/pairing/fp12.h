/* Fp12 = Fp6[w] / (w^2 - v), so that w^6 = xi. Elements are reduced, and `out` may be an operand. */
#pragma once

#include "pairing/fp6.h"

enum { FP12_BYTES = 12 * CURVE_BYTES };

/* The coefficient of w^j is half[j % 2].c[j / 2]. */
typedef struct {
    fp6 half[2];
} fp12;

void fp12_set_one(fp12 *out);
bool fp12_is_one(const fp12 *a);
bool fp12_equal(const fp12 *a, const fp12 *b);

void fp12_mul(fp12 *out, const fp12 *a, const fp12 *b);
void fp12_sqr(fp12 *out, const fp12 *a);

/* f *= l0 + l2 w^2 + w^3, the shape of a line of the Miller loop. */
void fp12_mul_line(fp12 *f, const fp2 *l0, const fp2 *l2);

/* Only for elements whose order divides p^4 - p^2 + 1. */
void fp12_cyclotomic_sqr(fp12 *out, const fp12 *a);

/* The power p^6, which inverts those elements. */
void fp12_conjugate(fp12 *out, const fp12 *a);

/* The power p^times. */
void fp12_frobenius(fp12 *out, const fp12 *a, unsigned times);

void fp12_inv(fp12 *out, const fp12 *a);

/* The coefficients of 1, w, ..., w^5. */
void fp12_to_bytes(uint8_t out[FP12_BYTES], const fp12 *a);

/* False if a coordinate is p or more. */
ZK_MUST_USE bool fp12_from_bytes(fp12 *out, const uint8_t in[FP12_BYTES]);
