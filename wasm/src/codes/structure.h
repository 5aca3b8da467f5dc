/* The kinds of public matrix. A random one is stored whole. The others are made of 64 x 64 blocks, of
 * which only the first rows are stored. Blocks that pass the edge are cropped. */
#pragma once

#include "base/platform.h"

enum { BLOCK = 64 };

typedef enum { MATRIX_RANDOM, MATRIX_QUASI_CYCLIC, MATRIX_QUASI_DYADIC } matrix_kind;

/* Where entry (i, j) of a structured matrix stands in its block's first row. */
ZK_INLINE size_t block_position(matrix_kind kind, size_t i, size_t j) {
    return (kind == MATRIX_QUASI_CYCLIC ? j - i : j ^ i) % BLOCK;
}
