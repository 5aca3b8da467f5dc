#include "pairing/fp2.h"

#include "base/vector.h"

/* Wide limbs are added as unsigned words, two at a time with SIMD. The true sums fit, so wrapping gives
 * the signed result. */
enum { WIDE_STEPS = FP_WIDE_LIMBS / ZK_VECTOR_WORDS };

ZK_INLINE zk_words wide_get(const fp_wide *a, size_t step) {
    return ((const zk_words *)a->limb)[step];
}

ZK_INLINE void wide_set(fp_wide *out, size_t step, zk_words limbs) {
    ((zk_words *)out->limb)[step] = limbs;
}

/* By shifts, since x86 has no 64-bit vector product and engines emulate it slowly. */
ZK_INLINE zk_words wide_times(zk_words limbs, int factor) {
    unsigned magnitude = (unsigned)(factor < 0 ? -factor : factor);
    zk_words sum = {0};
    ZK_UNROLL
    for (unsigned bit = 0; bit < 8; bit++) {
        if (magnitude >> bit & 1) sum += limbs << bit;
    }
    return factor < 0 ? -sum : sum;
}

void fp2_add(fp2 *out, const fp2 *a, const fp2 *b) {
    fp_add(&out->re, &a->re, &b->re);
    fp_add(&out->im, &a->im, &b->im);
}

void fp2_sub(fp2 *out, const fp2 *a, const fp2 *b) {
    fp_sub(&out->re, &a->re, &b->re);
    fp_sub(&out->im, &a->im, &b->im);
}

void fp2_neg(fp2 *out, const fp2 *a) {
    fp_neg(&out->re, &a->re);
    fp_neg(&out->im, &a->im);
}

void fp2_negate_if(uint32_t mask, fp2 *a) {
    fp_negate_if(mask, &a->re);
    fp_negate_if(mask, &a->im);
}

void fp2_conjugate(fp2 *out, const fp2 *a) {
    out->re = a->re;
    fp_neg(&out->im, &a->im);
}

ZK_NOINLINE void fp2_add_lazy(fp2 *out, const fp2 *a, const fp2 *b) {
    fp_combine_lazy(&out->re, &a->re, 1, &b->re, 1);
    fp_combine_lazy(&out->im, &a->im, 1, &b->im, 1);
}

/* Karatsuba: three products. */
ZK_NOINLINE void fp2_mul_wide(fp2_wide *out, const fp2 *a, const fp2 *b) {
    fp a_sum;
    fp b_sum;
    fp_wide imaginaries;
    fp_combine_lazy(&a_sum, &a->re, 1, &a->im, 1);
    fp_combine_lazy(&b_sum, &b->re, 1, &b->im, 1);
    fp_mul_wide(&out->re, &a->re, &b->re);
    fp_mul_wide(&imaginaries, &a->im, &b->im);
    fp_mul_wide(&out->im, &a_sum, &b_sum);
    ZK_UNROLL
    for (size_t i = 0; i < WIDE_STEPS; i++) {
        zk_words low = wide_get(&out->re, i);
        zk_words high = wide_get(&imaginaries, i);
        wide_set(&out->re, i, low + wide_times(high, CURVE_BETA));
        wide_set(&out->im, i, wide_get(&out->im, i) - low - high);
    }
}

/* re^2 + beta im^2 = (re + im)(re + beta im) - (1 + beta) re im: two products. */
_Static_assert(-7 <= CURVE_BETA && CURVE_BETA <= 7, "re + beta im must keep to size 32");
ZK_NOINLINE void fp2_sqr_wide(fp2_wide *out, const fp2 *a) {
    fp sum;
    fp skewed;
    fp_combine_lazy(&sum, &a->re, 1, &a->im, 1);
    fp_combine_lazy(&skewed, &a->re, 1, &a->im, CURVE_BETA);
    fp_mul_wide(&out->im, &a->re, &a->im);
    fp_mul_wide(&out->re, &sum, &skewed);
    ZK_UNROLL
    for (size_t i = 0; i < WIDE_STEPS; i++) {
        zk_words cross = wide_get(&out->im, i);
        wide_set(&out->re, i, wide_get(&out->re, i) - wide_times(cross, 1 + CURVE_BETA));
        wide_set(&out->im, i, cross + cross);
    }
}

void fp2_reduce(fp2 *out, const fp2_wide *a) {
    fp_reduce(&out->re, &a->re);
    fp_reduce(&out->im, &a->im);
}

ZK_NOINLINE void fp2_mul(fp2 *out, const fp2 *a, const fp2 *b) {
    fp2_wide product;
    fp2_mul_wide(&product, a, b);
    fp2_reduce(out, &product);
}

ZK_NOINLINE void fp2_sqr(fp2 *out, const fp2 *a) {
    fp2_wide square;
    fp2_sqr_wide(&square, a);
    fp2_reduce(out, &square);
}

void fp2_mul_fp(fp2 *out, const fp2 *a, const fp *b) {
    fp_mul(&out->re, &a->re, b);
    fp_mul(&out->im, &a->im, b);
}

ZK_NOINLINE void fp2_mul_xi(fp2 *out, const fp2 *a) {
    fp re;
    fp_combine(&re, &a->re, CURVE_XI_RE, &a->im, CURVE_BETA * CURVE_XI_IM);
    fp_combine(&out->im, &a->re, CURVE_XI_IM, &a->im, CURVE_XI_RE);
    out->re = re;
}

