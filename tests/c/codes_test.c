/* The fast vector, shuffle and matrix code against the definitions, bit by bit. */
#include "codes/matrix.h"
#include "codes/shuffle.h"
#include "hash/sample.h"
#include "tests/c/check.h"

static const uint16_t SIZES[] = {1, 2, 7, 8, 35, 63, 64, 65, 72, 129, 384, 448, 640, 800};

static unsigned bit_at(const uint8_t *bytes, size_t i) {
    return bytes[i / 8] >> i % 8 & 1;
}

static void draw_vector(bit_vector *out, zk_stream *stream, size_t len) {
    zk_stream_read(stream, out, sizeof *out); /* what lies past the last word must not matter */
    bits_trim(out, len);
}

static void check_is_trimmed(const bit_vector *vector, size_t len) {
    for (size_t i = len; i < 64 * bits_words(len); i++) CHECK(bit_at(vector->byte, i) == 0);
}

static unsigned drawn_entry(const uint8_t *drawn, matrix_kind kind, size_t k, size_t i, size_t j) {
    if (kind == MATRIX_RANDOM) return bit_at(drawn, i * k + j);
    size_t t = (kind == MATRIX_QUASI_CYCLIC ? j - i : j ^ i) % 64;
    return bit_at(drawn, (i / 64 * bits_words(k) + j / 64) * 64 + t);
}

static void test_product(matrix_kind kind, matrix_use use, size_t k, code_timing timing) {
    static uint8_t drawn[800 * 800 / 8];
    zk_stream stream;
    bit_matrix matrix;
    start_test_stream(&stream, k);
    zk_stream_read(&stream, drawn, sizeof drawn);
    start_test_stream(&stream, k);
    CHECK(matrix_init(&matrix, kind, k, timing));
    matrix_draw(&matrix, use, &stream);
    if (kind != MATRIX_RANDOM) CHECK(matrix.row_count == bits_words(k));

    for (size_t trial = 0; trial < 3; trial++) {
        bit_vector v;
        bit_vector product;
        draw_vector(&v, &stream, k);
        if (trial == 0) memset(&v, 0xFF, sizeof v);
        bits_trim(&v, k);
        matrix_multiply(&matrix, &product, &v);
        for (size_t i = 0; i < k; i++) {
            unsigned sum = 0;
            for (size_t j = 0; j < k; j++) {
                size_t row = use == MATRIX_TIMES_COLUMN ? i : j;
                CHECK(trial > 0 || matrix_entry(&matrix, i, j) == drawn_entry(drawn, kind, k, i, j));
                sum ^= drawn_entry(drawn, kind, k, row, i + j - row) & bit_at(v.byte, j);
            }
            CHECK(bit_at(product.byte, i) == sum);
        }
        check_is_trimmed(&product, k);
    }
    matrix_release(&matrix);
}

/* One pass for two vectors gives what two passes give, also if the second is not light. */
static void check_riders(shuffler *shared, const shuffle *sigma, const bit_vector *v, zk_stream *stream) {
    size_t bytes = bits_words(shared->n) * sizeof(uint64_t);
    bit_vector rider;
    bit_vector alone[2];
    bit_vector together[2];
    draw_vector(&rider, stream, shared->n);
    if (rider.byte[0] % 2 == 0) memset(&rider, 0, bytes / 2);
    shuffle_apply(shared, &alone[1], sigma, &rider);
    for (size_t back = 0; back < 2; back++) {
        memset(together, 0xFF, sizeof together);
        (back ? shuffle_undo : shuffle_apply)(shared, &alone[0], sigma, v);
        (back ? shuffle_undo_with : shuffle_apply_with)(shared, &together[0], sigma, v, &together[1], &rider);
        for (size_t i = 0; i < 2; i++) CHECK(memcmp(&alone[i], &together[i], bytes) == 0);
    }
}

