#include "codes/gf_matrix.h"

#include "base/memory.h"
#include "base/tally.h"
#include "codes/gf256.h"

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

/* Stores `count` elements that come from place `drawn` in the stream: a block's first row, if it has blocks. */
static void place_elements(gf_matrix *matrix, size_t drawn, const void *piece, size_t count) {
    const gf_field field = *matrix->field;
    size_t stride = matrix->stride;
    size_t size = matrix->size;
    size_t row = drawn / size;
    size_t column = drawn % size;
    void *elements = matrix->elements;
    for (size_t i = 0; matrix->kind == MATRIX_RANDOM && i < count; row++, column = 0) {
        size_t end = zk_min(count, i + size - column);
        for (size_t at = column * stride + row; i < end; i++, at += stride) {
            gf_set(&field, elements, at, gf_get(&field, piece, i));
        }
    }
    for (size_t i = 0; matrix->kind == MATRIX_QUASI_DYADIC && i < count; i++) {
        gf_set(&field, elements, drawn + i, gf_get(&field, piece, i));
    }
    for (size_t i = 0; matrix->kind == MATRIX_QUASI_CYCLIC && i < count; i++) {
        size_t at = drawn / BLOCK * stride + (BLOCK - i) % BLOCK;
        gf_set(&field, elements, at, gf_get(&field, piece, i));
        gf_set(&field, elements, at + BLOCK, gf_get(&field, piece, i));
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
        place_elements(matrix, done, piece, count);
    }
}

#if ZK_SIMD
/* The runs of a column that are summed at once: one block's, or all 72 rows of CVE's set paper-144. */
enum { GF_STRIP_RUNS = 5, GF_BLOCK_RUNS = BLOCK / GF_RUN };

/* Adds `runs` runs of every column, from `first_row`. With a constant count their sums stay in registers. Rows past
 * the edge are computed too, from padding or from the cropped part of a block. */
ZK_INLINE void add_strip(const gf_matrix *matrix, matrix_kind kind, size_t first_row, size_t runs, gf_vector *sum,
                         const uint8_t *factors) {
    const zk_u8x16 in_order = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    zk_u8x16(*by_nibble)[2] = matrix->field->by_nibble;
    zk_u8x16 sums[GF_STRIP_RUNS] = {{0}};
    for (size_t column = 0; column < matrix->size; column++) {
        uint8_t within_run = kind == MATRIX_QUASI_DYADIC ? column % GF_RUN : 0;
        zk_u8x16 by_low = by_nibble[factors[column]][0];
        zk_u8x16 by_high = by_nibble[factors[column]][1];
        size_t first = gf_entry_index(matrix, kind, first_row, column - within_run);
        ZK_UNROLL
        for (size_t run = 0; run < runs; run++) {
            size_t at = kind == MATRIX_QUASI_DYADIC ? first ^ run * GF_RUN : first + run * GF_RUN;
            zk_u8x16 entries = *(const zk_u8x16 *)&matrix->elements[at];
            if (kind == MATRIX_QUASI_DYADIC) entries = zk_look_up(entries, in_order ^ within_run);
            sums[run] ^= zk_look_up(by_low, entries & 15) ^ zk_look_up(by_high, zk_high_nibbles(entries));
        }
    }
    ZK_UNROLL
    for (size_t run = 0; run < runs; run++) *(zk_u8x16 *)&sum->narrow[first_row + run * GF_RUN] ^= sums[run];
}

ZK_INLINE void add_columns_by_sixteen(const gf_matrix *matrix, matrix_kind kind, gf_vector *sum,
                                      const uint8_t *factors) {
    size_t most_runs = kind == MATRIX_RANDOM ? GF_STRIP_RUNS : GF_BLOCK_RUNS;
    for (size_t row = 0; row < matrix->size; row += most_runs * GF_RUN) {
        size_t runs = zk_min((matrix->size - row + GF_RUN - 1) / GF_RUN, most_runs);
        ZK_UNROLL
        for (size_t constant = 1; constant <= GF_STRIP_RUNS; constant++) {
            if (runs == constant) add_strip(matrix, kind, row, constant, sum, factors);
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

static void add_columns_in_constant_time(const gf_matrix *matrix, gf_vector *sum, const gf_vector *v) {
    uint8_t gathered[GF_MAX_LENGTH / 2] = {0};
    for (size_t column = 0; column < matrix->size; column++) {
        for (size_t row = 0; matrix->kind != MATRIX_RANDOM && row < matrix->size; row++) {
            gathered[row] = matrix->elements[gf_entry_index(matrix, matrix->kind, row, column)];
        }
        const uint8_t *entries = matrix->kind == MATRIX_RANDOM ? &matrix->elements[column * matrix->stride] : gathered;
        gf256_add_scaled(sum->narrow, sum->narrow, v->narrow[matrix->size + column], entries, matrix->size);
    }
}

/* A variant is the size, then a bit for the timing, five for the field's degree and two for the kind. */
ZK_OPERATION(gf_syndromes, "Matrix times vector") {
    gf_field field = {0};
    gf_matrix matrix = {0};
    gf_vector v = {{0}};
    gf_vector syndrome = {{0}};
    if (gf_init(&field, variant >> 2 & 31, (code_timing)(variant >> 7 & 1)) &&
        gf_matrix_init(&matrix, &field, (matrix_kind)(variant & 3), variant >> 8)) {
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
    const gf_field *field = matrix->field;
    ZK_TALLY_VARIANT(gf_syndromes, matrix->size << 8 | field->timing << 7 | (size_t)field->bits << 2 | matrix->kind);
    zk_copy(out, v, gf_stored_bytes(field, matrix->size));
    if (is_constant_time(field->timing)) {
        add_columns_in_constant_time(matrix, out, v);
    } else if (matrix->kind == MATRIX_RANDOM) {
        add_columns(matrix, MATRIX_RANDOM, out, v);
    } else if (matrix->kind == MATRIX_QUASI_CYCLIC) {
        add_columns(matrix, MATRIX_QUASI_CYCLIC, out, v);
    } else {
        add_columns(matrix, MATRIX_QUASI_DYADIC, out, v);
    }
}
