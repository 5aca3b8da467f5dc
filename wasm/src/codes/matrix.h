/* A square matrix R over GF(2), drawn from a stream. */
#pragma once

#include "codes/bits.h"
#include "codes/structure.h"
#include "codes/timing.h"
#include "hash/stream.h"

/* Which side the vector will stand on. It fixes how the matrix is stored. */
typedef enum { MATRIX_TIMES_COLUMN, ROW_TIMES_MATRIX } matrix_use;

typedef struct {
    matrix_kind kind;
    matrix_use use;
    code_timing timing;
    size_t size;
    size_t row_count; /* stored rows: one for each row of R, or of its blocks */
    size_t stride;    /* vectors in a stored row */
    zk_words *rows;
} bit_matrix;

/* False if there is no memory for it. Nothing else here allocates. */
ZK_MUST_USE bool matrix_init(bit_matrix *matrix, matrix_kind kind, size_t size, code_timing timing);
void matrix_release(bit_matrix *matrix);

void matrix_draw(bit_matrix *matrix, matrix_use use, zk_stream *stream);

/* out = R v or v R, as chosen when it was drawn. `out` and `v` are different vectors. */
void matrix_multiply(const bit_matrix *matrix, bit_vector *out, const bit_vector *v);

bool matrix_entry(const bit_matrix *matrix, size_t row, size_t column);
