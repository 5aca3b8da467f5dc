/* Products of powers, by sliding windows that share their squarings. The time taken and the memory read
 * depend on the exponents. */
#pragma once

#include "bigint/montgomery.h"

enum { POWER_MAX_TERMS = 6 };

/* An exponent is cut into chunks of `spacing` bits, and each chunk has a base of its own. So a power takes
 * `spacing` squarings, and a product for every window + 1 bits. */
typedef struct {
    size_t chunks;
    size_t spacing;
    unsigned window; /* at most 8 */
} power_shape;

/* For each chunk c, the odd powers of base^(2^(c spacing)) below 2^window. */
typedef struct {
    power_shape shape;
    const residue *entries;
} power_table;

typedef struct {
    const big *base; /* NULL if there is a table */
    const power_table *table;
    const big *exponent;
} power_term;

ZK_INLINE size_t power_entry_count(power_shape shape) {
    return shape.chunks << (shape.window - 1);
}

/* The shape of at most `most_entries` entries that takes the fewest products, its own included, for `uses`
 * exponents of `bits` bits. */
power_shape power_shape_for(size_t bits, size_t uses, size_t most_entries);

/* `storage` has power_entry_count(shape) entries, and outlives the table. */
void power_table_build(power_table *table, residue *storage, power_shape shape, const big *base, const modulus *m);

ZK_INLINE power_term power_of(const big *base, const big *exponent) {
    return (power_term){base, NULL, exponent};
}

/* The exponent has at most chunks * spacing bits. */
ZK_INLINE power_term tabled_power(const power_table *table, const big *exponent) {
    return (power_term){NULL, table, exponent};
}

/* `out` may be a base or an exponent. */
void power_product_vartime(big *out, const modulus *m, const power_term *terms, size_t count);

#define POWER_PRODUCT(out, m, ...) \
    power_product_vartime(out, m, (power_term[]){__VA_ARGS__}, ZK_COUNT(((power_term[]){__VA_ARGS__})))
