/* Montgomery's product on signed 13-bit digits, where one dot-product instruction makes eight products.
 *
 * It takes three products of whole numbers, each in blocks of 16 columns: t = a b, q = -t/m mod R, and the
 * high half of t + q m. No carry runs further than two columns, so with 240 of them digits reach 4096 + 150 in size.
 * Then |q| < 0.52 R, and operands and results lie between -m and m. */
#include "base/vector.h"

typedef int16_t mont_i16x8 __attribute__((vector_size(16), aligned(1), may_alias));
typedef int32_t mont_i32x4 __attribute__((vector_size(16), aligned(1), may_alias));

enum {
    HALF_DIGIT = 1 << (MONT_DIGIT_BITS - 1),
    BLOCK_VECTORS = MONT_BLOCK / 4,
    ROWS_PER_SUM = 112, /* 112 * 4246^2 < 2^31 */
};

/* Sixteen columns, each worth low + 2^13 high. */
typedef struct {
    mont_i32x4 low[BLOCK_VECTORS];
    mont_i32x4 high[BLOCK_VECTORS];
} column_block;

/* The last lanes hold what the columns so far pass on, in each of the two rounds of carrying. */
typedef struct {
    mont_i32x4 first;
    mont_i32x4 second;
} block_carries;

/* Lane i is a[2i] b[2i] + a[2i + 1] b[2i + 1]. */
ZK_INLINE mont_i32x4 dot_pairs(mont_i16x8 a, mont_i16x8 b) {
#if defined(__wasm_simd128__)
    return (mont_i32x4)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#elif defined(__SSE2__)
    return __builtin_ia32_pmaddwd128(a, b);
#else
    mont_i32x4 sums;
    for (unsigned i = 0; i < 4; i++) sums[i] = a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
    return sums;
#endif
}

/* Every lane fits 16 bits. */
ZK_INLINE mont_i16x8 narrow_lanes(mont_i32x4 a, mont_i32x4 b) {
#ifdef __wasm_simd128__
    return (mont_i16x8)wasm_i16x8_narrow_i32x4((v128_t)a, (v128_t)b);
#else
    return __builtin_shufflevector((mont_i16x8)a, (mont_i16x8)b, 0, 2, 4, 6, 8, 10, 12, 14);
#endif
}

ZK_INLINE mont_i16x8 load_digits(const void *from) {
    return *(const mont_i16x8 *)from;
}

ZK_INLINE mont_i16x8 repeat_two_digits(const mont_digit *from) {
    int32_t both;
    memcpy(&both, from, sizeof both);
    return (mont_i16x8)(mont_i32x4){both, both, both, both};
}

static void pair_up(digit_pairs *out, const mont_digit *digit, size_t digits) {
    const mont_i16x8 zeros = {0};
    mont_i16x8 *to = (mont_i16x8 *)out->entry;
    mont_i16x8 before = zeros;
    for (size_t v = 0; v < BLOCK_VECTORS; v++) *to++ = zeros;
    for (size_t i = 0; i < digits + MONT_BLOCK; i += 8) {
        mont_i16x8 own = i < digits ? load_digits(digit + i) : zeros;
        mont_i16x8 lower = __builtin_shufflevector(before, own, 7, 8, 9, 10, 11, 12, 13, 14);
        *to++ = __builtin_shufflevector(own, lower, 0, 8, 1, 9, 2, 10, 3, 11);
        *to++ = __builtin_shufflevector(own, lower, 4, 12, 5, 13, 6, 14, 7, 15);
        before = own;
    }
}

ZK_INLINE void add_sums(column_block *block, const mont_i32x4 sum[BLOCK_VECTORS]) {
    ZK_UNROLL
    for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        block->low[v] += sum[v] & MONT_DIGIT_MASK;
        block->high[v] += sum[v] >> MONT_DIGIT_BITS;
    }
}

/* Adds the rows [first, end) of a b to the block that starts at `column`. */
ZK_INLINE void add_rows(column_block *block, const mont_digit *a, const digit_pairs *b, size_t column, size_t first,
                        size_t end) {
    while (first < end) {
        size_t rows = zk_min(end - first, ROWS_PER_SUM);
        const int32_t *window = b->entry + (MONT_BLOCK + column - first);
        mont_i32x4 sum[BLOCK_VECTORS] = {0};
        for (const mont_digit *row = a + first; row != a + first + rows; row += 4) {
            window -= 4;
            __asm__("" : "+r"(window), "+r"(row)); /* or the compiler computes each load's address apart */
            mont_i16x8 lower = repeat_two_digits(row);
            mont_i16x8 upper = repeat_two_digits(row + 2);
            ZK_UNROLL
            for (size_t v = 0; v < BLOCK_VECTORS; v++) {
                sum[v] += dot_pairs(lower, load_digits(window + 4 * v + 4)) +
                          dot_pairs(upper, load_digits(window + 4 * v + 2));
            }
        }
        add_sums(block, sum);
        first += rows;
    }
}

