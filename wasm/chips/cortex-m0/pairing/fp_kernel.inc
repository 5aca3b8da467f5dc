/* What the field needs beside the sums and products of fp.S. */
#include "bigint/row.h"

static void add_or_subtract(fp *sum, const fp *a, int sign) {
    if (sign > 0) fp_add(sum, sum, a);
    if (sign < 0) fp_sub(sum, sum, a);
}

/* Doubles and adds along the bits of both constants. The first term is copied, unless it is negative. */
void fp_combine(fp *out, const fp *a, int ka, const fp *b, int kb) {
    unsigned bits_a = (unsigned)__builtin_abs(ka);
    unsigned bits_b = (unsigned)__builtin_abs(kb);
    unsigned bit = 1;
    while (2 * bit <= (bits_a | bits_b)) bit *= 2;
    bool starts_with_a = ka > 0 && (bits_a & bit) != 0;
    fp sum = starts_with_a ? *a : FP_ZERO;
    if (starts_with_a) bits_a -= bit;
    for (;; bit /= 2) {
        if (bits_a & bit) add_or_subtract(&sum, a, ka);
        if (bits_b & bit) add_or_subtract(&sum, b, kb);
        if (bit == 1) break;
        fp_add(&sum, &sum, &sum);
    }
    *out = sum;
}

void fp_neg(fp *out, const fp *a) {
    fp_sub(out, &FP_ZERO, a);
}

void fp_negate_if(uint32_t mask, fp *a) {
    fp negated;
    fp_neg(&negated, a);
    zk_copy_if(mask, a, &negated, sizeof negated);
}

bool fp_equal(const fp *a, const fp *b) {
    uint32_t difference = 0;
    for (unsigned i = 0; i < FP_LIMBS; i++) difference |= a->limb[i] ^ b->limb[i];
    return difference == 0;
}

bool fp_is_zero(const fp *a) {
    return fp_equal(a, &FP_ZERO);
}

static void make_canonical(fp *out, const fp *a) {
    *out = *a;
}

static void fp_from_words(fp *out, const uint32_t words[CURVE_WORDS]) {
    memcpy(out->limb, words, sizeof out->limb);
    fp_mul(out, out, &FP_R_SQUARED);
}

/* Inversion by the division steps of Bernstein and Yang (2019), as in the kernel of wasm/src, but 30 at a time. Its
 * numbers are in two's complement, with room for a hundred times p times 2^30. */
enum { STEPS_A_PASS = 30, SIGNED_WORDS = FP_LIMBS + 2 };

typedef struct {
    uint32_t word[SIGNED_WORDS];
} signed_number;

/* 2^30 (f', g') = (u f + v g, q f + r g). */
typedef struct {
    uint32_t u, v, q, r;
} transition;

static transition find_transition(uint32_t *delta, uint32_t f, uint32_t g) {
    transition t = {1, 0, 0, 1};
    for (unsigned step = 0; step < STEPS_A_PASS; step++) {
        uint32_t is_odd = zk_mask(g & 1);
        uint32_t swaps = is_odd & zk_mask((0 - *delta) >> 31);
        g += ((f ^ swaps) - swaps) & is_odd;
        t.q += ((t.u ^ swaps) - swaps) & is_odd;
        t.r += ((t.v ^ swaps) - swaps) & is_odd;
        f += g & swaps;
        t.u = 2 * (t.u + (t.q & swaps));
        t.v = 2 * (t.v + (t.r & swaps));
        g >>= 1;
        *delta = (*delta ^ swaps) - swaps + 1;
    }
    return t;
}

/* A negative factor is 2^32 too large as a word. */
static void add_signed_multiple(signed_number *sum, const signed_number *a, uint32_t factor) {
    add_row(sum->word, a->word, factor, SIGNED_WORDS);
    nat_sub_if(zk_mask(factor >> 31), sum->word + 1, a->word, SIGNED_WORDS - 1);
}

static const signed_number SIGNED_P = {CURVE_P_WORDS};

/* out = (ka a + kb b) / 2^30, modulo p or exactly. */
static void transition_row(signed_number *out, const signed_number pair[2], uint32_t ka, uint32_t kb, bool modulo_p) {
    signed_number sum = {{0}};
    add_signed_multiple(&sum, &pair[0], ka);
    add_signed_multiple(&sum, &pair[1], kb);
    uint32_t multiple = sum.word[0] * CURVE_MINUS_P_INVERSE_WORD % (UINT32_C(1) << STEPS_A_PASS);
    if (modulo_p) add_row(sum.word, SIGNED_P.word, multiple, SIGNED_WORDS);
    for (unsigned i = 0; i + 1 < SIGNED_WORDS; i++) {
        out->word[i] = sum.word[i] >> STEPS_A_PASS | sum.word[i + 1] << (32 - STEPS_A_PASS);
    }
    out->word[SIGNED_WORDS - 1] = (uint32_t)((int32_t)sum.word[SIGNED_WORDS - 1] >> STEPS_A_PASS);
}

static void apply_transition(signed_number pair[2], const transition *t, bool modulo_p) {
    signed_number first;
    transition_row(&first, pair, t->u, t->v, modulo_p);
    transition_row(&pair[1], pair, t->q, t->r, modulo_p);
    pair[0] = first;
}

/* Keeps f R^2 = d a and g R^2 = e a modulo p, and ends with f = 1 or -1. The size of d grows by at most 1 a pass. */
void fp_inv(fp *out, const fp *a) {
    enum { PASSES = (INVERSION_STEPS + STEPS_A_PASS - 1) / STEPS_A_PASS };
    signed_number f_and_g[2] = {SIGNED_P};
    signed_number d_and_e[2] = {{{0}}, {CURVE_R_SQUARED}};
    uint32_t delta = 1;
    memcpy(f_and_g[1].word, a->limb, sizeof a->limb);
    for (unsigned pass = 0; pass < PASSES; pass++) {
        transition t = find_transition(&delta, f_and_g[0].word[0], f_and_g[1].word[0]);
        apply_transition(f_and_g, &t, false);
        apply_transition(d_and_e, &t, true);
    }
    add_row(d_and_e[0].word, SIGNED_P.word, PASSES + 1, SIGNED_WORDS);
    nat_mod(out->limb, d_and_e[0].word, SIGNED_WORDS, FP_P_WORDS, FP_LIMBS);
    fp_negate_if(zk_mask(f_and_g[0].word[SIGNED_WORDS - 1] >> 31), out);
}
