#include "codes/matrix.h"

#include "base/memory.h"
#include "base/tally.h"

/* Every product is a sum of stored rows, so for R v the transpose of R is stored. */

enum { BLOCK_LEVELS = 6 };

/* How much of a row is summed at once. Every engine has this many registers to spare. */
enum { STRIP_VECTORS = 6 };

/* Entry b has the positions whose index has bit b clear. */
static const ZK_FLASH uint64_t LOW_GROUPS[BLOCK_LEVELS] = {
    0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
    0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF,
};

static size_t matrix_vectors(const bit_matrix *matrix) {
    size_t scratch_rows = matrix->kind == MATRIX_RANDOM ? 0 : BLOCK;
    return matrix->row_count * matrix->stride + scratch_rows * zk_min(matrix->stride, STRIP_VECTORS);
}

bool matrix_init(bit_matrix *matrix, matrix_kind kind, size_t size) {
    size_t blocks = bits_words(size);
    matrix->kind = kind;
    matrix->size = size;
    matrix->row_count = kind == MATRIX_RANDOM ? blocks * BLOCK : blocks;
    matrix->stride = (blocks + ZK_VECTOR_WORDS - 1) / ZK_VECTOR_WORDS;
    matrix->rows = zk_alloc(matrix_vectors(matrix) * sizeof(zk_words));
    if (matrix->rows == NULL) return false;
    matrix->scratch = matrix->rows + matrix->row_count * matrix->stride;
    return true;
}

void matrix_release(bit_matrix *matrix) {
    zk_free(matrix->rows, matrix_vectors(matrix) * sizeof(zk_words));
    matrix->rows = NULL;
}

static uint64_t *stored_word(const bit_matrix *matrix, size_t row, size_t column) {
    return (uint64_t *)&matrix->rows[row * matrix->stride] + column;
}

/* The stream holds the rows bit after bit, so a row may start inside a byte. */
static void draw_all_rows(bit_matrix *matrix, zk_stream *stream) {
    size_t size = matrix->size;
    size_t spare_bits = 0; /* left over in `last` */
    uint8_t last = 0;
    memset(matrix->rows, 0, matrix_vectors(matrix) * sizeof(zk_words));
    for (size_t row = 0; row < size; row++) {
        bit_vector bits;
        size_t carried = spare_bits > 0;
        size_t start = 8 * carried - spare_bits;
        size_t bytes = bits_bytes(start + size);
        bits.word[bits_words(start + size) - 1] = 0;
        bits.byte[0] = last;
        zk_stream_read(stream, bits.byte + carried, bytes - carried);
        last = bits.byte[bytes - 1];
        spare_bits = 8 * bytes - start - size;
        bits_slice(&bits, &bits, start, size);
        zk_copy(stored_word(matrix, row, 0), bits.word, bits_words(size) * sizeof(uint64_t));
    }
}

/* Swaps the off-diagonal quarters of the block, then of each quarter, and so on. */
static void transpose_block(const bit_matrix *matrix, size_t block_row, size_t block_column) {
    for (size_t level = 0; level < BLOCK_LEVELS; level++) {
        size_t half = (size_t)1 << level;
        for (size_t i = 0; i < BLOCK; i = (i + half + 1) & ~half) {
            uint64_t *upper = stored_word(matrix, block_row * BLOCK + i, block_column);
            uint64_t *lower = stored_word(matrix, block_row * BLOCK + i + half, block_column);
            uint64_t difference = (*upper >> half ^ *lower) & LOW_GROUPS[level];
            *upper ^= difference << half;
            *lower ^= difference;
        }
    }
}

/* Bit t moves to -t mod 64, which transposes a circulant block. A dyadic one is symmetric. */
static uint64_t transpose_circulant(uint64_t row) {
    for (size_t level = 0; level < BLOCK_LEVELS; level++) {
        size_t half = (size_t)1 << level;
        row = (row & LOW_GROUPS[level]) << half | (row >> half & LOW_GROUPS[level]);
    }
    return row << 1 | row >> 63;
}

static void transpose_matrix(const bit_matrix *matrix) {
    size_t blocks = bits_words(matrix->size);
    size_t rows_per_block = matrix->kind == MATRIX_RANDOM ? BLOCK : 1;
    for (size_t i = 0; i < blocks; i++) {
        for (size_t j = 0; j < blocks; j++) {
            if (matrix->kind == MATRIX_RANDOM) transpose_block(matrix, i, j);
            if (matrix->kind == MATRIX_QUASI_CYCLIC) {
                *stored_word(matrix, i, j) = transpose_circulant(*stored_word(matrix, i, j));
            }
            for (size_t row = 0; j < i && row < rows_per_block; row++) {
                uint64_t *below = stored_word(matrix, i * rows_per_block + row, j);
                uint64_t *above = stored_word(matrix, j * rows_per_block + row, i);
                uint64_t moved = *below;
                *below = *above;
                *above = moved;
            }
        }
    }
}

void matrix_draw(bit_matrix *matrix, matrix_use use, zk_stream *stream) {
    if (matrix->kind == MATRIX_RANDOM) {
        draw_all_rows(matrix, stream);
    } else {
        for (size_t row = 0; row < matrix->row_count; row++) {
            zk_stream_read(stream, stored_word(matrix, row, 0), matrix->row_count * sizeof(uint64_t));
        }
    }
    matrix->use = use;
    if (use == MATRIX_TIMES_COLUMN) transpose_matrix(matrix);
}

