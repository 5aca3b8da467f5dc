#include "pairing/fp12.h"

#define COEFFICIENT(f, j) (&(f)->half[(j) % 2].c[(j) / 2])

void fp12_set_one(fp12 *out) {
    memset(out, 0, sizeof *out);
    *COEFFICIENT(out, 0) = FP2_ONE;
}

bool fp12_is_one(const fp12 *a) {
    fp2 difference;
    fp2_sub(&difference, COEFFICIENT(a, 0), &FP2_ONE);
    uint32_t is_one = zk_mask(fp2_is_zero(&difference));
    for (size_t j = 1; j < 6; j++) is_one &= zk_mask(fp2_is_zero(COEFFICIENT(a, j)));
    return is_one & 1;
}

bool fp12_equal(const fp12 *a, const fp12 *b) {
    for (size_t j = 0; j < 6; j++) {
        if (!fp2_equal(COEFFICIENT(a, j), COEFFICIENT(b, j))) return false;
    }
    return true;
}

/* sum += v a. */
static void add_times_v(fp6_wide *sum, const fp6_wide *a) {
    fp2_wide_add_xi(&sum->c[0], &sum->c[0], &a->c[2]);
    fp2_wide_add(&sum->c[1], &sum->c[1], &a->c[0]);
    fp2_wide_add(&sum->c[2], &sum->c[2], &a->c[1]);
}

ZK_NOINLINE void fp12_mul(fp12 *out, const fp12 *a, const fp12 *b) {
    fp6 a_sum;
    fp6 b_sum;
    fp6_wide low;
    fp6_wide high;
    fp6_wide cross;
    fp6_add_lazy(&a_sum, &a->half[0], &a->half[1]);
    fp6_add_lazy(&b_sum, &b->half[0], &b->half[1]);
    fp6_mul_wide(&low, &a->half[0], &b->half[0]);
    fp6_mul_wide(&high, &a->half[1], &b->half[1]);
    fp6_mul_wide(&cross, &a_sum, &b_sum);
    for (size_t i = 0; i < 3; i++) fp2_wide_sub_both(&cross.c[i], &cross.c[i], &low.c[i], &high.c[i]);
    add_times_v(&low, &high);
    fp6_reduce(&out->half[0], &low);
    fp6_reduce(&out->half[1], &cross);
}

/* a0^2 + v a1^2 = (a0 + a1)(a0 + v a1) - (1 + v) a0 a1: two products. */
ZK_NOINLINE void fp12_sqr(fp12 *out, const fp12 *a) {
    fp6 sum;
    fp6 skewed;
    fp6_wide low;
    fp6_wide cross;
    fp6_add_lazy(&sum, &a->half[0], &a->half[1]);
    fp6_mul_v(&skewed, &a->half[1]);
    fp6_add_lazy(&skewed, &skewed, &a->half[0]);
    fp6_mul_wide(&low, &sum, &skewed);
    fp6_mul_wide(&cross, &a->half[0], &a->half[1]);

    static const fp2_wide NOTHING;
    fp2_wide wrapped;
    fp2_wide_add_xi(&wrapped, &NOTHING, &cross.c[2]);
    for (size_t i = 0; i < 3; i++) {
        fp2_wide_sub_both(&low.c[i], &low.c[i], &cross.c[i], i == 0 ? &wrapped : &cross.c[i - 1]);
    }
    for (size_t i = 0; i < 3; i++) fp2_wide_add(&cross.c[i], &cross.c[i], &cross.c[i]);
    fp6_reduce(&out->half[0], &low);
    fp6_reduce(&out->half[1], &cross);
}

/* With L = l0 + l2 v, the product is (f0 L + f1 v^2) + (f1 L + f0 v) w: ten products in Fp2. */
ZK_NOINLINE void fp12_mul_line(fp12 *f, const fp2 *l0, const fp2 *l2) {
    fp6_wide product[2];
    for (size_t half = 0; half < 2; half++) fp6_mul_sparse_wide(&product[half], &f->half[half], l0, l2);
    for (size_t j = 0; j < 6; j++) {
        fp2 wrapped;
        if (j < 3) fp2_mul_xi(&wrapped, COEFFICIENT(f, j + 3));
        fp2_wide_add_element(&product[j % 2].c[j / 2], j < 3 ? &wrapped : COEFFICIENT(f, j - 3));
    }
    for (size_t half = 0; half < 2; half++) fp6_reduce(&f->half[half], &product[half]);
}

