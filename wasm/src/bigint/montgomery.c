#include "bigint/montgomery.h"

#include "base/tally.h"

#define MONT_DIGIT_MASK (UINT32_MAX >> (32 - MONT_DIGIT_BITS))

/* -1/odd modulo one digit. Each of Newton's steps doubles the 3 bits that are right at the start. */
static uint32_t negated_digit_inverse(uint32_t odd) {
    uint32_t inverse = odd;
    for (unsigned step = 0; step < 4; step++) inverse *= 2 - odd * inverse;
    return (0 - inverse) & MONT_DIGIT_MASK;
}

/* A variant is the number of digits. */
ZK_OPERATION(residue_products, "Montgomery product") {
    modulus m = {.digits = variant};
    residue a = {{0}};
    while (times-- > 0) residue_mul(&a, &a, &m.r_squared, &m);
}

ZK_OPERATION(residue_squares, "Montgomery square") {
    modulus m = {.digits = variant};
    residue a = {{0}};
    while (times-- > 0) residue_square(&a, &a, &m);
}

/* Each kernel defines split_into_digits, prepare_constants, residue_mul and residue_square. */
#if ZK_SIMD
#include "bigint/kernel_simd.inc"
#else
#include "bigint/kernel_scalar.inc"
#endif

void modulus_init(modulus *m, const big *value) {
    size_t bits = big_public_length(value);
    ZK_ASSERT(big_is_odd(value) && bits > 1 && bits <= MODULUS_MAX_BITS);
    m->value = *value;
    m->digits = MONT_DIGITS_FOR(bits);
    prepare_constants(m);

    big power = BIG_ONE;
    for (size_t left = 2 * m->digits * MONT_DIGIT_BITS; left > 0;) {
        size_t shift = zk_min(left, BIG_BITS - MODULUS_MAX_BITS);
        big_shift_left(&power, &power, shift);
        big_mod(&power, &power, value);
        left -= shift;
    }
    split_into_digits(&m->r_squared, &power, m->digits);
}

void residue_from_big(residue *out, const big *a, const modulus *m) {
    big reduced;
    big_mod(&reduced, a, &m->value);
    split_into_digits(out, &reduced, m->digits);
    residue_mul(out, out, &m->r_squared, m);
}

/* Carries through digits of either sign, and writes the sum in two's complement. Returns whether it is negative. */
static bool join_digits(big *out, const residue *a, size_t digits) {
    int64_t pending = 0;
    unsigned pending_bits = 0;
    size_t next = 0;
    for (size_t i = 0; i < BIG_WORDS; i++) {
        for (; pending_bits < 32 && next < digits; pending_bits += MONT_DIGIT_BITS) {
            pending += a->digit[next++] * (INT64_C(1) << pending_bits);
        }
        out->word[i] = (uint32_t)pending;
        pending >>= 32;
        pending_bits -= 32; /* it may wrap, once no digit is left */
    }
    return pending < 0;
}

void residue_to_big(big *out, const residue *a, const modulus *m) {
    static const residue PLAIN_ONE = {{1}};
    residue plain;
    residue_mul(&plain, a, &PLAIN_ONE, m); /* above -m, and at most m */
    nat_add_if(zk_mask(join_digits(out, &plain, m->digits)), out->word, m->value.word, BIG_WORDS);
    nat_sub_if(~zk_mask(big_less(out, &m->value)), out->word, m->value.word, BIG_WORDS);
}
