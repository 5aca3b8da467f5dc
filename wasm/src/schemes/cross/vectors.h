/* Vectors modulo p and modulo z. All of it is constant time, and an output may be an operand unless it says not. */
#pragma once

#include "schemes/cross/sets.h"

/* Entries are reduced. Those past a vector's length are small, and mean nothing. */
typedef struct {
    uint32_t at[CROSS_MAX_N];
} cross_vector;

/* The rows of V or of W. Each is padded with zeros. */
enum { CROSS_MAX_ROWS = 76, CROSS_MAX_COLUMNS = 56 };
typedef struct {
    size_t rows;
    size_t columns;
    uint16_t entry[CROSS_MAX_ROWS / 2][CROSS_MAX_COLUMNS][2]; /* two rows lie side by side, for a dot product */
} cross_matrix;

/* Draws `count` values below `bound` from a block, `bits` bits at a time. */
void cross_draw(uint32_t *out, size_t count, uint32_t bound, unsigned bits, zk_bytes block);

void cross_draw_matrix(cross_matrix *matrix, size_t rows, size_t columns, cross_modulus modulus, zk_bytes block);

/* out = a + factor b. */
void cross_add_scaled(cross_vector *out, const cross_vector *a, uint32_t factor, const cross_vector *b, size_t len,
                      cross_modulus modulus);

/* out = lift(x) times v, entry by entry. `out` is not `x`. With NULL for v it is lift(x) itself. */
void cross_lift(const cross_problem *problem, const cross_matrix *W, cross_vector *out, const cross_vector *x,
                const cross_vector *v);

void cross_syndrome(const cross_problem *problem, const cross_matrix *V, cross_vector *out, const cross_vector *v);

void cross_pack(uint8_t *out, const cross_vector *v, size_t len, cross_modulus modulus);

/* False if a value is out of range, or a bit of the padding is set. The values are reduced even then. */
ZK_MUST_USE bool cross_unpack(cross_vector *out, const uint8_t *in, size_t len, cross_modulus modulus);