static void check_shuffle(shuffler *shared, const shuffle *sigma, size_t label) {
    static uint16_t order[CODE_MAX_LENGTH];
    zk_stream stream;
    bit_vector v;
    bit_vector moved;
    start_test_stream(&stream, label);
    zk_sample_distinct_vartime(&stream, order, shared->n, shared->n);
    static shuffle_position table[CODE_MAX_LENGTH];
    shuffle_to_table_vartime(table, sigma);
    for (size_t i = 0; i < shared->n; i++) CHECK(table[i] == order[i]);
    for (size_t trial = 0; trial < 8; trial++) {
        draw_vector(&v, &stream, shared->n);
        shuffle_apply(shared, &moved, sigma, &v);
        for (size_t i = 0; i < shared->n; i++) CHECK(bit_at(moved.byte, i) == bit_at(v.byte, order[i]));
        check_is_trimmed(&moved, shared->n);
        check_riders(shared, sigma, &moved, &stream);
        shuffle_undo(shared, &moved, sigma, &moved);
        CHECK(memcmp(&moved, &v, 8 * bits_words(shared->n)) == 0);
    }
}

static void test_shuffles(uint16_t n, code_timing timing) {
    static shuffler shared;
    static shuffle sigma[2];
    shuffler_init(&shared, n, timing);
    for (size_t label = 0; label < 40; label += 2) {
        zk_stream streams[2];
        bool paired = label % 4 == 0;
        start_test_stream(&streams[0], label);
        start_test_stream(&streams[1], label + 1);
        shuffle_draw_pair(&shared, &sigma[0], &streams[0], paired ? &sigma[1] : NULL, paired ? &streams[1] : NULL);
        check_shuffle(&shared, &sigma[0], label);
        if (paired) check_shuffle(&shared, &sigma[1], label + 1);
    }
}

static void test_slices(void) {
    zk_stream stream;
    bit_vector v;
    bit_vector slice;
    start_test_stream(&stream, 0);
    draw_vector(&v, &stream, CODE_MAX_LENGTH);
    for (size_t start = 0; start < 130; start++) {
        for (size_t len = 1; len < 200; len++) {
            size_t weight = 0;
            bits_slice(&slice, &v, start, len);
            for (size_t i = 0; i < len; i++) {
                CHECK(bit_at(slice.byte, i) == bit_at(v.byte, start + i));
                weight += bit_at(slice.byte, i);
            }
            CHECK(bits_weight(&slice, len) == weight);

            bit_vector joined = v;
            bit_vector whole;
            bits_trim(&joined, start);
            bits_append(&joined, start, &slice, len);
            bits_slice(&whole, &v, 0, start + len);
            CHECK(memcmp(&joined, &whole, 8 * bits_words(start + len)) == 0);
        }
    }
}

/* The first steps take the first elements where zk_sample_distinct_vartime puts them. */
static void test_first_steps(uint16_t n, uint16_t steps, code_timing timing) {
    static shuffler shared;
    static shuffle sigma;
    static uint16_t order[CODE_MAX_LENGTH];
    zk_stream stream;
    bit_vector v;
    bit_vector expected = {{0}};
    start_test_stream(&stream, n);
    zk_sample_distinct_vartime(&stream, order, n, steps);
    draw_vector(&v, &stream, steps);
    memset(&v.word[bits_words(steps)], 0, sizeof v - 8 * bits_words(steps));
    for (size_t i = 0; i < steps; i++) {
        if (bit_at(v.byte, i)) bits_set(expected.byte, order[i]);
    }
    start_test_stream(&stream, n);
    shuffler_init(&shared, n, timing);
    shuffle_draw_steps(&shared, &sigma, steps, &stream);
    shuffle_undo(&shared, &v, &sigma, &v);
    CHECK(memcmp(&v, &expected, 8 * bits_words(n)) == 0);
}

int main(void) {
    test_slices();
    for (code_timing timing = VARIABLE_TIME; timing <= CONSTANT_TIME; timing++) {
        test_shuffles(CODE_MAX_LENGTH, timing);
        for (size_t i = 0; i < ZK_COUNT(SIZES); i++) {
            test_shuffles(2 * SIZES[i], timing);
            test_first_steps(2 * SIZES[i], SIZES[i], timing);
            for (matrix_kind kind = MATRIX_RANDOM; kind <= MATRIX_QUASI_DYADIC; kind++) {
                test_product(kind, MATRIX_TIMES_COLUMN, SIZES[i], timing);
                test_product(kind, ROW_TIMES_MATRIX, SIZES[i], timing);
            }
        }
        test_product(MATRIX_QUASI_CYCLIC, MATRIX_TIMES_COLUMN, CODE_MAX_LENGTH / 2, timing);
    }
    return 0;
}
