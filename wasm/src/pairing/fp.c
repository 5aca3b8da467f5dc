#include "pairing/fp.h"

#include "base/tally.h"
#include "bigint/natural.h"

static const fp FP_R_SQUARED = {CURVE_R_SQUARED};
static const uint32_t FP_P_WORDS[CURVE_WORDS] = CURVE_P_WORDS;

/* Theorem 11.2 of Bernstein and Yang (2019) says that this many division steps end an inversion. */
enum { INVERSION_STEPS = (49 * 8 * CURVE_BYTES + 57) / 17 };

/* A kernel defines the arithmetic of fp.h up to fp_inv, make_canonical and fp_from_words. */
#include "pairing/fp_kernel.inc"

/* Raises to (p + 1) / 4, or to (p - 5) / 8 if p = 5 mod 8, with a sliding window of four bits. */
static void raise_to_root_exponent(fp *out, const fp *a) {
    static const uint32_t EXPONENT[CURVE_WORDS] = CURVE_ROOT_EXPONENT;
    fp odd_powers[8] = {*a};
    fp power;
    fp_sqr(&power, a);
    for (size_t i = 1; i < ZK_COUNT(odd_powers); i++) fp_mul(&odd_powers[i], &odd_powers[i - 1], &power);

    power = FP_ONE;
    for (size_t left = nat_bit_length(EXPONENT, CURVE_WORDS); left > 0;) {
        unsigned width = left < 4 ? (unsigned)left : 4;
        uint32_t window = nat_bits(EXPONENT, CURVE_WORDS, left - width, width);
        if (window >> (width - 1) == 0) {
            window = 0;
            width = 1;
        }
        for (; window != 0 && window % 2 == 0; width--) window /= 2;
        for (unsigned i = 0; i < width; i++) fp_sqr(&power, &power);
        if (window != 0) fp_mul(&power, &power, &odd_powers[window / 2]);
        left -= width;
    }
    *out = power;
}

bool fp_sqrt(fp *out, const fp *a) {
    fp root;
    fp t;
    if (CURVE_P_MOD_8 == 5) {
        /* Atkin: with t = (2a)^((p - 5) / 8), the root is a t (2 a t^2 - 1). */
        fp twice;
        fp_add(&twice, a, a);
        raise_to_root_exponent(&t, &twice);
        fp_mul(&root, a, &t);
        fp_sqr(&t, &t);
        fp_mul(&t, &t, &twice);
        fp_sub(&t, &t, &FP_ONE);
        fp_mul(&root, &root, &t);
    } else {
        raise_to_root_exponent(&root, a);
    }
    fp_sqr(&t, &root);
    bool is_square = fp_equal(&t, a);
    *out = root;
    return is_square;
}

bool fp_from_bytes(fp *out, const uint8_t in[CURVE_BYTES]) {
    uint32_t words[CURVE_WORDS];
    nat_from_bytes(words, CURVE_WORDS, in, CURVE_BYTES);
    fp_from_words(out, words);
    return nat_less(words, FP_P_WORDS, CURVE_WORDS);
}

void fp_from_long_bytes(fp *out, const uint8_t *in, size_t len) {
    uint32_t words[2 * CURVE_WORDS];
    nat_from_bytes(words, ZK_COUNT(words), in, len);
    nat_mod(words, words, ZK_COUNT(words), FP_P_WORDS, CURVE_WORDS);
    fp_from_words(out, words);
}

static void leave_montgomery_form(fp *out, const fp *a) {
    static const fp INTEGER_ONE = {{1}};
    fp_mul(out, a, &INTEGER_ONE);
    make_canonical(out, out);
}

void fp_to_bytes(uint8_t out[CURVE_BYTES], const fp *a) {
    fp plain;
    leave_montgomery_form(&plain, a);
    uint64_t pending = 0;
    unsigned pending_bits = 0;
    for (size_t i = 0, next_limb = 0; i < CURVE_BYTES; i++) {
        if (pending_bits < 8) {
            pending |= (uint64_t)plain.limb[next_limb++] << pending_bits;
            pending_bits += FP_LIMB_BITS;
        }
        out[CURVE_BYTES - 1 - i] = (uint8_t)pending;
        pending >>= 8;
        pending_bits -= 8;
    }
}

bool fp_is_odd(const fp *a) {
    fp plain;
    leave_montgomery_form(&plain, a);
    return plain.limb[0] & 1;
}
