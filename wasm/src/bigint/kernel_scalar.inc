/* Montgomery's product on 28-bit digits, four rows a pass. A column gathers at most 2 * 112 products below
 * 2^56, so no carry is needed until the column is finished. Operands and results are below 2m. */

static void split_into_digits(residue *out, const big *a, size_t digits) {
    *out = (residue){0};
    for (size_t i = 0; i < digits; i++) out->digit[i] = big_bits(a, i * MONT_DIGIT_BITS, MONT_DIGIT_BITS);
}

static void prepare_constants(modulus *m) {
    residue value;
    split_into_digits(&value, &m->value, m->digits);
    memcpy(m->constants.value, value.digit, sizeof value.digit);
    m->constants.inverse = negated_digit_inverse(m->value.word[0]);
}

/* Adds factor[0..3] times the `count` digits of b to count + 3 columns. */
ZK_INLINE void add_four_rows(uint64_t *column, const mont_digit factor[MONT_BLOCK], const mont_digit *b, size_t count) {
    const uint64_t f[MONT_BLOCK] = {factor[0], factor[1], factor[2], factor[3]};
    uint64_t next = 0;
    uint64_t second = 0;
    uint64_t third = 0;
    for (size_t j = 0; j < count; j++) {
        uint64_t digit = b[j];
        column[j] += next + f[0] * digit;
        next = second + f[1] * digit;
        second = third + f[2] * digit;
        third = f[3] * digit;
    }
    column[count] += next;
    column[count + 1] += second;
    column[count + 2] += third;
}

/* Adds the multiple of m that clears the low half of the columns, and carries through the high half. */
static void reduce_columns(residue *out, uint64_t *column, const modulus *m) {
    const mont_digit *value = m->constants.value;
    uint64_t carry = 0;
    for (size_t i = 0; i < m->digits; i += MONT_BLOCK) {
        mont_digit q[MONT_BLOCK];
        ZK_UNROLL
        for (size_t k = 0; k < MONT_BLOCK; k++) {
            uint64_t sum = carry + column[i + k];
            for (size_t row = 0; row < k; row++) sum += (uint64_t)q[row] * value[k - row];
            q[k] = (uint32_t)sum * m->constants.inverse & MONT_DIGIT_MASK;
            carry = (sum + (uint64_t)q[k] * value[0]) >> MONT_DIGIT_BITS;
        }
        add_four_rows(column + i, q, value, m->digits);
    }
    for (size_t i = 0; i < m->digits; i++) {
        carry += column[m->digits + i];
        out->digit[i] = (uint32_t)carry & MONT_DIGIT_MASK;
        carry >>= MONT_DIGIT_BITS;
    }
}

ZK_NOINLINE void residue_mul(residue *out, const residue *a, const residue *b, const modulus *m) {
    ZK_TALLY_VARIANT(residue_products, m->digits);
    uint64_t column[2 * MONT_MAX_DIGITS];
    memset(column, 0, 2 * m->digits * sizeof *column);
    for (size_t i = 0; i < m->digits; i += MONT_BLOCK) add_four_rows(column + i, a->digit + i, b->digit, m->digits);
    reduce_columns(out, column, m);
}

/* Each block meets itself once, and the blocks above it twice. */
ZK_NOINLINE void residue_square(residue *out, const residue *a, const modulus *m) {
    ZK_TALLY_VARIANT(residue_squares, m->digits);
    uint64_t column[2 * MONT_MAX_DIGITS];
    memset(column, 0, 2 * m->digits * sizeof *column);
    for (size_t i = 0; i < m->digits; i += MONT_BLOCK) {
        const mont_digit *block = a->digit + i;
        const mont_digit twice[MONT_BLOCK] = {2 * block[0], 2 * block[1], 2 * block[2], 2 * block[3]};
        add_four_rows(column + 2 * i, block, block, MONT_BLOCK);
        add_four_rows(column + 2 * i + MONT_BLOCK, twice, block + MONT_BLOCK, m->digits - i - MONT_BLOCK);
    }
    reduce_columns(out, column, m);
}
