#include "codes/gf_matrix.h"

#include "base/memory.h"
#include "base/tally.h"

/* The product is a sum of columns, so each layout keeps a column's entries side by side. A random matrix
 * is stored by columns. A circulant block is its first row backwards and twice over, of which each column
 * is a window. A dyadic block is its first row, of which each column is a shuffle. */

enum { GF_RUN = 16 }; /* the entries of a column that one vector holds */

static size_t gf_matrix_blocks(const gf_matrix *matrix) {
    return (matrix->size + BLOCK - 1) / BLOCK;
}

bool gf_matrix_init(gf_matrix *matrix, const gf_field *field, matrix_kind kind, size_t size) {
    *matrix = (gf_matrix){.field = field, .kind = kind, .size = size};
    size_t count = gf_matrix_blocks(matrix) * gf_matrix_blocks(matrix);
    matrix->stride = kind == MATRIX_QUASI_CYCLIC ? 2 * BLOCK : BLOCK;
    if (kind == MATRIX_RANDOM) {
        count = size;
        matrix->stride = (size + GF_RUN - 1) / GF_RUN * GF_RUN;
    }
    matrix->stored_bytes = gf_stored_bytes(field, count * matrix->stride);
    matrix->elements = zk_alloc(matrix->stored_bytes);
    return matrix->elements != NULL;
}

void gf_matrix_release(gf_matrix *matrix) {
    zk_free(matrix->elements, matrix->stored_bytes);
    matrix->elements = NULL;
}

ZK_INLINE size_t gf_entry_index(const gf_matrix *matrix, matrix_kind kind, size_t row, size_t column) {
    if (kind == MATRIX_RANDOM) return column * matrix->stride + row;
    size_t block = (row / BLOCK * gf_matrix_blocks(matrix) + column / BLOCK) * matrix->stride;
    if (kind == MATRIX_QUASI_DYADIC) return block + block_position(kind, row, column);
    return block + BLOCK + row % BLOCK - column % BLOCK;
}

uint16_t gf_matrix_entry(const gf_matrix *matrix, size_t row, size_t column) {
    return gf_get(matrix->field, matrix->elements, gf_entry_index(matrix, matrix->kind, row, column));
}

/* Stores the element that comes at place `drawn` in the stream. */
static void place_element(gf_matrix *matrix, size_t drawn, uint16_t element) {
    const gf_field *field = matrix->field;
    if (matrix->kind == MATRIX_RANDOM) {
        gf_set(field, matrix->elements,
               gf_entry_index(matrix, MATRIX_RANDOM, drawn / matrix->size, drawn % matrix->size), element);
    } else if (matrix->kind == MATRIX_QUASI_DYADIC) {
        gf_set(field, matrix->elements, drawn, element);
    } else {
        size_t index = drawn / BLOCK * matrix->stride + (BLOCK - drawn % BLOCK) % BLOCK;
        gf_set(field, matrix->elements, index, element);
        gf_set(field, matrix->elements, index + BLOCK, element);
    }
}

/* 64 elements fill whole bytes, so the stream can be taken in such pieces. */
void gf_matrix_draw(gf_matrix *matrix, zk_stream *stream) {
    size_t blocks = gf_matrix_blocks(matrix);
    size_t total = matrix->kind == MATRIX_RANDOM ? matrix->size * matrix->size : blocks * blocks * BLOCK;
    for (size_t done = 0; done < total; done += BLOCK) {
        uint8_t packed[2 * BLOCK];
        uint16_t piece[BLOCK];
        size_t count = zk_min(total - done, BLOCK);
        zk_stream_read(stream, packed, gf_packed_bytes(matrix->field, count));
        gf_unpack(matrix->field, piece, packed, count);
        for (size_t i = 0; i < count; i++) place_element(matrix, done + i, gf_get(matrix->field, piece, i));
    }
}

