/* Montgomery's product on whole words, a row at a time. Operands and results are below m. */
#include "bigint/row.h"

static void split_into_digits(residue *out, const big *a, size_t digits) {
    *out = (residue){0};
    memcpy(out->digit, a->word, digits * sizeof(mont_digit));
}

static void prepare_constants(modulus *m) {
    memcpy(m->constants.value, m->value.word, sizeof m->constants.value);
    m->constants.inverse = negated_digit_inverse(m->value.word[0]);
}

/* Each row clears a word of the low half, and leaves its carry there to be added to the high half. */
static void reduce_product(residue *out, uint32_t *product, const modulus *m) {
    const mont_digit *value = m->constants.value;
    size_t digits = m->digits;
    for (size_t i = 0; i < digits; i++) {
        product[i] = add_row(product + i, value, product[i] * m->constants.inverse, digits);
    }
    uint32_t overflows = zk_mask(nat_add(out->digit, product, product + digits, digits));
    nat_sub_if(overflows | ~zk_mask(nat_less(out->digit, value, digits)), out->digit, value, digits);
}

ZK_NOINLINE void residue_mul(residue *out, const residue *a, const residue *b, const modulus *m) {
    uint32_t product[2 * MONT_MAX_DIGITS];
    size_t digits = m->digits;
    memset(product, 0, digits * sizeof *product);
    for (size_t i = 0; i < digits; i++) product[digits + i] = add_row(product + i, a->digit, b->digit[i], digits);
    reduce_product(out, product, m);
}

/* The products of different words count twice, and the squares of the words once. */
ZK_NOINLINE void residue_square(residue *out, const residue *a, const modulus *m) {
    uint32_t product[2 * MONT_MAX_DIGITS];
    uint32_t squares[2 * MONT_MAX_DIGITS];
    size_t digits = m->digits;
    memset(product, 0, digits * sizeof *product);
    for (size_t i = 0; i < digits; i++) {
        const mont_digit *word = &a->digit[i];
        uint64_t square = (uint64_t)*word * *word;
        squares[2 * i] = (uint32_t)square;
        squares[2 * i + 1] = (uint32_t)(square >> 32);
        product[digits + i] = add_row(product + 2 * i + 1, word + 1, *word, digits - 1 - i);
    }
    nat_add(product, product, product, 2 * digits);
    nat_add(product, product, squares, 2 * digits);
    reduce_product(out, product, m);
}
