/* An element x is held as x R modulo p, in [0, p), for R = 2^(32 FP_LIMBS). So every size that fp.h allows is met. */
#pragma once

enum { FP_LIMB_BITS = 32 };

typedef struct {
    uint32_t limb[FP_LIMBS];
} fp;

/* Only a pairing has unreduced products, and no card or TPM computes one. So their functions are left undefined. */
typedef struct {
    uint32_t limb[2 * FP_LIMBS];
} fp_wide;

static const fp FP_ZERO = {{0}};
static const fp FP_ONE = {CURVE_ONE};

/* out = ka a + kb b. Its time depends on the two constants. */
void fp_combine(fp *out, const fp *a, int ka, const fp *b, int kb);
