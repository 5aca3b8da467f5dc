/* Fp2 = Fp[i] / (i^2 - beta). Sizes and aliasing are as in fp.h. Beta is not -1 on every curve. */
#pragma once

#include "pairing/fp.h"

typedef struct {
    fp re;
    fp im;
} fp2;

typedef struct {
    fp_wide re;
    fp_wide im;
} fp2_wide;

static const fp2 FP2_ZERO = {{{0}}, {{0}}};
static const fp2 FP2_ONE = {{CURVE_ONE}, {{0}}};

ZK_INLINE void fp2_combine(fp2 *out, const fp2 *a, int ka, const fp2 *b, int kb) {
    fp_combine(&out->re, &a->re, ka, &b->re, kb);
    fp_combine(&out->im, &a->im, ka, &b->im, kb);
}

void fp2_add(fp2 *out, const fp2 *a, const fp2 *b);
void fp2_sub(fp2 *out, const fp2 *a, const fp2 *b);
void fp2_neg(fp2 *out, const fp2 *a);
void fp2_negate_if(uint32_t mask, fp2 *a);
void fp2_conjugate(fp2 *out, const fp2 *a);

/* Not reduced: the sizes add up. */
void fp2_add_lazy(fp2 *out, const fp2 *a, const fp2 *b);

/* The operands of a product may have size 16, and that of a square size 4. */
void fp2_mul(fp2 *out, const fp2 *a, const fp2 *b);
void fp2_sqr(fp2 *out, const fp2 *a);
void fp2_mul_wide(fp2_wide *out, const fp2 *a, const fp2 *b);
void fp2_sqr_wide(fp2_wide *out, const fp2 *a);
void fp2_reduce(fp2 *out, const fp2_wide *a);

void fp2_mul_fp(fp2 *out, const fp2 *a, const fp *b);

/* Multiplies by xi, the element whose sixth root builds Fp12. */
void fp2_mul_xi(fp2 *out, const fp2 *a);

/* a + b, a - b - c and a + xi b. */
void fp2_wide_add(fp2_wide *out, const fp2_wide *a, const fp2_wide *b);
void fp2_wide_sub_both(fp2_wide *out, const fp2_wide *a, const fp2_wide *b, const fp2_wide *c);
void fp2_wide_add_xi(fp2_wide *out, const fp2_wide *a, const fp2_wide *b);

/* Adds an ordinary element, as if it were a product with 1. */
void fp2_wide_add_element(fp2_wide *sum, const fp2 *a);

void fp2_inv(fp2 *out, const fp2 *a);

/* False if `a` is no square. `out` is not `a`. */
ZK_MUST_USE bool fp2_sqrt_vartime(fp2 *out, const fp2 *a);

bool fp2_is_zero(const fp2 *a);
bool fp2_equal(const fp2 *a, const fp2 *b);

/* The real part comes first. */
ZK_MUST_USE bool fp2_from_bytes(fp2 *out, const uint8_t in[2 * CURVE_BYTES]);
void fp2_to_bytes(uint8_t out[2 * CURVE_BYTES], const fp2 *a);
