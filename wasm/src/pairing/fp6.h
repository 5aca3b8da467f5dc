/* Fp6 = Fp2[v] / (v^3 - xi). Products stay wide, so that Fp12 reduces each coefficient only once. */
#pragma once

#include "pairing/fp2.h"

typedef struct {
    fp2 c[3];
} fp6;

typedef struct {
    fp2_wide c[3];
} fp6_wide;

void fp6_add_lazy(fp6 *out, const fp6 *a, const fp6 *b);
void fp6_neg(fp6 *out, const fp6 *a);

/* `out` is not `a`. */
void fp6_mul_v(fp6 *out, const fp6 *a);

/* The operands may have size 8. */
void fp6_mul_wide(fp6_wide *out, const fp6 *a, const fp6 *b);

/* out = a (b0 + b1 v). */
void fp6_mul_sparse_wide(fp6_wide *out, const fp6 *a, const fp2 *b0, const fp2 *b1);

void fp6_reduce(fp6 *out, const fp6_wide *a);
void fp6_mul(fp6 *out, const fp6 *a, const fp6 *b);
void fp6_inv(fp6 *out, const fp6 *a);
