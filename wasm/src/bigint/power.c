#include "bigint/power.h"

enum { WIDEST_WINDOW = 8, UNTABLED_ENTRIES = 32, ENTRIES_SCANNED_PER_PRODUCT = 256 };

/* An exponent as odd digits: the one at `position` is worth digit * 2^position. */
typedef struct {
    power_table table;
    size_t bits;
    uint8_t digit[BIG_BITS];
} recoded_term;

/* The products that one exponent takes beside its squarings. */
static size_t products_for(power_shape shape, size_t bits) {
    if (shape.kind == PUBLIC_EXPONENTS) return bits / (shape.window + 1);
    size_t windows = shape.chunks * ((shape.spacing + shape.window - 1) / shape.window);
    return windows + windows * power_entries_per_chunk(shape) / ENTRIES_SCANNED_PER_PRODUCT;
}

power_shape power_shape_for(exponent_kind kind, size_t bits, size_t uses, size_t most_entries) {
    power_shape best = {1, bits, 1, kind};
    size_t least = SIZE_MAX;
    for (unsigned window = 1; window <= WIDEST_WINDOW; window++) {
        for (size_t chunks = 1; chunks <= bits; chunks *= 2) {
            power_shape shape = {chunks, (bits + chunks - 1) / chunks, window, kind};
            if (power_entry_count(shape) > most_entries) break;
            size_t to_build = (chunks - 1) * shape.spacing + power_entry_count(shape);
            size_t products = to_build + uses * (shape.spacing + products_for(shape, bits));
            if (products >= least) continue;
            least = products;
            best = shape;
        }
    }
    return best;
}

/* Each entry is the one before times `power`, which starts as the chunk's base. It is squared once if only the odd
 * powers are wanted. */
void power_table_build(power_table *table, residue *storage, power_shape shape, const big *base, const modulus *m) {
    size_t per_chunk = power_entries_per_chunk(shape);
    size_t first = shape.kind == SECRET_EXPONENTS; /* the entry of the base itself */
    residue power;
    residue_from_big(&power, base, m);
    if (first == 1) residue_from_big(storage, &BIG_ONE, m);
    for (size_t chunk = 0; chunk < shape.chunks; chunk++) {
        residue *entries = storage + chunk * per_chunk;
        for (size_t bit = 1 - first; chunk > 0 && bit < shape.spacing; bit++) residue_square(&power, &power, m);
        if (first == 1) entries[0] = storage[0];
        entries[first] = power;
        if (first == 0 && (per_chunk > 1 || chunk + 1 < shape.chunks)) residue_square(&power, &power, m);
        for (size_t i = first + 1; i < per_chunk; i++) residue_mul(&entries[i], &entries[i - 1], &power, m);
    }
    *table = (power_table){shape, storage};
    zk_wipe(&power, sizeof power);
}

/* The term's own table, or else a small one that is built in `storage`. */
static power_table table_of(power_term term, exponent_kind kind, size_t bits, residue *storage, const modulus *m) {
    power_table table;
    if (term.table != NULL) {
        table = *term.table;
    } else {
        power_table_build(&table, storage, power_shape_for(kind, bits, 1, UNTABLED_ENTRIES), term.base, m);
    }
    ZK_ASSERT(table.shape.kind == kind && bits <= table.shape.chunks * table.shape.spacing);
    return table;
}

/* The product so far, which needs no arithmetic while it is 1. */
typedef struct {
    residue value;
    bool started;
} running_product;

ZK_INLINE void multiply_in(running_product *product, const residue *factor, const modulus *m) {
    if (product->started) {
        residue_mul(&product->value, &product->value, factor, m);
    } else {
        *product = (running_product){*factor, true};
    }
}

static void finish_product(big *out, running_product *product, const modulus *m) {
    *out = BIG_ONE;
    if (product->started) residue_to_big(out, &product->value, m);
    zk_wipe(product, sizeof *product);
}

