/* GF(2^m) and its matrices against schoolbook products, for every m. */
#include "codes/gf_matrix.h"
#include "codes/monomial.h"
#include "hash/sample.h"
#include "tests/c/check.h"

static const uint32_t MODULI[17] = {0,     0x3,   0x7,   0xB,    0x13,   0x25,   0x43,   0x83,   0x11D,
                                    0x211, 0x409, 0x805, 0x1053, 0x201B, 0x402B, 0x8003, 0x1002D};

static uint16_t schoolbook(uint32_t a, uint32_t b, size_t m) {
    uint32_t product = 0;
    for (; b != 0; b >>= 1, a = a << 1 ^ (a >> (m - 1) ? MODULI[m] : 0)) product ^= b & 1 ? a : 0;
    return (uint16_t)product;
}

static uint16_t packed_element(const uint8_t *packed, size_t m, size_t index) {
    uint32_t element = 0;
    for (size_t bit = 0, at = index * m; bit < m; bit++, at++) element |= (packed[at / 8] >> at % 8 & 1U) << bit;
    return (uint16_t)element;
}

static void draw_elements(const gf_field *field, gf_vector *out, zk_stream *stream) {
    for (size_t i = 0; i < GF_MAX_LENGTH; i++)
        gf_set(field, out, i, (uint16_t)zk_sample_below(stream, field->nonzeros + 1U));
}

/* The modulus is primitive if the powers of x are all the nonzero elements. */
static void test_field(const gf_field *field, zk_stream *stream) {
    for (uint32_t element = 1; element <= field->nonzeros; element++)
        CHECK(field->power[field->log[element]] == element);

    gf_vector a;
    gf_vector b;
    gf_vector sum;
    uint8_t packed[GF_MAX_VECTOR_BYTES];
    draw_elements(field, &a, stream);
    draw_elements(field, &b, stream);
    for (uint32_t i = 0; i <= field->nonzeros && i < 256; i++) gf_set(field, &b, i, (uint16_t)i);
    for (uint32_t factor = 0; factor <= field->nonzeros; factor += field->nonzeros / 256U + 1) {
        gf_add_scaled(field, &sum, &a, (uint16_t)factor, &b, 261);
        gf_pack(field, packed, &sum, 261);
        for (size_t i = 0; i < 261; i++) {
            uint16_t expected = gf_get(field, &a, i) ^ schoolbook(gf_get(field, &b, i), factor, field->bits);
            CHECK(packed_element(packed, field->bits, i) == expected);
        }
    }
}

static void test_nonzero_draws(const gf_field *field) {
    zk_stream streams[2];
    gf_vector drawn[2];
    for (size_t label = 0; label < 40; label += 2) {
        for (size_t i = 0; i < 2; i++) start_test_stream(&streams[i], label + i);
        gf_draw_nonzero_pair(field, GF_MAX_LENGTH, &drawn[0], &streams[0], &drawn[1], &streams[1]);
        for (size_t i = 0; i < 2; i++) {
            start_test_stream(&streams[i], label + i);
            for (size_t j = 0; j < GF_MAX_LENGTH; j++) {
                CHECK(gf_get(field, &drawn[i], j) == 1 + zk_sample_below_vartime(&streams[i], field->nonzeros));
            }
        }
    }
}

/* A generator that gives every two-byte word in turn, so also those that are refused. */
static void count_on(zk_stream *stream) {
    enum { WORDS = 67 };
    uint16_t next = (uint16_t)stream->state[KECCAK_LANES - 1];
    for (size_t i = 0; i < WORDS; i++, next++) memcpy((uint8_t *)stream->state + 2 * i, &next, sizeof next);
    stream->state[KECCAK_LANES - 1] = next;
    stream->ready = zk_view(stream->state, WORDS * sizeof next);
}

static void test_every_word(const gf_field *field) {
    zk_stream streams[2] = {{.refill = count_on}, {.refill = count_on}};
    gf_vector drawn;
    for (size_t done = 0; done <= UINT16_MAX + 250; done += 250) {
        gf_draw_nonzero_pair(field, 250, &drawn, &streams[0], NULL, NULL);
        for (size_t j = 0; j < 250; j++)
            CHECK(gf_get(field, &drawn, j) == 1 + zk_sample_below_vartime(&streams[1], field->nonzeros));
    }
}

