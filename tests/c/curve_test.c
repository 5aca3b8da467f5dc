/* The field and the scalars against the compiler's big integers, at the edges of their stated ranges,
 * and the special cases of G1. Built once for each curve. */
#include "bigint/natural.h"
#include "pairing/g1.h"
#include "tests/c/field_model.h"

static void test_field_pair(size_t i, size_t j) {
    fp out;
    fp a = to_fp(sample_of_size(i, 16));
    fp b = to_fp(sample_of_size(j, 2));
    fp_mul(&out, &a, &b);
    check_reduced_to(&out, of_fp(&a) * of_fp(&b));
    fp_combine(&out, &a, 9, &b, -771);
    check_reduced_to(&out, (9 * of_fp(&a) - 771 * of_fp(&b)) * montgomery_r);
    CHECK(fp_equal(&a, &b) == (residue(of_fp(&a) - of_fp(&b), p) == 0));

    fp_wide wide;
    a = to_fp(sample_of_size(i, 32));
    b = to_fp(sample_of_size(j, 32));
    fp_mul_wide(&wide, &a, &b);
    for (size_t k = 0; k < FP_WIDE_LIMBS; k++) wide.limb[k] *= -64; /* 2^14 products of size 2 */
    fp_reduce(&out, &wide);
    check_reduced_to(&out, -64 * of_fp(&a) * of_fp(&b));
}

static void test_field_element(big value) {
    fp a = to_fp(value);
    fp square;
    fp out;
    fp_sqr(&square, &a);
    check_reduced_to(&square, value * value);
    CHECK(fp_sqrt(&out, &square));
    CHECK(residue(of_fp(&out) * of_fp(&out) - value * value, p) == 0);
    fp_combine(&out, &square, CURVE_P_MOD_8 == 5 ? 2 : -1, &square, 0); /* that factor is no square */
    CHECK(fp_sqrt(&out, &out) == (value % p == 0));

    fp_inv(&out, &a);
    CHECK(value % p == 0 ? fp_is_zero(&out) : residue(of_fp(&out) * value - montgomery_r * montgomery_r, p) == 0);

    uint8_t bytes[CURVE_BYTES];
    fp_to_bytes(bytes, &a);
    CHECK(fp_from_bytes(&out, bytes) && fp_equal(&out, &a));
}

/* Words of all ones and all zeros provoke the corrections of long division. */
static void test_remainders(void) {
    static const uint32_t PATTERNS[] = {0, 1, 0x7FFFFFFF, 0x80000000, UINT32_MAX};
    for (size_t trial = 0; trial < 3000; trial++) {
        uint32_t words[9];
        uint32_t rest[3];
        zk_stream_read(&coins, words, sizeof words);
        for (size_t i = 0; i < ZK_COUNT(words); i++) {
            if (words[i] % 8 < ZK_COUNT(PATTERNS)) words[i] = PATTERNS[words[i] % 8];
        }
        if (words[8] == 0) continue;
        nat_mod(rest, words, 6, words + 6, 3);
        CHECK(of_words(rest, 3) == of_words(words, 6) % of_words(words + 6, 3));
    }
}

static scalar to_scalar(big value) {
    scalar k;
    memcpy(k.word, &value, sizeof k.word);
    return k;
}

static void test_multiple(big value, const g1_comb *comb) {
    scalar k = to_scalar(value);
    scalar sum;
    scalar_add_product(&sum, &k, &k, &k);
    CHECK(of_words(sum.word, SCALAR_WORDS) == (value + value * value) % q);

    g1_jacobian plain = {.is_identity = true};
    for (size_t bit = (size_t)32 * SCALAR_WORDS; bit-- > 0;) {
        g1_double(&plain, &plain);
        if (nat_bits(k.word, SCALAR_WORDS, bit, 1)) g1_add(&plain, &g1_generator);
    }
    g1_point fast;
    g1_jacobian combed;
    g1_mul_vartime(&fast, &k, &g1_generator);
    g1_comb_mul_vartime(&combed, &k, comb);
    CHECK(g1_equal(&plain, &fast) && g1_equal(&combed, &fast));

    /* Equal terms make the running sum meet the point that is added to it, or its negative. */
    g1_recommit_vartime(&fast, &k, &g1_generator, &k, &g1_generator);
    CHECK(fast.is_identity);
    g1_sum_vartime(&combed, (g1_term[]){{&k, &g1_generator}, {&k, &g1_generator}}, 2);
    g1_normalize(&fast, &combed, 1);
    g1_double(&plain, &plain);
    CHECK(g1_equal(&plain, &fast));
}

/* The constant-time code must agree with the other, also where its additions meet their special cases. */
static void test_secret_multiple(big value, const g1_comb *comb) {
    scalar k = to_scalar(value);
    scalar minus_k;
    scalar inverse;
    scalar_negate(&minus_k, &k);
    scalar_invert(&inverse, &k);
    CHECK(of_words(inverse.word, SCALAR_WORDS) * value % q == (value != 0));

    g1_point expected;
    g1_jacobian found;
    g1_mul_vartime(&expected, &k, &g1_generator);
    g1_sum(&found, &(g1_term){&k, &g1_generator}, 1);
    CHECK(g1_equal(&found, &expected));
    g1_comb_mul(&found, &k, comb);
    CHECK(g1_equal(&found, &expected));

    g1_sum(&found, (g1_term[]){{&k, &g1_generator}, {&minus_k, &g1_generator}}, 2);
    CHECK(found.is_identity);
    g1_comb_sum(&found, (g1_comb_term[]){{&k, comb}, {&minus_k, comb}}, 2);
    CHECK(found.is_identity);
    g1_mul_vartime(&expected, &(scalar){{2}}, &expected);
    g1_sum(&found, (g1_term[]){{&k, &g1_generator}, {&k, &g1_generator}, {&k, &(g1_point){.is_identity = true}}}, 3);
    CHECK(g1_equal(&found, &expected));
    g1_comb_sum(&found, (g1_comb_term[]){{&k, comb}, {&k, comb}}, 2);
    CHECK(g1_equal(&found, &expected));
}

int main(void) {
    static g1_comb comb;
    start_field_model();

    for (size_t i = 0; i < SAMPLES; i++) {
        for (size_t j = 0; j < SAMPLES; j++) test_field_pair(i, j);
    }
    for (size_t i = 0; i < 100; i++) test_field_element(sample_of_size(i, 2));
    test_remainders();

    big half = (big)1 << CURVE_HALF_BITS;
    const big edges[] = {0, 1, 2, 15, 16, 17, half - 1, half, q / 2, q - 2, q - 1};
    g1_comb_build(&comb, &g1_generator);
    for (size_t i = 0; i < 30; i++) {
        big value = i < ZK_COUNT(edges) ? edges[i] % q : random_below(q); /* P-256 splits no scalar, so half > q */
        test_multiple(value, &comb);
        if (i < ZK_COUNT(edges) + 4) test_secret_multiple(value, &comb);
    }
    return 0;
}
