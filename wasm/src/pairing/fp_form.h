/* An element x is held as a signed integer congruent to x R, for R = 2^(29 FP_LIMBS) >= 32 p. Every limb
 * but the last is in [0, 2^29), and the last carries the sign. WebAssembly has no carry flag and no high
 * product, and 29 bits let a whole column of products add up in one 64-bit word. */
#pragma once

enum { FP_LIMB_BITS = 29, FP_LIMB_MASK = (1 << FP_LIMB_BITS) - 1, FP_WIDE_LIMBS = 2 * FP_LIMBS };

typedef struct {
    int32_t limb[FP_LIMBS];
} fp;

/* A sum of products that has not been divided by R yet. Its limbs have 34 bits to spare, so these are
 * added limb by limb, with no carries. */
typedef struct {
    int64_t limb[FP_WIDE_LIMBS];
} fp_wide;

static const fp FP_ZERO = {{0}};
static const fp FP_ONE = {CURVE_ONE};
static const fp FP_P = {CURVE_P};

/* x / p to within 0.51, from the two highest limbs of x before their carries. The generator picks
 * CURVE_HEAD_LIMBS and a shift so that p's head has 20 to 30 bits, and for |x| < 2^12 p the product fits. */
ZK_INLINE int64_t fp_estimate_quotient(int64_t top, int64_t next) {
    int64_t head = CURVE_HEAD_LIMBS == 1 ? top : top * (FP_LIMB_MASK + 1) + next;
    return ((head >> CURVE_HEAD_SHIFT) * CURVE_HEAD_RECIPROCAL + (INT64_C(1) << 47)) >> 48;
}

ZK_INLINE int64_t fp_combined_limb(const fp *a, int ka, const fp *b, int kb, unsigned i) {
    return (int64_t)a->limb[i] * ka + (int64_t)b->limb[i] * kb;
}

/* out = ka a + kb b - quotient p, in one pass of carries. */
ZK_INLINE void fp_carry(fp *out, const fp *a, int ka, const fp *b, int kb, int64_t quotient) {
    int64_t sum = 0;
    ZK_UNROLL
    for (unsigned i = 0; i < FP_LIMBS; i++) {
        sum = (sum >> FP_LIMB_BITS) + (fp_combined_limb(a, ka, b, kb, i) - quotient * FP_P.limb[i]);
        out->limb[i] = (int32_t)(i + 1 < FP_LIMBS ? sum & FP_LIMB_MASK : sum);
    }
    ZK_ASSERT(sum == out->limb[FP_LIMBS - 1]);
}

/* out = ka a + kb b for small constants. The result has size 0.51, so zero is all zero limbs. */
ZK_INLINE void fp_combine(fp *out, const fp *a, int ka, const fp *b, int kb) {
    int64_t top = fp_combined_limb(a, ka, b, kb, FP_LIMBS - 1);
    fp_carry(out, a, ka, b, kb, fp_estimate_quotient(top, fp_combined_limb(a, ka, b, kb, FP_LIMBS - 2)));
}

/* The same without reduction: the sizes add up. */
ZK_INLINE void fp_combine_lazy(fp *out, const fp *a, int ka, const fp *b, int kb) {
    fp_carry(out, a, ka, b, kb, 0);
}
