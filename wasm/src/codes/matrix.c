#include "codes/matrix.h"

#include "base/memory.h"
#include "base/secret.h"
#include "base/tally.h"

/* Every product is a sum of stored rows, so for R v the transpose of R is stored. */

enum { BLOCK_LEVELS = 6 };

/* How much of a row is summed at once. Every engine has this many registers to spare. */
enum { STRIP_VECTORS = 6 };

/* A structured product takes the rows of blocks in groups, and looks up each sum of their first rows. */
enum { GROUP_BLOCKS = 4, GROUP_ROWS = GROUP_BLOCKS * BLOCK };
enum { MOST_GROUPS = (CODE_MAX_LENGTH / 2 + GROUP_ROWS - 1) / GROUP_ROWS };

/* Entry b has the positions whose index has bit b clear. */
static const ZK_FLASH uint64_t LOW_GROUPS[BLOCK_LEVELS] = {
    0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
    0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF,
};

static size_t matrix_vectors(const bit_matrix *matrix) {
    return matrix->row_count * matrix->stride;
}

bool matrix_init(bit_matrix *matrix, matrix_kind kind, size_t size, code_timing timing) {
    ZK_ASSERT(size <= CODE_MAX_LENGTH / 2);
    size_t blocks = bits_words(size);
    matrix->kind = kind;
    matrix->timing = timing;
    matrix->size = size;
    matrix->row_count = kind == MATRIX_RANDOM ? blocks * BLOCK : blocks;
    matrix->stride = (blocks + ZK_VECTOR_WORDS - 1) / ZK_VECTOR_WORDS;
    matrix->rows = zk_alloc(matrix_vectors(matrix) * sizeof(zk_words));
    return matrix->rows != NULL;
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

ZK_INLINE uint64_t mask_of_bit(uint64_t word, size_t bit) {
    return zk_widen_mask(zk_mask((uint32_t)(word >> bit) & 1));
}

/* Sums `width` vectors of each chosen row, from the vector at `rows`. With a constant width they stay in registers. */
ZK_INLINE void sum_chosen_rows(const bit_matrix *matrix, const zk_words *rows, size_t width, zk_words *sum,
                               const bit_vector *v) {
    size_t stride = matrix->stride;
    zk_words sums[STRIP_VECTORS] = {0};
    for (size_t block = 0; block < bits_words(matrix->size); block++, rows += BLOCK * stride) {
        if (is_constant_time(matrix->timing)) {
            for (size_t row = 0; row < BLOCK; row++) {
                uint64_t is_chosen = mask_of_bit(v->word[block], row);
                ZK_UNROLL
                for (size_t i = 0; i < width; i++) sums[i] ^= rows[row * stride + i] & is_chosen;
            }
            continue;
        }
        for (uint64_t bits = v->word[block]; bits != 0; bits &= bits - 1) {
            const zk_words *row = &rows[(size_t)__builtin_ctzll(bits) * stride];
            ZK_UNROLL
            for (size_t i = 0; i < width; i++) sums[i] ^= row[i];
        }
    }
    ZK_UNROLL
    for (size_t i = 0; i < width; i++) sum[i] = sums[i];
}

static void multiply_random(const bit_matrix *matrix, zk_words *product, const bit_vector *v) {
    for (size_t start = 0; start < matrix->stride; start += STRIP_VECTORS) {
        size_t width = zk_min(matrix->stride - start, STRIP_VECTORS);
        ZK_UNROLL
        for (size_t constant = 1; constant <= STRIP_VECTORS; constant++) {
            if (width == constant) sum_chosen_rows(matrix, matrix->rows + start, constant, product + start, v);
        }
    }
}

/* Bit b of byte[low][high] says whether v takes row 8 high + low of the group's block b. */
typedef union {
    uint64_t word[8];
    uint8_t byte[8][8];
} group_choices;

static void choose_rows(group_choices *choices, const uint64_t *v, size_t blocks) {
    memset(choices, 0, sizeof *choices);
    for (size_t block = blocks; block-- > 0;) {
        ZK_UNROLL
        for (size_t low = 0; low < 8; low++) {
            choices->word[low] = choices->word[low] << 1 | (v[block] >> low & 0x0101010101010101);
        }
    }
}

/* Entry e is the sum of the rows that the bits of e name. */
ZK_INLINE void tabulate_sums(zk_words *table, const zk_words *rows, size_t stride, size_t blocks) {
    table[0] = (zk_words){0};
    ZK_UNROLL
    for (size_t block = 0; block < GROUP_BLOCKS; block++) {
        if (block == blocks) return;
        size_t filled = (size_t)1 << block;
        for (size_t i = 0; i < filled; i++) table[filled + i] = table[i] ^ rows[block * stride];
    }
}

/* Turns row i of a block into row i + 2^level, for an i whose bit `level` is clear. */
ZK_INLINE zk_words move_down(zk_words row, matrix_kind kind, size_t level) {
    size_t distance = (size_t)1 << level;
#if ZK_SIMD
    /* Half of all moves, in either kind, swap the halves of each word. */
    if (distance == 32) return (zk_words)__builtin_shufflevector((zk_u32x4)row, (zk_u32x4)row, 1, 0, 3, 2);
#endif
    if (kind == MATRIX_QUASI_CYCLIC) return row << distance | row >> (64 - distance);
    return (row & LOW_GROUPS[level]) << distance | (row >> distance & LOW_GROUPS[level]);
}

/* The sum of eight rows, with row i moved down by i 2^lowest_level. */
ZK_INLINE zk_words fold_eight(zk_words rows[8], matrix_kind kind, size_t lowest_level) {
    ZK_UNROLL
    for (size_t level = 3; level-- > 0;) {
        size_t half = (size_t)1 << level;
        for (size_t i = 0; i < half; i++) rows[i] ^= move_down(rows[half + i], kind, lowest_level + level);
    }
    return rows[0];
}

/* Row i of every block is its first row after the same move. So the first rows are summed for each i,
 * and the 64 sums are then folded in halves, which takes 63 moves whatever the size. */
ZK_INLINE zk_words sum_column(const bit_matrix *matrix, matrix_kind kind, size_t column, const group_choices *choices) {
    zk_words tables[MOST_GROUPS][1 << GROUP_BLOCKS];
    size_t groups = 0;
    for (size_t block = 0; block < matrix->row_count; block += GROUP_BLOCKS) {
        const zk_words *rows = &matrix->rows[block * matrix->stride + column];
        tabulate_sums(tables[groups++], rows, matrix->stride, matrix->row_count - block);
    }
    zk_words by_low[8];
    for (size_t low = 0; low < 8; low++) {
        zk_words by_high[8] = {0};
        for (size_t group = 0; group < groups; group++) {
            ZK_UNROLL
            for (size_t high = 0; high < 8; high++) by_high[high] ^= tables[group][choices[group].byte[low][high]];
        }
        by_low[low] = fold_eight(by_high, kind, 3);
    }
    return fold_eight(by_low, kind, 0);
}

/* The same with no table. */
static zk_words sum_column_by_masks(const bit_matrix *matrix, size_t column, const bit_vector *v) {
    zk_words by_low[8];
    for (size_t low = 0; low < 8; low++) {
        zk_words by_high[8] = {0};
        for (size_t block = 0; block < matrix->row_count; block++) {
            zk_words first_row = matrix->rows[block * matrix->stride + column];
            ZK_UNROLL
            for (size_t high = 0; high < 8; high++)
                by_high[high] ^= first_row & mask_of_bit(v->word[block], 8 * high + low);
        }
        by_low[low] = fold_eight(by_high, matrix->kind, 3);
    }
    return fold_eight(by_low, matrix->kind, 0);
}

static void multiply_structured(const bit_matrix *matrix, zk_words *product, const bit_vector *v) {
    if (is_constant_time(matrix->timing)) {
        for (size_t column = 0; column < matrix->stride; column++)
            product[column] = sum_column_by_masks(matrix, column, v);
        return;
    }
    group_choices choices[MOST_GROUPS];
    size_t groups = 0;
    for (size_t block = 0; block < matrix->row_count; block += GROUP_BLOCKS) {
        choose_rows(&choices[groups++], &v->word[block], zk_min(matrix->row_count - block, GROUP_BLOCKS));
    }
    bool is_cyclic = matrix->kind == MATRIX_QUASI_CYCLIC;
    for (size_t column = 0; column < matrix->stride; column++) {
        product[column] = is_cyclic ? sum_column(matrix, MATRIX_QUASI_CYCLIC, column, choices)
                                    : sum_column(matrix, MATRIX_QUASI_DYADIC, column, choices);
    }
    zk_wipe(choices, groups * sizeof *choices);
}

/* A variant is the size, then a bit for the timing, two for the kind and one for the use. */
ZK_OPERATION(bit_matrix_products, "Matrix times vector") {
    bit_matrix matrix = {.use = (matrix_use)(variant & 1)};
    bit_vector v;
    bit_vector product;
    if (!matrix_init(&matrix, (matrix_kind)(variant >> 1 & 3), variant >> 4, (code_timing)(variant >> 3 & 1))) return;
    while (times-- > 0) {
        zk_fill_arbitrary(v.word, bits_words(matrix.size) * sizeof *v.word, times);
        bits_trim(&v, matrix.size);
        matrix_multiply(&matrix, &product, &v);
        ZK_KEEP(&product);
    }
    matrix_release(&matrix);
}

void matrix_multiply(const bit_matrix *matrix, bit_vector *out, const bit_vector *v) {
    ZK_TALLY_VARIANT(bit_matrix_products, matrix->size << 4 | matrix->timing << 3 | matrix->kind << 1 | matrix->use);
    (matrix->kind == MATRIX_RANDOM ? multiply_random : multiply_structured)(matrix, (zk_words *)out->word, v);
    bits_trim(out, matrix->size);
}
