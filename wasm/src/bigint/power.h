/* Products of powers that share their squarings. Secret exponents take fixed windows, and read every entry of a table.
 * Public ones take sliding windows, whose time and addresses depend on the exponents but not on the bases. */
#pragma once

#include "bigint/montgomery.h"

enum { POWER_MAX_TERMS = 6 };

typedef enum { PUBLIC_EXPONENTS, SECRET_EXPONENTS } exponent_kind;

/* An exponent is cut into chunks of `spacing` bits, and each chunk has a base of its own. So a power takes
 * `spacing` squarings, and a product for every window + 1 bits, or every `window` secret ones. */
typedef struct {
    size_t chunks;
    size_t spacing;
    unsigned window; /* at most 8 */
    exponent_kind kind;
} power_shape;

/* For each chunk c, the powers of base^(2^(c spacing)) below 2^window. Public exponents need only the odd ones. */
typedef struct {
    power_shape shape;
    const residue *entries;
} power_table;

typedef struct {
    const big *base; /* NULL if there is a table */
    const power_table *table;
    const big *exponent;
} power_term;

/* The exponent is below 2^bits. */
typedef struct {
    power_term power;
    size_t bits;
} secret_term;

ZK_INLINE size_t power_entries_per_chunk(power_shape shape) {
    return (size_t)1 << (shape.kind == SECRET_EXPONENTS ? shape.window : shape.window - 1);
}

ZK_INLINE size_t power_entry_count(power_shape shape) {
    return shape.chunks * power_entries_per_chunk(shape);
}

/* The shape of at most `most_entries` entries that takes the fewest products, its own included, for `uses`
 * exponents of `bits` bits. */
power_shape power_shape_for(exponent_kind kind, size_t bits, size_t uses, size_t most_entries);

/* `storage` has power_entry_count(shape) entries, and outlives the table. */
void power_table_build(power_table *table, residue *storage, power_shape shape, const big *base, const modulus *m);

ZK_INLINE power_term power_of(const big *base, const big *exponent) {
    return (power_term){base, NULL, exponent};
}

/* The exponent has at most chunks * spacing bits. */
ZK_INLINE power_term tabled_power(const power_table *table, const big *exponent) {
    return (power_term){NULL, table, exponent};
}

ZK_INLINE secret_term secret_power(const big *base, const big *exponent, size_t bits) {
    return (secret_term){power_of(base, exponent), bits};
}

ZK_INLINE secret_term secret_tabled_power(const power_table *table, const big *exponent, size_t bits) {
    return (secret_term){tabled_power(table, exponent), bits};
}

/* `out` may be a base or an exponent. A table must be of the matching kind. */
void power_product(big *out, const modulus *m, const secret_term *terms, size_t count);
void power_product_vartime(big *out, const modulus *m, const power_term *terms, size_t count);

#define POWER_PRODUCT(out, m, ...) \
    power_product(out, m, (secret_term[]){__VA_ARGS__}, ZK_COUNT(((secret_term[]){__VA_ARGS__})))

#define POWER_PRODUCT_VARTIME(out, m, ...) \
    power_product_vartime(out, m, (power_term[]){__VA_ARGS__}, ZK_COUNT(((power_term[]){__VA_ARGS__})))