/* (a + b s)^2 = low + high s, for s = w^3 and so s^2 = xi. */
static void fp4_sqr(fp2 *low, fp2 *high, const fp2 *a, const fp2 *b) {
    fp2 sum;
    fp2_wide a_squared;
    fp2_wide b_squared;
    fp2_wide cross;
    fp2_add_lazy(&sum, a, b);
    fp2_sqr_wide(&a_squared, a);
    fp2_sqr_wide(&b_squared, b);
    fp2_sqr_wide(&cross, &sum);
    fp2_wide_sub_both(&cross, &cross, &a_squared, &b_squared);
    fp2_wide_add_xi(&a_squared, &a_squared, &b_squared);
    fp2_reduce(low, &a_squared);
    fp2_reduce(high, &cross);
}

/* Granger and Scott (2010). Over Fp4, with ' for the conjugate,
 * (A + B w + C w^2)^2 = (3 A^2 - 2 A') + (3 s C^2 + 2 B') w + (3 B^2 - 2 C') w^2. */
ZK_NOINLINE void fp12_cyclotomic_sqr(fp12 *out, const fp12 *a) {
    fp2 square[6];
    fp4_sqr(&square[0], &square[3], COEFFICIENT(a, 0), COEFFICIENT(a, 3));
    fp4_sqr(&square[2], &square[5], COEFFICIENT(a, 1), COEFFICIENT(a, 4));
    fp4_sqr(&square[4], &square[1], COEFFICIENT(a, 2), COEFFICIENT(a, 5));
    fp2_mul_xi(&square[1], &square[1]);
    for (size_t j = 0; j < 6; j += 2) {
        fp2_combine(COEFFICIENT(out, j), &square[j], 3, COEFFICIENT(a, j), -2);
        fp2_combine(COEFFICIENT(out, j + 1), &square[j + 1], 3, COEFFICIENT(a, j + 1), 2);
    }
}

void fp12_conjugate(fp12 *out, const fp12 *a) {
    out->half[0] = a->half[0];
    fp6_neg(&out->half[1], &a->half[1]);
}

void fp12_frobenius(fp12 *out, const fp12 *a, unsigned times) {
    static const fp2 POWERS[6] = CURVE_FROBENIUS; /* w^(j (p - 1)) */
    *out = *a;
    for (; times > 0; times--) {
        for (size_t j = 0; j < 6; j++) {
            fp2 *coefficient = COEFFICIENT(out, j);
            fp2_conjugate(coefficient, coefficient);
            if (j > 0) fp2_mul(coefficient, coefficient, &POWERS[j]);
        }
    }
}

/* The product of `a` with its conjugate lies in Fp6. */
void fp12_inv(fp12 *out, const fp12 *a) {
    fp12 conjugate;
    fp12 norm;
    fp12_conjugate(&conjugate, a);
    fp12_mul(&norm, a, &conjugate);
    fp6_inv(&norm.half[0], &norm.half[0]);
    for (size_t half = 0; half < 2; half++) fp6_mul(&out->half[half], &conjugate.half[half], &norm.half[0]);
}

void fp12_to_bytes(uint8_t out[FP12_BYTES], const fp12 *a) {
    for (size_t j = 0; j < 6; j++) fp2_to_bytes(out + j * 2 * CURVE_BYTES, COEFFICIENT(a, j));
}

bool fp12_from_bytes(fp12 *out, const uint8_t in[FP12_BYTES]) {
    bool in_range = true;
    for (size_t j = 0; j < 6; j++) in_range &= fp2_from_bytes(COEFFICIENT(out, j), in + j * 2 * CURVE_BYTES);
    return in_range;
}
