#include "bigint/power.h"

enum { WIDEST_WINDOW = 8, UNTABLED_ENTRIES = 32 };

/* An exponent as odd digits: the one at `position` is worth digit * 2^position. */
typedef struct {
    power_table table;
    size_t bits;
    uint8_t digit[BIG_BITS];
} recoded_term;

power_shape power_shape_for(size_t bits, size_t uses, size_t most_entries) {
    power_shape best = {1, bits, 1};
    size_t least = SIZE_MAX;
    for (unsigned window = 1; window <= WIDEST_WINDOW; window++) {
        for (size_t chunks = 1; chunks <= bits && chunks << (window - 1) <= most_entries; chunks *= 2) {
            power_shape shape = {chunks, (bits + chunks - 1) / chunks, window};
            size_t to_build = (chunks - 1) * shape.spacing + power_entry_count(shape);
            size_t products = to_build + uses * (shape.spacing + bits / (window + 1));
            if (products >= least) continue;
            least = products;
            best = shape;
        }
    }
    return best;
}

void power_table_build(power_table *table, residue *storage, power_shape shape, const big *base, const modulus *m) {
    size_t per_chunk = (size_t)1 << (shape.window - 1);
    residue power;
    residue_from_big(&power, base, m);
    for (size_t chunk = 0; chunk < shape.chunks; chunk++) {
        residue *odd = storage + chunk * per_chunk;
        for (size_t bit = 1; chunk > 0 && bit < shape.spacing; bit++) residue_square(&power, &power, m);
        odd[0] = power;
        if (per_chunk > 1 || chunk + 1 < shape.chunks) residue_square(&power, &power, m);
        for (size_t i = 1; i < per_chunk; i++) residue_mul(&odd[i], &odd[i - 1], &power, m);
    }
    *table = (power_table){shape, storage};
}

/* A window may reach into the next chunk: only where it starts matters. */
static void recode_exponent(recoded_term *term, const big *exponent) {
    unsigned window = term->table.shape.window;
    memset(term->digit, 0, term->bits);
    for (size_t position = 0; position < term->bits;) {
        uint32_t digit = big_bits(exponent, position, window);
        if (digit % 2 == 1) {
            term->digit[position] = (uint8_t)digit;
            position += window;
        } else {
            position += digit == 0 ? window : (unsigned)__builtin_ctz(digit);
        }
    }
}

/* The product so far, which needs no arithmetic while it is 1. */
typedef struct {
    residue value;
    bool started;
} running_product;

static void multiply_row(running_product *product, const recoded_term *term, size_t row, const modulus *m) {
    power_shape shape = term->table.shape;
    if (row >= shape.spacing) return;
    const residue *odd = term->table.entries;
    for (size_t position = row; position < term->bits; position += shape.spacing) {
        unsigned digit = term->digit[position];
        if (digit != 0 && product->started) {
            residue_mul(&product->value, &product->value, &odd[digit / 2], m);
        } else if (digit != 0) {
            *product = (running_product){odd[digit / 2], true};
        }
        odd += (size_t)1 << (shape.window - 1);
    }
}

void power_product_vartime(big *out, const modulus *m, const power_term *terms, size_t count) {
    residue storage[POWER_MAX_TERMS][UNTABLED_ENTRIES];
    recoded_term recoded[POWER_MAX_TERMS];
    size_t rows = 0;
    ZK_ASSERT(count <= POWER_MAX_TERMS);
    for (size_t i = 0; i < count; i++) {
        recoded_term *term = &recoded[i];
        term->bits = big_bit_length(terms[i].exponent);
        if (terms[i].table != NULL) {
            term->table = *terms[i].table;
        } else {
            power_shape shape = power_shape_for(term->bits, 1, UNTABLED_ENTRIES);
            power_table_build(&term->table, storage[i], shape, terms[i].base, m);
        }
        ZK_ASSERT(term->bits <= term->table.shape.chunks * term->table.shape.spacing);
        recode_exponent(term, terms[i].exponent);
        size_t own_rows = zk_min(term->bits, term->table.shape.spacing);
        if (own_rows > rows) rows = own_rows;
    }

    running_product product = {.started = false};
    while (rows-- > 0) {
        if (product.started) residue_square(&product.value, &product.value, m);
        for (size_t i = 0; i < count; i++) multiply_row(&product, &recoded[i], rows, m);
    }
    *out = BIG_ONE;
    if (product.started) residue_to_big(out, &product.value, m);
    for (size_t i = 0; i < count; i++) zk_wipe(recoded[i].digit, recoded[i].bits);
    zk_wipe(&product, sizeof product);
}
