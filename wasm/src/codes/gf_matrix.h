/* A square matrix R over GF(2^m), drawn from a stream. Its timing is that of its field. */
#pragma once

#include "codes/gf.h"
#include "codes/structure.h"

typedef struct {
    const gf_field *field;
    matrix_kind kind;
    size_t size;
    size_t stride; /* elements in a stored column of a random matrix, or in a stored block */
    size_t stored_bytes;
    uint8_t *elements;
} gf_matrix;

/* False if there is no memory for it. Nothing else here allocates. */
ZK_MUST_USE bool gf_matrix_init(gf_matrix *matrix, const gf_field *field, matrix_kind kind, size_t size);
void gf_matrix_release(gf_matrix *matrix);

void gf_matrix_draw(gf_matrix *matrix, zk_stream *stream);
uint16_t gf_matrix_entry(const gf_matrix *matrix, size_t row, size_t column);

/* out = (I | R) v, for v of twice the matrix's size. They are different vectors. */
void gf_matrix_syndrome(const gf_matrix *matrix, gf_vector *out, const gf_vector *v);