#if ZK_SIMD
/* Rows past the edge are computed too, from padding or from the cropped part of a block. */
ZK_INLINE void add_columns_by_sixteen(const gf_matrix *matrix, matrix_kind kind, gf_vector *sum,
                                      const uint8_t *factors) {
    const zk_u8x16 in_order = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (size_t column = 0; column < matrix->size; column++) {
        uint8_t within_run = kind == MATRIX_QUASI_DYADIC ? column % GF_RUN : 0;
        const zk_u8x16 *tables = matrix->field->by_nibble[factors[column]];
        zk_u8x16 by_low = tables[0];
        zk_u8x16 by_high = tables[1];
        for (size_t row = 0; row < matrix->size; row += GF_RUN) {
            zk_u8x16 entries =
                *(const zk_u8x16 *)&matrix->elements[gf_entry_index(matrix, kind, row, column - within_run)];
            if (kind == MATRIX_QUASI_DYADIC) entries = zk_look_up(entries, in_order ^ within_run);
            *(zk_u8x16 *)&sum->narrow[row] ^= zk_look_up(by_low, entries & 15) ^ zk_look_up(by_high, entries >> 4);
        }
    }
}
#endif

ZK_INLINE void add_columns(const gf_matrix *shared, matrix_kind kind, gf_vector *sum, const gf_vector *v) {
    const gf_matrix matrix = *shared; /* a local copy, which the stores to `sum` cannot alter */
    const gf_field *field = matrix.field;
#if ZK_SIMD
    if (!gf_is_wide(field)) {
        add_columns_by_sixteen(&matrix, kind, sum, &v->narrow[matrix.size]);
        return;
    }
#endif
    for (size_t column = 0; column < matrix.size; column++) {
        uint16_t factor = gf_get(field, v, matrix.size + column);
        if (factor == 0) continue;
        size_t exponent = field->log[factor];
        for (size_t row = 0; row < matrix.size; row++) {
            uint16_t entry = gf_get(field, matrix.elements, gf_entry_index(&matrix, kind, row, column));
            gf_set(field, sum, row, gf_get(field, sum, row) ^ gf_mul_power(field, entry, exponent));
        }
    }
}

/* A variant is the size, then five bits for the field's degree and two for the kind. */
ZK_OPERATION(gf_syndromes, "Matrix times vector") {
    gf_field field = {0};
    gf_matrix matrix = {0};
    gf_vector v = {{0}};
    gf_vector syndrome = {{0}};
    if (gf_init(&field, variant >> 2 & 31) &&
        gf_matrix_init(&matrix, &field, (matrix_kind)(variant & 3), variant >> 7)) {
        size_t elements = matrix.stored_bytes / gf_stored_bytes(&field, 1);
        for (size_t i = 0; i < elements; i++) gf_set(&field, matrix.elements, i, field.power[i % field.nonzeros]);
        for (size_t i = 0; i < 2 * matrix.size; i++) gf_set(&field, &v, i, field.power[i % field.nonzeros]);
        while (times-- > 0) {
            gf_matrix_syndrome(&matrix, &syndrome, &v);
            ZK_KEEP(&syndrome);
        }
    }
    gf_matrix_release(&matrix);
    gf_release(&field);
}

void gf_matrix_syndrome(const gf_matrix *matrix, gf_vector *out, const gf_vector *v) {
    ZK_TALLY_VARIANT(gf_syndromes, matrix->size << 7 | (size_t)matrix->field->bits << 2 | matrix->kind);
    memcpy(out, v, gf_stored_bytes(matrix->field, matrix->size));
    if (matrix->kind == MATRIX_RANDOM) {
        add_columns(matrix, MATRIX_RANDOM, out, v);
    } else if (matrix->kind == MATRIX_QUASI_CYCLIC) {
        add_columns(matrix, MATRIX_QUASI_CYCLIC, out, v);
    } else {
        add_columns(matrix, MATRIX_QUASI_DYADIC, out, v);
    }
}
