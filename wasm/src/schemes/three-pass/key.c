#include "schemes/three-pass/key.h"

#include "base/params.h"
#include "hash/sample.h"
#include "schemes/three-pass/relation.h"

void code_stream_start(zk_stream *stream, code_tag tag) {
    uint8_t byte = (uint8_t)tag;
    zk_stream_start(stream, ZK_SHAKE256);
    zk_stream_absorb(stream, &byte, 1);
}

static zk_status parse_code_params(code_params *params, zk_call *call, zk_bytes text) {
    bool has_length = zk_param_number(text, "n", 4, CODE_MAX_LENGTH, &params->n) && params->n % 2 == 0;
    ZK_REQUIRE(has_length, ZK_BAD_ARGUMENT, "n must be even, from 4 to 4096");
    params->k = params->n / 2;
    bool has_weight = zk_param_number(text, "w", 1, params->n - 1, &params->w);
    ZK_REQUIRE(has_weight, ZK_BAD_ARGUMENT, "w must be from 1 to n - 1");
    bool has_hash = zk_param_number(text, "hashBytes", 1, CODE_MAX_HASH_BYTES, &params->hash_bytes);
    ZK_REQUIRE(has_hash, ZK_BAD_ARGUMENT, "hashBytes must be from 1 to 32");
    bool has_rounds = zk_param_number(text, "rounds", 1, UINT16_MAX, &params->rounds);
    ZK_REQUIRE(has_rounds, ZK_BAD_ARGUMENT, "rounds must be from 1 to 65535");

    zk_bytes label;
    bool has_label = zk_param_text(text, "label", &label) && label.len < CODE_MAX_LABEL_BYTES;
    ZK_REQUIRE(has_label, ZK_BAD_ARGUMENT, "label must be given, in at most 63 bytes");
    memcpy(params->label, label.data, label.len);
    params->label_len = label.len + 1;
    return ZK_OK;
}

static bool parse_matrix_kind(zk_bytes text, matrix_kind *kind) {
    zk_bytes name;
    if (!zk_param_text(text, "matrix", &name)) return false;
    *kind = MATRIX_RANDOM;
    if (zk_is_text(name, "qc")) *kind = MATRIX_QUASI_CYCLIC;
    if (zk_is_text(name, "qd")) *kind = MATRIX_QUASI_DYADIC;
    return *kind != MATRIX_RANDOM || zk_is_text(name, "random");
}

zk_status code_key_init(code_key *key, zk_call *call, zk_bytes params) {
    matrix_kind kind;
    ZK_TRY(parse_code_params(&key->params, call, params));
    ZK_REQUIRE(parse_matrix_kind(params, &kind), ZK_BAD_ARGUMENT, "matrix must be random, qc or qd");
    ZK_REQUIRE(matrix_init(&key->matrix, kind, key->params.k), ZK_NO_MEMORY, "its memory is full");
    shuffler_init(&key->shuffler, key->params.n);
    return ZK_OK;
}

void code_key_release(code_key *key) {
    matrix_release(&key->matrix);
}

static void expand_matrix(code_key *key) {
    zk_stream stream;
    code_stream_start(&stream, TAG_MATRIX);
    zk_stream_absorb(&stream, key->matrix_seed, CODE_SEED_BYTES);
    zk_stream_finish(&stream);
    matrix_draw(&key->matrix, RELATION_MATRIX_USE, &stream);
    key->present = true;
}

void code_key_derive(code_key *key, code_secret *secret, uint16_t *scratch) {
    const code_params *params = &key->params;
    zk_stream stream;
    code_stream_start(&stream, TAG_KEY);
    zk_stream_absorb(&stream, params->label, params->label_len);
    zk_stream_absorb(&stream, secret->seed, CODE_SECRET_BYTES);
    zk_stream_finish(&stream);

    zk_stream_read(&stream, key->matrix_seed, CODE_SEED_BYTES);
    expand_matrix(key);
    zk_sample_distinct(&stream, scratch, params->n, params->w);
    memset(&secret->s, 0, sizeof secret->s);
    for (size_t i = 0; i < params->w; i++) secret->s.byte[scratch[i] / 8] |= (uint8_t)(1U << scratch[i] % 8);
    relation_make_target(key, secret);

    zk_wipe(scratch, params->n * sizeof *scratch);
    zk_wipe(&stream, sizeof stream);
}

void code_key_write(const code_key *key, zk_call *call) {
    zk_write(call, "matrixSeed", key->matrix_seed, CODE_SEED_BYTES);
    code_write_vector(call, "y", &key->y, relation_target_bits(&key->params));
}

zk_status code_key_trust(code_key *key, zk_call *call, zk_bytes encoded) {
    size_t bits = relation_target_bits(&key->params);
    uint8_t seed[CODE_SEED_BYTES];
    bit_vector y = {0};
    ZK_TRY(zk_read(call, &encoded, seed, sizeof seed));
    ZK_TRY(code_read_vector(call, &encoded, &y, bits));
    ZK_TRY(zk_read_end(call, encoded));
    if (key->present) {
        ZK_CHECK(zk_equal(seed, key->matrix_seed, sizeof seed) && zk_equal(&y, &key->y, bits_bytes(bits)),
                 "pinned-key");
        return ZK_OK;
    }
    memcpy(key->matrix_seed, seed, sizeof seed);
    key->y = y;
    expand_matrix(key);
    return ZK_OK;
}

zk_status code_read_vector(zk_call *call, zk_bytes *from, bit_vector *out, size_t len) {
    ZK_TRY(zk_read(call, from, out->byte, bits_bytes(len)));
    ZK_CHECK(bits_padding_is_clear(out, len), "padding");
    bits_trim(out, len);
    return ZK_OK;
}

zk_status code_read_light_vector(zk_call *call, zk_bytes *from, bit_vector *out, const code_params *params) {
    ZK_TRY(code_read_vector(call, from, out, params->n));
    ZK_CHECK(bits_weight(out, params->n) == params->w, "weight");
    return ZK_OK;
}

void code_write_vector(zk_call *call, const char *field, const bit_vector *vector, size_t len) {
    zk_write(call, field, vector->byte, bits_bytes(len));
}
