/* Paired streams against single ones, byte strings against the C library, and the sampler against its definition. */
#include "hash/sample.h"
#include "tests/c/check.h"

enum { LONGEST = 1100 };

static void hash_alone(uint8_t out[LONGEST], zk_bytes data) {
    zk_stream stream;
    zk_stream_start(&stream, ZK_SHAKE256);
    for (size_t i = 0; i < data.len; i++) zk_stream_absorb(&stream, data.data + i, 1);
    zk_stream_finish(&stream);
    for (size_t i = 0; i < LONGEST; i++) zk_stream_read(&stream, out + i, 1);
}

static void test_pair(const zk_bytes data[2]) {
    zk_stream streams[2];
    uint8_t paired[2][LONGEST];
    uint8_t alone[LONGEST];
    for (size_t i = 0; i < 2; i++) zk_stream_start(&streams[i], ZK_SHAKE256);
    zk_stream_absorb_pair(&streams[0], data[0], &streams[1], data[1]);
    for (size_t i = 0; i < 2; i++) zk_stream_finish(&streams[i]);
    zk_stream_read_pair(&streams[0], paired[0], &streams[1], paired[1], LONGEST);
    for (size_t i = 0; i < 2; i++) {
        hash_alone(alone, data[i]);
        CHECK(memcmp(alone, paired[i], LONGEST) == 0);
    }
}

/* The source gives the same bytes as one that was never drawn ahead, from any place in a block. */
static void test_drawing_ahead(zk_bytes data, size_t already_read) {
    uint8_t ahead[LONGEST + SHAKE256_BLOCK_BYTES];
    uint8_t got[2 * LONGEST];
    uint8_t expected[2 * LONGEST];
    zk_stream source;
    zk_stream hash;
    start_test_stream(&source, 7);
    zk_stream_read(&source, expected, sizeof expected);
    start_test_stream(&source, 7);
    zk_stream_read(&source, got, already_read);
    zk_stream_start(&hash, ZK_SHAKE256);
    zk_stream_absorb_drawing_ahead(&hash, data, &source, ahead);
    zk_stream_read(&source, got + already_read, sizeof got - already_read);
    CHECK(memcmp(got, expected, sizeof got) == 0);

    zk_stream_finish(&hash);
    zk_stream_read(&hash, got, LONGEST);
    hash_alone(expected, data);
    CHECK(memcmp(got, expected, LONGEST) == 0);
}

/* Each touches exactly `len` bytes, from an odd address. */
static void test_byte_strings(const uint8_t *background, const uint8_t *in, size_t len) {
    uint8_t got[LONGEST];
    uint8_t expected[LONGEST];
    memcpy(got, background, LONGEST);
    memcpy(expected, background, LONGEST);
    zk_xor(got + 1, in, len);
    for (size_t i = 0; i < len; i++) expected[1 + i] ^= in[i];
    CHECK(memcmp(got, expected, LONGEST) == 0);
    zk_copy(got + 1, in, len);
    memcpy(expected + 1, in, len);
    CHECK(memcmp(got, expected, LONGEST) == 0);
    CHECK(zk_equal(got + 1, in, len));
    for (size_t i = 0; i < len; i++) {
        got[1 + i] ^= 0x80;
        CHECK(!zk_equal(got + 1, in, len));
        got[1 + i] ^= 0x80;
    }
    zk_wipe(got + 1, len);
    memset(expected + 1, 0, len);
    CHECK(memcmp(got, expected, LONGEST) == 0);
}

/* The last word that may be kept gives bound - 1, and the next is passed over. */
static void check_rejection_edge(uint32_t (*sample)(zk_stream *, uint32_t), uint32_t bound) {
    size_t width = bound <= ZK_SHORT_BOUND ? 2 : 4;
    uint64_t range = UINT64_C(1) << 8 * width;
    uint64_t limit = range - range % bound;
    const uint64_t words[] = {limit - 1, limit, 1};
    uint8_t preloaded[3 * 4];
    uint8_t seed[ZK_SEED_BYTES] = {0};
    zk_stream rng;
    for (size_t i = 0; i < 3; i++) memcpy(preloaded + i * width, &words[i], width);
    zk_rng_start(&rng, seed, zk_view(preloaded, 3 * width));
    CHECK(sample(&rng, bound) == bound - 1);
    CHECK(sample(&rng, bound) == (limit == range ? 0 : 1));
}

static void test_rejection_edge(uint32_t bound) {
    check_rejection_edge(zk_sample_below_vartime, bound);
    if (bound <= INT32_MAX) check_rejection_edge(zk_sample_below, bound);
}

int main(void) {
    static const size_t LENGTHS[] = {0, 1, 135, 136, 137, 272, 300};
    uint8_t data[2][LONGEST];
    zk_stream stream;
    start_test_stream(&stream, 0);
    zk_stream_read(&stream, data, sizeof data);
    for (size_t i = 0; i < ZK_COUNT(LENGTHS); i++) {
        for (size_t j = 0; j < ZK_COUNT(LENGTHS); j++) {
            test_pair((zk_bytes[]){zk_view(data[0], LENGTHS[i]), zk_view(data[1], LENGTHS[j])});
            test_drawing_ahead(zk_view(data[0], LENGTHS[i]), LENGTHS[j]);
        }
    }
    for (size_t len = 0; len < LONGEST; len++) test_byte_strings(data[0], data[1], len);
    for (uint32_t bound = 1; bound < 5000; bound++) test_rejection_edge(bound);
    test_rejection_edge(UINT32_MAX);
    return 0;
}