/* A block of rows meets two blocks of the other operand. This says how much of each counts. */
typedef enum { UPPER_ONLY, UPPER_TWICE, UPPER_IS_ZERO } block_weights;

/* Adds one block of rows. The other operand's lower block starts at `window`. */
ZK_INLINE void add_weighted(column_block *block, const mont_digit *rows, const int32_t *window, block_weights weights) {
    const mont_i16x8 digit_offsets = {0, -1, 1, 0, 2, 1, 3, 2};
    mont_i32x4 sum[BLOCK_VECTORS] = {0};
    ZK_UNROLL
    for (int row = 0; row < MONT_BLOCK; row += 2) {
        mont_i16x8 factors = repeat_two_digits(rows + row);
        ZK_UNROLL
        for (int v = 0; v < BLOCK_VECTORS; v++) {
            int offset = 4 * v - row;
            if ((weights == UPPER_ONLY && offset <= -4) || (weights == UPPER_IS_ZERO && offset > 0)) continue;
            mont_i16x8 pairs = load_digits(window + (MONT_BLOCK + offset));
            mont_i16x8 upper = pairs & (digit_offsets >= (int16_t)-offset);
            if (weights == UPPER_ONLY) pairs = upper;
            if (weights == UPPER_TWICE) pairs += upper; /* at most 2 * 4246, and 16 rows of those stay below 2^30 */
            sum[v] += dot_pairs(factors, pairs);
        }
    }
    add_sums(block, sum);
}

/* One block of rows meets an end of b, where half of its products are zero. */
ZK_INLINE void add_product(column_block *block, const mont_digit *a, const digit_pairs *b, size_t column,
                           size_t digits) {
    if (column < digits) {
        add_rows(block, a, b, column, 0, column);
        add_weighted(block, a + column, b->entry, UPPER_ONLY);
    } else {
        add_rows(block, a, b, column, column - digits + MONT_BLOCK, digits);
        add_weighted(block, a + (column - digits), b->entry + digits, UPPER_IS_ZERO);
    }
}

/* Starts a block with the columns of a b. A square needs only the rows up to its diagonal: a block's products
 * with itself count once, those with the blocks above it twice, and those with the blocks below not at all. */
ZK_INLINE void start_block(column_block *block, const mont_digit *a, const digit_pairs *b, size_t column, size_t digits,
                           bool square) {
    *block = (column_block){0};
    if (!square) {
        add_product(block, a, b, column, digits);
        return;
    }
    size_t diagonal = column / 2 / MONT_BLOCK * MONT_BLOCK;
    add_rows(block, a, b, column, column - zk_min(column, digits), diagonal);
    ZK_UNROLL
    for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        block->low[v] += block->low[v];
        block->high[v] += block->high[v];
    }
    if (column == 2 * diagonal) {
        add_weighted(block, a + diagonal, b->entry + diagonal, UPPER_ONLY);
    } else {
        add_weighted(block, a + diagonal, b->entry + diagonal + MONT_BLOCK, UPPER_TWICE);
    }
}

ZK_INLINE void store_block(mont_digit *out, const column_block *block, block_carries *carries) {
    mont_i32x4 digit[BLOCK_VECTORS];
    ZK_UNROLL
    for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        mont_i32x4 raised = block->low[v] + __builtin_shufflevector(carries->first, block->high[v], 3, 4, 5, 6);
        raised += HALF_DIGIT;
        mont_i32x4 carry = raised >> MONT_DIGIT_BITS;
        digit[v] = (raised & MONT_DIGIT_MASK) + __builtin_shufflevector(carries->second, carry, 3, 4, 5, 6);
        *carries = (block_carries){block->high[v], carry};
    }
    *(mont_i16x8 *)out = narrow_lanes(digit[0], digit[1]) - HALF_DIGIT;
    *(mont_i16x8 *)(out + 8) = narrow_lanes(digit[2], digit[3]) - HALF_DIGIT;
}

