/* The ring layer against schoolbook arithmetic, and BLISS's code against itself and random bytes. */
#include "hash/sample.h"
#include "lattice/pack.h"
#include "lattice/ring16.h"
#include "lattice/ring32.h"
#include "lattice/small.h"
#include "lattice/sparse.h"
#include "lattice/unpack_vector.h"
#include "lattice/wide_sparse.h"
#include "ring_128_257.h"
#include "ring_16_32609.h"
#include "ring_256_7681.h"
#include "ring_4096_8380417.h"
#include "ring_512_12289.h"
#include "ring_512_8383489.h"
#include "schemes/bliss/huffman.h"
#include "tests/c/check.h"

enum { MOST = 4096, LONGEST_CODE = 1920 };

static void schoolbook(int64_t out[MOST], const int64_t a[MOST], const int64_t b[MOST], size_t n, int64_t q) {
    memset(out, 0, MOST * sizeof *out);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++) out[(i + j) % n] += (i + j < n ? 1 : -1) * (a[i] * b[j] % q);
    }
}

static int64_t residue(int64_t value, int64_t q) {
    return (value % q + q) % q;
}

/* Trial 0 has q - 1 everywhere, which makes every intermediate value its largest. */
#define DEFINE_RING_CHECK(width) \
    static void check_ring##width(const ring##width##_params *ring, size_t trial, zk_stream *stream) { \
        int64_t a[MOST] = {0}; \
        int64_t b[MOST] = {0}; \
        int64_t product[MOST]; \
        uint##width##_t left[MOST] = {0}; \
        uint##width##_t right[MOST] = {0}; \
        uint8_t packed[4 * MOST]; \
        for (size_t i = 0; i < ring->n; i++) { \
            a[i] = left[i] = (uint##width##_t)(trial == 0 ? ring->q - 1U : zk_sample_below(stream, ring->q)); \
            b[i] = right[i] = (uint##width##_t)(trial == 0 ? ring->q - 1U : zk_sample_below(stream, ring->q)); \
        } \
        schoolbook(product, a, b, ring->n, ring->q); \
        ring##width##_transform(ring, right); \
        ring##width##_multiply_by_transform(ring, left, right); \
        for (size_t i = 0; i < ring->n; i++) CHECK(left[i] == residue(product[i], ring->q)); \
\
        ring##width##_pack(ring, packed, left, ring->n); \
        CHECK(ring##width##_unpack(ring, right, packed) && memcmp(left, right, sizeof left) == 0); \
        left[trial == 0 ? 0 : ring->n - trial] = ring->q; \
        ring##width##_pack(ring, packed, left, ring->n); \
        CHECK(!ring##width##_unpack(ring, right, packed)); \
    }

DEFINE_RING_CHECK(16)
DEFINE_RING_CHECK(32)

/* The sums of an inverse transform are largest if every value is q - 1. Those are the values of the constant -1. */
static void check_largest_sums(const ring32_params *ring) {
    uint32_t a[MOST];
    for (size_t i = 0; i < ring->n; i++) a[i] = ring->q - 1;
    ring32_transform_back(ring, a);
    for (size_t i = 0; i < ring->n; i++) CHECK(a[i] == (i == 0 ? ring->q - 1 : 0));
}

/* Consecutive powers add up equal coefficients, so each width of lanes is filled to its edge, and then passed. */
static void check_wide_sparse_product(size_t d, size_t terms, int64_t value) {
    scratch_space space;
    wide_ring ring = {.d = d, .scratch = &space};
    uint16_t powers[128];
    CHECK(scratch_open(&space, 64 * d + 4096));
    int64_t *x = ring_take_short(&ring, 1);
    int64_t *product = ring_take_short(&ring, 1);
    for (size_t i = 0; i < d; i++) x[i] = value;
    for (size_t term = 0; term < terms; term++) powers[term] = (uint16_t)term;
    ring_add_sparse_product(&ring, product, -1, (sparse_poly){powers, terms}, x, 1);
    for (size_t i = 0; i < d; i++) CHECK(product[i] == -value * (2 * (int64_t)zk_min(i + 1, terms) - (int64_t)terms));
    scratch_close(&space);
}

#if ZK_SIMD
static void check_vector_unpacking(unsigned width, zk_stream *stream) {
    enum { COUNT = 40 };
    size_t len = (size_t)COUNT / 8 * width;
    uint8_t *packed = malloc(len); /* the sanitizer sees any read past it */
    uint32_t words[COUNT];
    zk_stream_read(stream, packed, len);
    unpack_words(words, packed, COUNT, width);
    bit_unpacker plain = {zk_view(packed, len), 0};
    for (size_t i = 0; i < COUNT; i++) CHECK(words[i] == unpack_bits(&plain, width));
    if (width <= 9) {
        vector_unpacker unpacker = unpack_vector_start(plain.packed, width);
        for (size_t i = 0; i < COUNT + 16; i += 8) {
            zk_u16x8 eight = unpack_eight(&unpacker);
            for (size_t lane = 0; lane < 8; lane++) CHECK(eight[lane] == (i < COUNT ? words[i + lane] : 0));
        }
    }
    free(packed);
}
#endif

/* Every residue as a divisor and as a factor. */
static void check_division(const ring16_params *ring, zk_stream *stream) {
    uint16_t a[MOST] = {0};
    uint16_t divisor[MOST] = {0};
    uint16_t quotient[MOST];
    uint16_t spent[MOST];
    for (size_t first = 0; first < ring->q; first += ring->n) {
        ring16_draw_uniform(ring, a, stream);
        for (size_t i = 0; i < ring->n; i++) divisor[i] = (uint16_t)(1 + (first + i) % (ring->q - 1U));
        memcpy(quotient, a, sizeof a);
        memcpy(spent, divisor, sizeof divisor);
        CHECK(ring16_divide(ring, quotient, spent));
        for (size_t i = 0; i < ring->n; i++) CHECK((uint32_t)quotient[i] * divisor[i] % ring->q == a[i]);
    }
    divisor[ring->n / 2] = 0;
    CHECK(!ring16_divide(ring, a, divisor));
}

static void check_sparse_product(uint16_t n, uint16_t weight, zk_stream *stream) {
    uint16_t exponents[MOST];
    int16_t expanded[MOST];
    int8_t tiny[MOST] = {0};
    int8_t product[MOST];
    int64_t a[MOST] = {0};
    int64_t c[MOST] = {0};
    int64_t expected[MOST];
    sparse_draw_signed(exponents, n, weight, stream);
    sparse_expand(expanded, n, exponents, weight);
    CHECK(small_squared_length(expanded, n) == weight);
    for (size_t i = 0; i < n; i++) {
        a[i] = (int64_t)zk_sample_below(stream, 3) - 1;
        tiny[i] = (int8_t)a[i];
        c[i] = expanded[i];
    }
    schoolbook(expected, a, c, n, INT64_MAX);
    sparse_multiply(product, tiny, n, exponents, weight);
    for (size_t i = 0; i < n; i++) CHECK(product[i] == expected[i]);
}

/* The words around the last whole run of 32769, where rejection begins. */
static void check_uniform_shortcut(void) {
    const uint8_t seed[ZK_SEED_BYTES] = {0};
    const uint32_t limit = UINT32_MAX - UINT32_MAX % 32769;
    const uint32_t words[] = {0, limit - 1, limit, 1, UINT32_MAX, 2, UINT32_MAX - 32769, UINT32_MAX - 32768, 3};
    zk_stream fast;
    zk_stream plain;
    int16_t drawn[MOST];
    zk_rng_start(&fast, seed, zk_view(words, sizeof words - 1));
    zk_rng_start(&plain, seed, zk_view(words, sizeof words - 1));
    small_draw_uniform(drawn, MOST, 16384, &fast);
    for (size_t i = 0; i < MOST; i++) CHECK(drawn[i] + 16384 == (int32_t)zk_sample_below_vartime(&plain, 32769));
}

/* Words whose 15-bit digits are extreme, among them some that are rejected, in runs long enough for the vectors. */
static void check_uniform_extremes(uint16_t bound) {
    static const uint32_t DIGITS[] = {0, 1, 2, 3, 0x7FFC, 0x7FFD, 0x7FFE, 0x7FFF};
    const uint8_t seed[ZK_SEED_BYTES] = {0};
    uint32_t words[256];
    for (uint32_t i = 0; i < 256; i++) words[i] = DIGITS[i % 8] | DIGITS[i / 8 % 8] << 15 | i / 64 << 30;
    zk_stream fast;
    zk_stream plain;
    int16_t drawn[MOST];
    zk_rng_start(&fast, seed, zk_view(words, sizeof words));
    zk_rng_start(&plain, seed, zk_view(words, sizeof words));
    small_draw_uniform(drawn, MOST, bound, &fast);
    for (size_t i = 0; i < MOST; i++)
        CHECK(drawn[i] + bound == (int32_t)zk_sample_below_vartime(&plain, 2U * bound + 1));
}

/* Bit by bit, into a block of exactly the packed length. */
static void check_packing(size_t count, unsigned bits, zk_stream *stream) {
    int16_t values[64];
    uint8_t *packed = malloc(count * bits / 8);
    CHECK(packed != NULL);
    for (size_t i = 0; i < count; i++) values[i] = (int16_t)zk_sample_below(stream, 1U << bits);
    small_pack(packed, values, count, 0, bits);
    for (size_t at = 0; at < count * bits; at++)
        CHECK((packed[at / 8] >> at % 8 & 1) == (values[at / bits] >> at % bits & 1));
    free(packed);
}

/* On the heap, so that a step past either end is caught. */
static uint8_t *encode_exactly(size_t *len, const int16_t z1[BLISS_N], const int16_t h[BLISS_N]) {
    *len = huffman_bytes(z1, h);
    uint8_t *encoded = malloc(*len);
    CHECK(encoded != NULL && *len <= LONGEST_CODE);
    huffman_encode(encoded, z1, h);
    return encoded;
}

/* Whatever decodes must be what the encoder writes. */
static bool decodes_canonically(zk_bytes bytes) {
    int16_t z1[BLISS_N];
    int16_t h[BLISS_N];
    if (!huffman_decode(z1, h, bytes)) return false;
    size_t len;
    uint8_t *again = encode_exactly(&len, z1, h);
    CHECK(len == bytes.len && memcmp(again, bytes.data, len) == 0);
    free(again);
    return true;
}

static void check_huffman(uint16_t bound, zk_stream *stream) {
    int16_t sent[2][BLISS_N];
    int16_t received[2][BLISS_N];
    small_draw_uniform(sent[0], BLISS_N, bound, stream);
    small_draw_uniform(sent[1], BLISS_N, 2, stream);
    sent[0][0] = (int16_t)-bound;
    size_t len;
    uint8_t *encoded = encode_exactly(&len, sent[0], sent[1]);
    CHECK(huffman_decode(received[0], received[1], zk_view(encoded, len)));
    CHECK(memcmp(sent, received, sizeof sent) == 0);

    size_t refused = 0;
    for (size_t bit = 8 * len - 1; bit >= 37; bit -= bit > 8 * len - 16 ? 1 : 37) {
        encoded[bit / 8] ^= (uint8_t)(1U << bit % 8);
        refused += !decodes_canonically(zk_view(encoded, len));
        encoded[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    CHECK(refused > 0);
    zk_stream_read(stream, encoded, len);
    for (size_t start = 0; start <= len; start += 7) (void)decodes_canonically(zk_view(encoded + start, len - start));
    free(encoded);
}

int main(void) {
    const ring16_params *const narrow[] = {&RING_128_257, &RING_256_7681, &RING_512_12289, &RING_16_32609};
    zk_stream stream;
    start_test_stream(&stream, 0);
    for (size_t trial = 0; trial < 4; trial++) {
        for (size_t i = 0; i < ZK_COUNT(narrow); i++) check_ring16(narrow[i], trial, &stream);
        check_ring32(&RING_512_8383489, trial, &stream);
        check_sparse_product(512, 32, &stream);
    }
    for (size_t i = 0; i < ZK_COUNT(narrow); i++) check_division(narrow[i], &stream);
    check_ring32(&RING_4096_8380417, 1, &stream); /* the longest, with q just below 2^23 */
    check_largest_sums(&RING_512_8383489);
    check_largest_sums(&RING_4096_8380417);
    check_sparse_product(64, 64, &stream);
    for (unsigned bits = 0; bits <= 44; bits++) {
        for (int64_t sign = -1; sign <= 1; sign += 2) {
            check_wide_sparse_product(128, 128, sign * ((int64_t)1 << bits));
            check_wide_sparse_product(128, 127, sign * (((int64_t)1 << bits) - 1));
            check_wide_sparse_product(8, 1, sign * ((int64_t)1 << bits));
            check_wide_sparse_product(32, 3, sign * ((int64_t)1 << bits));
        }
    }
#if ZK_SIMD
    for (unsigned width = 1; width <= 25; width++) check_vector_unpacking(width, &stream);
#endif
    check_uniform_shortcut();
    check_uniform_extremes(16384);
    check_uniform_extremes(1);
    for (unsigned bits = 1; bits <= 15; bits++) {
        for (size_t count = 8; count <= 64; count += 8) check_packing(count, bits, &stream);
    }
    check_huffman(1, &stream);
    check_huffman(400, &stream);
    check_huffman(2175, &stream);
    return 0;
}
