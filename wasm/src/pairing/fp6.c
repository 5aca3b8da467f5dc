#include "pairing/fp6.h"

void fp6_add_lazy(fp6 *out, const fp6 *a, const fp6 *b) {
    for (size_t i = 0; i < 3; i++) fp2_add_lazy(&out->c[i], &a->c[i], &b->c[i]);
}

void fp6_neg(fp6 *out, const fp6 *a) {
    for (size_t i = 0; i < 3; i++) fp2_neg(&out->c[i], &a->c[i]);
}

void fp6_mul_v(fp6 *out, const fp6 *a) {
    fp2_mul_xi(&out->c[0], &a->c[2]);
    out->c[1] = a->c[0];
    out->c[2] = a->c[1];
}

/* Karatsuba's middle term a0 b1 + a1 b0, given the products a0 b0 and a1 b1. */
static void cross_product(fp2_wide *out, const fp2 *a0, const fp2 *a1, const fp2 *b0, const fp2 *b1,
                          const fp2_wide *a0b0, const fp2_wide *a1b1) {
    fp2 a_sum;
    fp2 b_sum;
    fp2_add_lazy(&a_sum, a0, a1);
    fp2_add_lazy(&b_sum, b0, b1);
    fp2_mul_wide(out, &a_sum, &b_sum);
    fp2_wide_sub_both(out, out, a0b0, a1b1);
}

void fp6_mul_wide(fp6_wide *out, const fp6 *a, const fp6 *b) {
    fp2_wide same[3];
    for (size_t i = 0; i < 3; i++) fp2_mul_wide(&same[i], &a->c[i], &b->c[i]);
    cross_product(&out->c[0], &a->c[1], &a->c[2], &b->c[1], &b->c[2], &same[1], &same[2]);
    cross_product(&out->c[1], &a->c[0], &a->c[1], &b->c[0], &b->c[1], &same[0], &same[1]);
    cross_product(&out->c[2], &a->c[0], &a->c[2], &b->c[0], &b->c[2], &same[0], &same[2]);
    fp2_wide_add_xi(&out->c[0], &same[0], &out->c[0]);
    fp2_wide_add_xi(&out->c[1], &out->c[1], &same[2]);
    fp2_wide_add(&out->c[2], &out->c[2], &same[1]);
}

void fp6_mul_sparse_wide(fp6_wide *out, const fp6 *a, const fp2 *b0, const fp2 *b1) {
    fp2_wide same[2];
    fp2_mul_wide(&same[0], &a->c[0], b0);
    fp2_mul_wide(&same[1], &a->c[1], b1);
    fp2_mul_wide(&out->c[0], &a->c[2], b1);
    fp2_mul_wide(&out->c[2], &a->c[2], b0);
    cross_product(&out->c[1], &a->c[0], &a->c[1], b0, b1, &same[0], &same[1]);
    fp2_wide_add_xi(&out->c[0], &same[0], &out->c[0]);
    fp2_wide_add(&out->c[2], &out->c[2], &same[1]);
}

void fp6_reduce(fp6 *out, const fp6_wide *a) {
    for (size_t i = 0; i < 3; i++) fp2_reduce(&out->c[i], &a->c[i]);
}

void fp6_mul(fp6 *out, const fp6 *a, const fp6 *b) {
    fp6_wide product;
    fp6_mul_wide(&product, a, b);
    fp6_reduce(out, &product);
}

/* out = a b - c d. */
static void determinant(fp2 *out, const fp2 *a, const fp2 *b, const fp2 *c, const fp2 *d) {
    fp2 second;
    fp2_mul(out, a, b);
    fp2_mul(&second, c, d);
    fp2_sub(out, out, &second);
}

/* The product of `a` with its adjugate lies in Fp2. */
void fp6_inv(fp6 *out, const fp6 *a) {
    fp2 xi_a2;
    fp6 adjugate;
    fp6 norm;
    fp2_mul_xi(&xi_a2, &a->c[2]);
    determinant(&adjugate.c[0], &a->c[0], &a->c[0], &a->c[1], &xi_a2);
    determinant(&adjugate.c[1], &xi_a2, &a->c[2], &a->c[0], &a->c[1]);
    determinant(&adjugate.c[2], &a->c[1], &a->c[1], &a->c[0], &a->c[2]);
    fp6_mul(&norm, a, &adjugate);
    fp2_inv(&norm.c[0], &norm.c[0]);
    for (size_t i = 0; i < 3; i++) fp2_mul(&out->c[i], &adjugate.c[i], &norm.c[0]);
}
