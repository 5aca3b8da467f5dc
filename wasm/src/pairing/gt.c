#include "pairing/gt.h"

enum { GT_ODD_POWERS = 1 << (SCALAR_WINDOW - 2) };

/* lambda = -p^2 modulo q, so the halves of scalar_split serve here too. */
static void gt_raise_to_lambda(fp12 *out, const fp12 *a) {
    fp12_frobenius(out, a, 2);
    fp12_conjugate(out, out);
}

ZK_NOINLINE void gt_power_vartime(fp12 *out, const fp12 *base, const scalar *k) {
    fp12 odd_powers[2][GT_ODD_POWERS] = {{*base}};
    fp12 factor;
    fp12_cyclotomic_sqr(&factor, base);
    for (size_t i = 1; i < GT_ODD_POWERS; i++) fp12_mul(&odd_powers[0][i], &odd_powers[0][i - 1], &factor);
    for (size_t i = 0; i < GT_ODD_POWERS; i++) gt_raise_to_lambda(&odd_powers[1][i], &odd_powers[0][i]);

    scalar_half halves[2];
    int8_t digits[2][SCALAR_DIGITS];
    scalar_split_vartime(halves, k);
    size_t first_len = scalar_digits_vartime(digits[0], &halves[0]);
    size_t second_len = scalar_digits_vartime(digits[1], &halves[1]);

    fp12_set_one(out);
    for (size_t at = first_len > second_len ? first_len : second_len; at-- > 0;) {
        fp12_cyclotomic_sqr(out, out);
        for (size_t half = 0; half < 2; half++) {
            int8_t digit = digits[half][at];
            if (digit == 0) continue;
            factor = odd_powers[half][(digit < 0 ? -digit : digit) / 2];
            if (digit < 0) fp12_conjugate(&factor, &factor);
            fp12_mul(out, out, &factor);
        }
    }
    zk_wipe(digits, sizeof digits);
    zk_wipe(halves, sizeof halves);
}

void gt_comb_build(gt_comb *comb, const fp12 *base) {
    fp12 *entry = comb->entry;
    entry[1] = *base;
    fp12_set_one(&entry[0]);
    for (size_t tooth = 2; tooth < ZK_COUNT(comb->entry); tooth *= 2) {
        entry[tooth] = entry[tooth / 2];
        for (size_t i = 0; i < COMB_SPACING; i++) fp12_cyclotomic_sqr(&entry[tooth], &entry[tooth]);
        for (size_t below = 1; below < tooth; below++) fp12_mul(&entry[tooth + below], &entry[tooth], &entry[below]);
    }
}

static void gt_comb_half_power(fp12 *out, const gt_comb *comb, const scalar_half *half) {
    *out = comb->entry[comb_entry(&half->magnitude, COMB_SPACING - 1)];
    for (size_t column = COMB_SPACING - 1; column-- > 0;) {
        fp12_cyclotomic_sqr(out, out);
        fp12_mul(out, out, &comb->entry[comb_entry(&half->magnitude, column)]);
    }
    if (half->negative) fp12_conjugate(out, out);
}

/* The halves do not share their squarings, which cost less than raising each entry to lambda would. */
void gt_comb_power_vartime(fp12 *out, const gt_comb *comb, const scalar *k) {
    scalar_half halves[2];
    fp12 upper;
    scalar_split_vartime(halves, k);
    gt_comb_half_power(out, comb, &halves[0]);
    gt_comb_half_power(&upper, comb, &halves[1]);
    gt_raise_to_lambda(&upper, &upper);
    fp12_mul(out, out, &upper);
    zk_wipe(halves, sizeof halves);
}

/* The test is a^p = a^(6u^2) on a BN curve, and a^p = a^u on a BLS curve. The fast squarings behind the power u are
 * right only if a^(p^4 - p^2 + 1) = 1, which is therefore tested first. Zero would pass both. */
static bool gt_is_member(const fp12 *a) {
    static const fp12 ZERO;
    fp12 left;
    fp12 right;
    fp12_frobenius(&right, a, 2);
    fp12_frobenius(&left, &right, 2);
    fp12_mul(&left, &left, a);
    if (fp12_equal(a, &ZERO) || !fp12_equal(&left, &right)) return false;

    pairing_raise_to_u(&right, a);
    if (!CURVE_IS_BLS) {
        pairing_raise_to_u(&left, &right);
        fp12_cyclotomic_sqr(&right, &left);
        fp12_mul(&right, &right, &left);
        fp12_cyclotomic_sqr(&right, &right);
    }
    fp12_frobenius(&left, a, 1);
    return fp12_equal(&left, &right);
}

void gt_write(zk_call *call, const char *field, const fp12 *a) {
    uint8_t bytes[FP12_BYTES];
    fp12_to_bytes(bytes, a);
    zk_write(call, field, bytes, sizeof bytes);
}

zk_status gt_read(zk_call *call, zk_bytes *from, fp12 *out) {
    uint8_t bytes[FP12_BYTES];
    ZK_TRY(zk_read(call, from, bytes, sizeof bytes));
    ZK_CHECK(fp12_from_bytes(out, bytes), "coordinate-range");
    ZK_CHECK(!fp12_is_one(out), "not-identity");
    ZK_CHECK(gt_is_member(out), "target-group");
    return ZK_OK;
}