static void test_support(const gf_field *field, zk_stream *stream, size_t len) {
    gf_vector v;
    gf_vector values;
    gf_vector back;
    bit_vector support = {{0}};
    size_t weight = 0;
    draw_elements(field, &v, stream);
    for (size_t i = 1; i < len; i++) gf_set(field, &v, i, zk_sample_below(stream, 2) ? gf_get(field, &v, i) : 0);
    gf_set(field, &v, 0, field->nonzeros);
    size_t count = gf_split_support_vartime(field, support.byte, &values, &v, len);
    for (size_t i = 0; i < len; i++) {
        CHECK(bits_get(support.byte, i) == (gf_get(field, &v, i) != 0));
        if (bits_get(support.byte, i)) CHECK(gf_get(field, &values, weight++) == gf_get(field, &v, i));
    }
    CHECK(count == weight && bits_weight(&support, len) == weight);
    CHECK(gf_join_support(field, &back, &support, &values, len));
    CHECK(memcmp(&back, &v, gf_stored_bytes(field, len)) == 0);
    gf_set(field, &values, count - 1, 0);
    CHECK(!gf_join_support(field, &back, &support, &values, len));
}

static void test_monomial_map(const gf_field *field, zk_stream *stream, uint16_t len) {
    static monomial_map map;
    uint16_t order[GF_MAX_LENGTH];
    gf_vector v;
    gf_vector image = {0};
    gf_vector back = {0};
    static shuffler shared;
    static shuffle swaps;
    zk_stream same;
    start_test_stream(&same, len);
    zk_sample_distinct_vartime(&same, order, len, len);
    start_test_stream(&same, len);
    shuffler_init(&shared, len, field->timing);
    shuffle_draw_pair(&shared, &swaps, &same, NULL, NULL);
    monomial_set_permutation(field, &map, &swaps);
    gf_draw_nonzero_pair(field, len, &map.gamma, stream, NULL, NULL);
    draw_elements(field, &v, stream);
    gf_set(field, &v, 0, 0);
    monomial_apply(field, &image, &map, &v, len);
    monomial_undo(field, &back, &map, &image, len);
    for (size_t i = 0; i < len; i++) {
        uint16_t expected = schoolbook(gf_get(field, &v, order[i]), gf_get(field, &map.gamma, i), field->bits);
        CHECK(gf_get(field, &image, i) == expected);
        CHECK(gf_get(field, &back, i) == gf_get(field, &v, i));
    }
}

static void test_syndrome(const gf_field *field, matrix_kind kind, size_t k) {
    static uint8_t drawn[2 * 130 * 130];
    zk_stream stream;
    gf_matrix matrix;
    gf_vector v;
    gf_vector syndrome = {0};
    start_test_stream(&stream, k);
    zk_stream_read(&stream, drawn, sizeof drawn);
    start_test_stream(&stream, k);
    CHECK(gf_matrix_init(&matrix, field, kind, k));
    gf_matrix_draw(&matrix, &stream);
    draw_elements(field, &v, &stream);
    gf_matrix_syndrome(&matrix, &syndrome, &v);

    for (size_t i = 0; i < k; i++) {
        uint16_t sum = gf_get(field, &v, i);
        for (size_t j = 0; j < k; j++) {
            size_t in_block = (kind == MATRIX_QUASI_CYCLIC ? j - i : j ^ i) % 64;
            size_t index = kind == MATRIX_RANDOM ? i * k + j : (i / 64 * ((k + 63) / 64) + j / 64) * 64 + in_block;
            uint16_t entry = packed_element(drawn, field->bits, index);
            CHECK(gf_matrix_entry(&matrix, i, j) == entry);
            sum ^= schoolbook(entry, gf_get(field, &v, k + j), field->bits);
        }
        CHECK(gf_get(field, &syndrome, i) == sum);
    }
    gf_matrix_release(&matrix);
}

static void test_all(uint16_t m, code_timing timing, zk_stream *stream) {
    static const size_t SIZES[] = {2, 11, 40, 64, 72, 130};
    gf_field field;
    CHECK(gf_init(&field, m, timing));
    test_field(&field, stream);
    test_nonzero_draws(&field);
    test_every_word(&field);
    for (size_t i = 0; i < ZK_COUNT(SIZES); i++) test_monomial_map(&field, stream, (uint16_t)SIZES[i]);
    for (size_t i = 0; i < ZK_COUNT(SIZES); i++) test_support(&field, stream, SIZES[i]);
    test_monomial_map(&field, stream, GF_MAX_LENGTH);
    for (size_t i = 0; i < 3 * ZK_COUNT(SIZES); i++) test_syndrome(&field, (matrix_kind)(i % 3), SIZES[i / 3]);
    gf_release(&field);
}

int main(void) {
    zk_stream stream;
    start_test_stream(&stream, 0);
    for (uint16_t m = 2; m <= (uint16_t)GF_MAX_BITS; m++) test_all(m, VARIABLE_TIME, &stream);
    test_all(8, CONSTANT_TIME, &stream);
    return 0;
}