/* Reads all `count` entries, an even number. */
static void scan_entries(residue *out, const residue *entries, size_t count, uint32_t wanted, const modulus *m) {
    enum { STRIDE = sizeof(residue) / sizeof(zk_words) };
    typedef zk_words unaligned_words __attribute__((aligned(1), may_alias));
    size_t used = m->digits * sizeof(mont_digit) / sizeof(zk_words);
    unaligned_words *sum = (unaligned_words *)out;
    *out = (residue){0};
    for (uint32_t i = 0; i < count; i += 2) {
        const unaligned_words *pair = (const unaligned_words *)&entries[i];
        uint64_t takes_first = zk_widen_mask(zk_mask_if_equal(i, wanted));
        uint64_t takes_second = zk_widen_mask(zk_mask_if_equal(i + 1, wanted));
        for (size_t at = 0; at < used; at++) sum[at] |= (pair[at] & takes_first) | (pair[STRIDE + at] & takes_second);
    }
}

/* Multiplies by each chunk's window that starts at `row`, if one does. */
static void multiply_secret_row(running_product *product, residue *scratch, power_table table, secret_term term,
                                size_t row, const modulus *m) {
    power_shape shape = table.shape;
    if (row >= shape.spacing || row % shape.window != 0) return;
    unsigned width = (unsigned)zk_min(shape.window, shape.spacing - row);
    size_t per_chunk = power_entries_per_chunk(shape);
    for (size_t position = row; position < term.bits; position += shape.spacing, table.entries += per_chunk) {
        scan_entries(scratch, table.entries, per_chunk, big_bits(term.power.exponent, position, width), m);
        multiply_in(product, scratch, m);
    }
}

void power_product(big *out, const modulus *m, const secret_term *terms, size_t count) {
    residue storage[POWER_MAX_TERMS][UNTABLED_ENTRIES];
    power_table tables[POWER_MAX_TERMS];
    size_t rows = 0;
    ZK_ASSERT(count <= POWER_MAX_TERMS);
    for (size_t i = 0; i < count; i++) {
        ZK_ASSERT(big_bit_length(terms[i].power.exponent) <= terms[i].bits);
        tables[i] = table_of(terms[i].power, SECRET_EXPONENTS, terms[i].bits, storage[i], m);
        size_t own_rows = zk_min(terms[i].bits, tables[i].shape.spacing);
        if (own_rows > rows) rows = own_rows;
    }

    running_product product = {.started = false};
    residue factor;
    while (rows-- > 0) {
        if (product.started) residue_square(&product.value, &product.value, m);
        for (size_t i = 0; i < count; i++) multiply_secret_row(&product, &factor, tables[i], terms[i], rows, m);
    }
    finish_product(out, &product, m);
    zk_wipe(&factor, sizeof factor);
    zk_wipe(storage, count * sizeof *storage); /* powers modulo a secret prime give it away */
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

static void multiply_row(running_product *product, const recoded_term *term, size_t row, const modulus *m) {
    power_shape shape = term->table.shape;
    if (row >= shape.spacing) return;
    const residue *odd = term->table.entries;
    for (size_t position = row; position < term->bits; position += shape.spacing) {
        unsigned digit = term->digit[position];
        if (digit != 0) multiply_in(product, &odd[digit / 2], m);
        odd += power_entries_per_chunk(shape);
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
        term->table = table_of(terms[i], PUBLIC_EXPONENTS, term->bits, storage[i], m);
        recode_exponent(term, terms[i].exponent);
        size_t own_rows = zk_min(term->bits, term->table.shape.spacing);
        if (own_rows > rows) rows = own_rows;
    }

    running_product product = {.started = false};
    while (rows-- > 0) {
        if (product.started) residue_square(&product.value, &product.value, m);
        for (size_t i = 0; i < count; i++) multiply_row(&product, &recoded[i], rows, m);
    }
    finish_product(out, &product, m);
    for (size_t i = 0; i < count; i++)
        zk_wipe(recoded[i].digit, recoded[i].bits); /* the exponents of a test for primes are secret */
}