/* The low half of t + q m is a multiple of R. This finds the multiple from its last two columns, since the
 * others add less than 2^34 / 2^39. `last` is the last low block of t. */
ZK_INLINE int32_t carry_from_low_half(const column_block *last, const mont_digit *q, const modulus *m) {
    int64_t column[2];
    ZK_UNROLL
    for (size_t back = 0; back < 2; back++) {
        mont_i32x4 sum = {0}; /* a lane gets at most 60 products of 4246^2, below 2^31 */
        for (size_t i = 0; i < m->digits; i += 8) {
            sum += dot_pairs(load_digits(q + i), load_digits(m->constants.reversed + i + back));
        }
        column[back] = (int64_t)sum[0] + sum[1] + sum[2] + sum[3] + last->low[BLOCK_VECTORS - 1][3 - back] +
                       (int64_t)last->high[BLOCK_VECTORS - 1][3 - back] * (1 << MONT_DIGIT_BITS);
    }
    return (int32_t)((column[0] + (column[1] >> MONT_DIGIT_BITS) + HALF_DIGIT) >> MONT_DIGIT_BITS);
}

ZK_INLINE void multiply_and_reduce(residue *out, const residue *a, const residue *b, const modulus *m, bool square) {
    size_t digits = m->digits;
    digit_pairs pairs;
    residue t;
    residue q;
    column_block last = {0};
    column_block block;
    block_carries carries = {0};
    pair_up(&pairs, b->digit, digits);
    for (size_t column = 0; column < digits; column += MONT_BLOCK) {
        start_block(&last, a->digit, &pairs, column, digits, square);
        store_block(t.digit + column, &last, &carries);
    }
    carries = (block_carries){0};
    for (size_t column = 0; column < digits; column += MONT_BLOCK) {
        start_block(&block, t.digit, &m->constants.inverse, column, digits, false);
        store_block(q.digit + column, &block, &carries);
    }
    /* A block of the result replaces digits of `a` that no later column reads. */
    carries = (block_carries){.first = {0, 0, 0, carry_from_low_half(&last, q.digit, m)}};
    for (size_t column = digits; column < 2 * digits; column += MONT_BLOCK) {
        start_block(&block, a->digit, &pairs, column, digits, square);
        add_product(&block, q.digit, &m->constants.value, column, digits);
        store_block(out->digit + (column - digits), &block, &carries);
    }
}

ZK_NOINLINE void residue_mul(residue *out, const residue *a, const residue *b, const modulus *m) {
    ZK_TALLY_VARIANT(residue_products, m->digits);
    multiply_and_reduce(out, a, b, m, false);
}

ZK_NOINLINE void residue_square(residue *out, const residue *a, const modulus *m) {
    ZK_TALLY_VARIANT(residue_squares, m->digits);
    multiply_and_reduce(out, a, a, m, true);
}

/* The digit in [-4096, 4096) that equals `value` modulo 2^13. */
static mont_digit centred_digit(uint32_t value) {
    return (mont_digit)((int32_t)((value + HALF_DIGIT) & MONT_DIGIT_MASK) - HALF_DIGIT);
}

static void split_into_digits(residue *out, const big *a, size_t digits) {
    uint32_t carry = 0;
    *out = (residue){0};
    for (size_t i = 0; i < digits; i++) {
        uint32_t value = big_bits(a, i * MONT_DIGIT_BITS, MONT_DIGIT_BITS) + carry;
        out->digit[i] = centred_digit(value);
        carry = value >= HALF_DIGIT;
    }
}

static void prepare_constants(modulus *m) {
    residue value;
    residue inverse = {0};
    split_into_digits(&value, &m->value, m->digits);
    uint32_t digit_inverse = negated_digit_inverse(m->value.word[0]);
    int64_t column = 1; /* of 1 + inverse * m, which each new digit clears */
    for (size_t k = 0; k < m->digits; k++) {
        for (size_t i = 0; i < k; i++) column += (int64_t)inverse.digit[i] * value.digit[k - i];
        inverse.digit[k] = centred_digit((uint32_t)column * digit_inverse);
        column = (column + (int64_t)inverse.digit[k] * value.digit[0]) >> MONT_DIGIT_BITS;
        m->constants.reversed[m->digits - 1 - k] = value.digit[k];
    }
    m->constants.reversed[m->digits] = 0;
    pair_up(&m->constants.value, value.digit, m->digits);
    pair_up(&m->constants.inverse, inverse.digit, m->digits);
}
