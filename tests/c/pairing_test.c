/* Fp2, G2 and the pairing. Built once for each curve that has them. */
#include "pairing/pairing.h"

#include "tests/c/field_model.h"

static void test_extension_pair(size_t i, size_t j) {
    fp2 x = {to_fp(sample_of_size(i, 16)), to_fp(sample_of_size(j, 16))};
    fp2 y = {x.im, x.im};
    fp2 product;
    fp2_mul(&product, &x, &y);
    check_reduced_to(&product.re, (of_fp(&x.re) + CURVE_BETA * of_fp(&x.im)) * of_fp(&x.im));
    check_reduced_to(&product.im, (of_fp(&x.re) + of_fp(&x.im)) * of_fp(&x.im));
    x = (fp2){to_fp(sample_of_size(i, 4)), to_fp(sample_of_size(j, 4))};
    fp2_sqr(&product, &x);
    check_reduced_to(&product.re, of_fp(&x.re) * of_fp(&x.re) + CURVE_BETA * of_fp(&x.im) * of_fp(&x.im));
    check_reduced_to(&product.im, 2 * of_fp(&x.re) * of_fp(&x.im));
}

static void test_secret_multiple_in_g2(const scalar *k) {
    g2_point expected;
    g2_jacobian found;
    g2_mul_vartime(&expected, k, &g2_generator);
    g2_sum(&found, &(g2_term){k, &g2_generator}, 1);
    CHECK(g2_equal(&found, &expected));
}

static void test_bilinearity(void) {
    static pairing_lines lines[2];
    scalar a;
    scalar b;
    g1_point left;
    g1_point right;
    g2_point Q;
    g1_point identity = {.is_identity = true};
    fp12 product;
    scalar_random(&a, &coins);
    scalar_random(&b, &coins);
    g1_mul_vartime(&left, &a, &g1_generator);
    g2_mul_vartime(&Q, &b, &g2_generator);
    g1_mul_vartime(&right, &b, &left);
    CHECK(g2_is_in_group(&Q));
    pairing_prepare(&lines[0], &Q);
    pairing_prepare(&lines[1], &g2_generator);
    const pairing_term terms[] = {{&left, &lines[0]}, {&identity, &lines[0]}, {&right, &lines[1]}};
    pairing_product(&product, terms, ZK_COUNT(terms));
    CHECK(!fp12_is_one(&product));
    g1_negate(&right, &right);
    pairing_product(&product, terms, ZK_COUNT(terms));
    CHECK(fp12_is_one(&product));
}

int main(void) {
    static const uint32_t SMALL[] = {0, 1, 2, 15, 16, 17};
    start_field_model();
    for (size_t i = 0; i < SAMPLES; i++) {
        for (size_t j = 0; j < SAMPLES; j++) test_extension_pair(i, j);
    }
    for (size_t i = 0; i < ZK_COUNT(SMALL); i++) {
        scalar k = {{SMALL[i]}};
        test_secret_multiple_in_g2(&k);
        scalar_negate(&k, &k);
        test_secret_multiple_in_g2(&k);
        scalar_random(&k, &coins);
        test_secret_multiple_in_g2(&k);
    }
    test_bilinearity();
    return 0;
}