bool matrix_entry(const bit_matrix *matrix, size_t row, size_t column) {
    size_t i = matrix->use == MATRIX_TIMES_COLUMN ? column : row;
    size_t j = row + column - i;
    if (matrix->kind == MATRIX_RANDOM) return *stored_word(matrix, i, j / BLOCK) >> j % BLOCK & 1;
    return *stored_word(matrix, i / BLOCK, j / BLOCK) >> block_position(matrix->kind, i, j) & 1;
}

/* Sums `width` vectors of each chosen row, from the vector at `rows`. With a constant width they stay in registers. */
ZK_INLINE void sum_chosen_rows(const bit_matrix *matrix, const zk_words *rows, size_t width, zk_words *sum,
                               const bit_vector *v) {
    size_t stride = matrix->stride;
    zk_words sums[STRIP_VECTORS] = {0};
    for (size_t block = 0; block < bits_words(matrix->size); block++, rows += BLOCK * stride) {
        for (uint64_t bits = v->word[block]; bits != 0; bits &= bits - 1) {
            const zk_words *row = &rows[(size_t)__builtin_ctzll(bits) * stride];
            ZK_UNROLL
            for (size_t i = 0; i < width; i++) sums[i] ^= row[i];
        }
    }
    ZK_UNROLL
    for (size_t i = 0; i < width; i++) sum[i] = sums[i];
}

/* Turns row i of a block into row i + 2^level, for i below 2^level. */
ZK_INLINE zk_words move_down(zk_words row, matrix_kind kind, size_t level) {
    size_t distance = (size_t)1 << level;
    if (kind == MATRIX_QUASI_CYCLIC) return row << distance | row >> (64 - distance);
    return (row & LOW_GROUPS[level]) << distance | (row >> distance & LOW_GROUPS[level]);
}

/* Row i of every block is its first row after the same move. So the first rows are summed for each i,
 * and the 64 sums are then folded in halves, which takes 63 moves whatever the size. */
ZK_INLINE void sum_first_rows(const bit_matrix *matrix, const zk_words *rows, size_t width, const bit_vector *v) {
    zk_words *sums = matrix->scratch;
    memset(sums, 0, BLOCK * width * sizeof *sums);
    for (size_t block = 0; block < matrix->row_count; block++, rows += matrix->stride) {
        zk_words first_row[STRIP_VECTORS];
        ZK_UNROLL
        for (size_t i = 0; i < width; i++) first_row[i] = rows[i];
        for (uint64_t bits = v->word[block]; bits != 0; bits &= bits - 1) {
            zk_words *own = &sums[(size_t)__builtin_ctzll(bits) * width];
            ZK_UNROLL
            for (size_t i = 0; i < width; i++) own[i] ^= first_row[i];
        }
    }
}

ZK_INLINE void fold_sums(zk_words *sums, matrix_kind kind, size_t width) {
    ZK_UNROLL
    for (size_t level = BLOCK_LEVELS; level-- > 0;) {
        size_t half = width << level;
        for (size_t i = 0; i < half; i++) sums[i] ^= move_down(sums[half + i], kind, level);
    }
}

/* The part of the product that `width` vectors of every stored row give, from vector `start`. */
static void multiply_strip(const bit_matrix *matrix, size_t start, size_t width, zk_words *sum, const bit_vector *v) {
    bool is_random = matrix->kind == MATRIX_RANDOM;
    ZK_UNROLL
    for (size_t constant = 1; constant <= STRIP_VECTORS; constant++) {
        if (width != constant) continue;
        if (is_random) sum_chosen_rows(matrix, matrix->rows + start, constant, sum, v);
        if (!is_random) sum_first_rows(matrix, matrix->rows + start, constant, v);
    }
    if (is_random) return;
    if (matrix->kind == MATRIX_QUASI_CYCLIC) fold_sums(matrix->scratch, MATRIX_QUASI_CYCLIC, width);
    if (matrix->kind == MATRIX_QUASI_DYADIC) fold_sums(matrix->scratch, MATRIX_QUASI_DYADIC, width);
    for (size_t i = 0; i < width; i++) sum[i] = matrix->scratch[i];
}

/* A variant is the size, then two bits for the kind and one for the use. */
ZK_OPERATION(bit_matrix_products, "Matrix times vector") {
    bit_matrix matrix = {.use = (matrix_use)(variant & 1)};
    bit_vector v;
    bit_vector product;
    if (!matrix_init(&matrix, (matrix_kind)(variant >> 1 & 3), variant >> 3)) return;
    while (times-- > 0) {
        zk_fill_arbitrary(v.word, bits_words(matrix.size) * sizeof *v.word, times);
        bits_trim(&v, matrix.size);
        matrix_multiply(&matrix, &product, &v);
        ZK_KEEP(&product);
    }
    matrix_release(&matrix);
}

void matrix_multiply(bit_matrix *matrix, bit_vector *out, const bit_vector *v) {
    ZK_TALLY_VARIANT(bit_matrix_products, matrix->size << 3 | matrix->kind << 1 | matrix->use);
    for (size_t start = 0; start < matrix->stride; start += STRIP_VECTORS) {
        multiply_strip(matrix, start, zk_min(matrix->stride - start, STRIP_VECTORS), (zk_words *)out->word + start, v);
    }
    bits_trim(out, matrix->size);
}