ZK_NOINLINE void fp2_wide_add(fp2_wide *out, const fp2_wide *a, const fp2_wide *b) {
    ZK_UNROLL
    for (size_t i = 0; i < WIDE_STEPS; i++) {
        wide_set(&out->re, i, wide_get(&a->re, i) + wide_get(&b->re, i));
        wide_set(&out->im, i, wide_get(&a->im, i) + wide_get(&b->im, i));
    }
}

ZK_NOINLINE void fp2_wide_sub_both(fp2_wide *out, const fp2_wide *a, const fp2_wide *b, const fp2_wide *c) {
    ZK_UNROLL
    for (size_t i = 0; i < WIDE_STEPS; i++) {
        wide_set(&out->re, i, wide_get(&a->re, i) - wide_get(&b->re, i) - wide_get(&c->re, i));
        wide_set(&out->im, i, wide_get(&a->im, i) - wide_get(&b->im, i) - wide_get(&c->im, i));
    }
}

ZK_NOINLINE void fp2_wide_add_xi(fp2_wide *out, const fp2_wide *a, const fp2_wide *b) {
    ZK_UNROLL
    for (size_t i = 0; i < WIDE_STEPS; i++) {
        zk_words re = wide_get(&b->re, i);
        zk_words im = wide_get(&b->im, i);
        zk_words xi_re = wide_times(re, CURVE_XI_RE) + wide_times(im, CURVE_BETA * CURVE_XI_IM);
        zk_words xi_im = wide_times(re, CURVE_XI_IM) + wide_times(im, CURVE_XI_RE);
        wide_set(&out->re, i, wide_get(&a->re, i) + xi_re);
        wide_set(&out->im, i, wide_get(&a->im, i) + xi_im);
    }
}

ZK_NOINLINE void fp2_wide_add_element(fp2_wide *sum, const fp2 *a) {
    ZK_UNROLL
    for (size_t i = 0; i < FP_LIMBS; i++) {
        sum->re.limb[FP_LIMBS + i] += a->re.limb[i];
        sum->im.limb[FP_LIMBS + i] += a->im.limb[i];
    }
}

void fp2_inv(fp2 *out, const fp2 *a) {
    fp norm;
    fp im_squared;
    fp_sqr(&norm, &a->re);
    fp_sqr(&im_squared, &a->im);
    fp_combine(&norm, &norm, 1, &im_squared, -CURVE_BETA);
    fp_inv(&norm, &norm);
    fp2_conjugate(out, a);
    fp2_mul_fp(out, out, &norm);
}

/* beta is no square, so an element of Fp is a square there, or beta times one. */
static bool sqrt_of_real(fp2 *out, const fp *a) {
    *out = FP2_ZERO;
    if (fp_sqrt(&out->re, a)) return true;
    fp_combine(&out->im, &FP_ONE, CURVE_BETA, &FP_ONE, 0);
    fp_inv(&out->im, &out->im);
    fp_mul(&out->im, &out->im, a);
    out->re = FP_ZERO;
    return fp_sqrt(&out->im, &out->im);
}

/* With s the root of the norm, exactly one of (re + s) / 2 and (re - s) / 2 is the square of the root's real part. */
bool fp2_sqrt_vartime(fp2 *out, const fp2 *a) {
    if (fp_is_zero(&a->im)) return sqrt_of_real(out, &a->re);
    fp s;
    fp t;
    fp_sqr(&s, &a->re);
    fp_sqr(&t, &a->im);
    fp_combine(&s, &s, 1, &t, -CURVE_BETA);
    if (!fp_sqrt(&s, &s)) return false;

    fp square;
    fp_add(&t, &FP_ONE, &FP_ONE);
    fp_inv(&t, &t);
    fp_add(&square, &a->re, &s);
    fp_mul(&square, &square, &t);
    if (!fp_sqrt(&out->re, &square)) {
        fp_sub(&square, &square, &s);
        if (!fp_sqrt(&out->re, &square)) return false;
    }
    fp_add(&t, &out->re, &out->re);
    fp_inv(&t, &t);
    fp_mul(&out->im, &a->im, &t);
    return true;
}

#if CURVE_IS_BLS
/* A point of G2 fills whole vectors here. Inlined, this and its mask would become a select between two of them. */
ZK_NOINLINE
#endif
bool fp2_is_zero(const fp2 *a) {
    return (unsigned)fp_is_zero(&a->re) & (unsigned)fp_is_zero(&a->im);
}

bool fp2_equal(const fp2 *a, const fp2 *b) {
    return fp_equal(&a->re, &b->re) && fp_equal(&a->im, &b->im);
}

bool fp2_from_bytes(fp2 *out, const uint8_t in[2 * CURVE_BYTES]) {
    bool re_in_range = fp_from_bytes(&out->re, in);
    return fp_from_bytes(&out->im, in + CURVE_BYTES) && re_in_range;
}

void fp2_to_bytes(uint8_t out[2 * CURVE_BYTES], const fp2 *a) {
    fp_to_bytes(out, &a->re);
    fp_to_bytes(out + CURVE_BYTES, &a->im);
}
