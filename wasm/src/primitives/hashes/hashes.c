/* The symmetric primitives as steps, for the benchmark and for tests against other libraries. */
#include "base/role.h"
#include "hash/aes.h"
#include "hash/tagged.h"

/* The running SHA3-256 of `absorb` and `digest`. */
static zk_status start_digest(void *state, zk_call *call, zk_bytes params) {
    zk_stream_start(state, ZK_SHA3_256);
    return ZK_OK;
}

static zk_status absorb_chunk(void *state, zk_call *call) {
    zk_stream_absorb(state, call->input[0].data, call->input[0].len);
    return ZK_OK;
}

/* Makes room for a message of one field, to be filled in place. */
static zk_status reserve_output(zk_call *call, size_t len, uint8_t **out) {
    *out = zk_buffer_extend(&call->message, len);
    ZK_ALLOCATED(*out);
    zk_write(call, "output", NULL, 0);
    return zk_send(call, "output");
}

static zk_status squeeze_output(zk_stream *stream, zk_call *call, size_t len) {
    uint8_t *out;
    ZK_TRY(reserve_output(call, len, &out));
    zk_stream_finish(stream);
    zk_stream_read(stream, out, len);
    return ZK_OK;
}

static zk_status finish_digest(void *state, zk_call *call) {
    ZK_TRY(squeeze_output(state, call, 32));
    zk_stream_start(state, ZK_SHA3_256);
    return ZK_OK;
}

/* Steps with a choice of length take it first, as two little-endian bytes. */
static zk_status read_output_length(zk_call *call, size_t *len) {
    ZK_REQUIRE(call->input[0].len == 2, ZK_BAD_ARGUMENT, "the output length must have two bytes");
    *len = zk_load_le16(call->input[0].data);
    return ZK_OK;
}

static zk_status hash_last_input(zk_call *call, zk_sponge_kind kind, size_t len) {
    zk_bytes data = call->input[call->input_count - 1];
    zk_stream stream;
    zk_stream_start(&stream, kind);
    zk_stream_absorb(&stream, data.data, data.len);
    return squeeze_output(&stream, call, len);
}

static zk_status run_sha3_512(void *state, zk_call *call) {
    return hash_last_input(call, ZK_SHA3_512, 64);
}

static zk_status run_shake(zk_call *call, zk_sponge_kind kind) {
    size_t len;
    ZK_TRY(read_output_length(call, &len));
    return hash_last_input(call, kind, len);
}

static zk_status run_shake128(void *state, zk_call *call) {
    return run_shake(call, ZK_SHAKE128);
}

static zk_status run_shake256(void *state, zk_call *call) {
    return run_shake(call, ZK_SHAKE256);
}

static zk_status run_sha256(void *state, zk_call *call) {
    uint8_t *out;
    zk_sha256 hash;
    ZK_TRY(reserve_output(call, SHA256_BYTES, &out));
    zk_sha256_start(&hash);
    for (size_t i = 0; i < call->input_count; i++) zk_sha256_absorb(&hash, call->input[i].data, call->input[i].len);
    zk_sha256_finish(&hash, out);
    return ZK_OK;
}

/* Inputs: the length, the tag and the arguments. A tag is hashed like any argument. */
static zk_status run_tagged(void *state, zk_call *call) {
    size_t len;
    uint8_t *out;
    zk_sha256 hash;
    ZK_TRY(read_output_length(call, &len));
    ZK_TRY(reserve_output(call, len, &out));
    zk_sha256_start(&hash);
    for (size_t i = 1; i < call->input_count; i++) zk_tagged_add(&hash, call->input[i].data, call->input[i].len);
    zk_tagged_finish(&hash, out, len);
    return ZK_OK;
}

static zk_status run_aes_ctr(void *state, zk_call *call) {
    zk_bytes data = call->input[1];
    uint8_t *out;
    ZK_REQUIRE(call->input[0].len == AES_KEY_BYTES, ZK_BAD_ARGUMENT, "the key must have 16 bytes");
    ZK_TRY(reserve_output(call, data.len, &out));
    memcpy(out, data.data, data.len);
    zk_aes_ctr(out, data.len, call->input[0].data);
    return ZK_OK;
}

static zk_status run_emac(void *state, zk_call *call) {
    uint8_t *out;
    ZK_REQUIRE(call->input[0].len == EMAC_KEY_BYTES, ZK_BAD_ARGUMENT, "the key must have 32 bytes");
    ZK_TRY(reserve_output(call, AES_BLOCK_BYTES, &out));
    zk_aes_emac(out, call->input[0].data, call->input[1]);
    return ZK_OK;
}

static zk_status run_random(void *state, zk_call *call) {
    size_t len;
    uint8_t *out;
    ZK_TRY(read_output_length(call, &len));
    ZK_TRY(reserve_output(call, len, &out));
    zk_stream_read(call->rng, out, len);
    return ZK_OK;
}

static const zk_step_type HASH_STEPS[] = {
    {"absorb", "SHA3-256", 1, 1, absorb_chunk},
    {"digest", "SHA3-256", 0, 0, finish_digest},
    {"sha3512", "SHA3-512", 1, 1, run_sha3_512},
    {"shake128", "SHAKE128", 2, 2, run_shake128},
    {"shake256", "SHAKE256", 2, 2, run_shake256},
    {"sha256", "SHA-256", 0, ZK_MAX_INPUTS, run_sha256},
    {"tagged", "Tagged Hash", 2, ZK_MAX_INPUTS, run_tagged},
    {"aesCtr", "AES-128-CTR", 2, 2, run_aes_ctr},
    {"emac", "EMAC", 2, 2, run_emac},
    {"random", "Generator", 1, 1, run_random},
};

static const zk_role_type HASH_HOST = {ZK_ROLE("host", zk_stream, HASH_STEPS), .init = start_digest};

const zk_role_type *const zk_module_roles[] = {&HASH_HOST, NULL};
