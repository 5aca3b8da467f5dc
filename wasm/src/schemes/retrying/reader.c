#include "schemes/retrying/reader.h"

#include "base/secret.h"

static zk_status pin_public_key(retrying_reader *reader, zk_call *call, zk_bytes encoded) {
    size_t len = reader->shape.key_bytes;
    ZK_TRY(zk_expect_length(call, encoded, len));
    if (reader->has_key) {
        ZK_CHECK(zk_equal(encoded.data, reader->key, len), "pinned-key");
        return ZK_OK;
    }
    ZK_CHECK(verifier_decode_key(reader, encoded.data), "coefficient-range");
    memcpy(reader->key, encoded.data, len);
    reader->has_key = true;
    return ZK_OK;
}

zk_status retrying_reader_trust(void *state, zk_call *call) {
    return pin_public_key(state, call, call->input[0]);
}

static zk_status challenge_commitment(retrying_reader *reader, zk_call *call) {
    ZK_TRY(zk_read_all(call, call->input[0], reader->commitment, reader->shape.commitment_bytes));
    ZK_TRY(verifier_challenge(reader, call));
    reader->awaited = reader->shape.challenges;
    return zk_send(call, "challenge");
}

zk_status retrying_reader_challenge(void *state, zk_call *call) {
    retrying_reader *reader = state;
    ZK_REQUIRE(reader->has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(reader->awaited == 0, ZK_OUT_OF_ORDER, "an attempt is open; call finish, retry or reset");
    zk_status status = challenge_commitment(reader, call);
    if (status != ZK_OK) retrying_reader_stop(reader);
    return status;
}

static zk_status count_abort(retrying_reader *reader, zk_call *call) {
    ZK_TRY(zk_read_end(call, call->input[0]));
    reader->awaited = 0;
    reader->aborts++;
    show_number(call, "aborted attempts", reader->aborts);
    ZK_CHECK(reader->aborts < reader->shape.most_attempts, "attempt-limit");
    return zk_send(call, "retry");
}

zk_status retrying_reader_retry(void *state, zk_call *call) {
    retrying_reader *reader = state;
    ZK_REQUIRE(reader->awaited == 1, ZK_OUT_OF_ORDER, "it is not waiting for a response");
    zk_status status = count_abort(reader, call);
    if (status != ZK_OK) retrying_reader_stop(reader);
    return status;
}

/* A wrong response is final. */
zk_status retrying_reader_finish(void *state, zk_call *call) {
    retrying_reader *reader = state;
    ZK_REQUIRE(reader->awaited == 1, ZK_OUT_OF_ORDER, "it is not waiting for a response");
    retrying_reader_stop(reader);

    uint8_t *implied = zk_alloc(reader->shape.commitment_bytes);
    ZK_ALLOCATED(implied);
    zk_status status = verifier_reopen(reader, call, implied, call->input[0]);
    bool matches = status == ZK_OK && memcmp(implied, reader->commitment, reader->shape.commitment_bytes) == 0;
    zk_free(implied, reader->shape.commitment_bytes);
    ZK_TRY(status);
    ZK_CHECK(matches, "commitment");
    return ZK_OK;
}

zk_status retrying_reader_reset(void *state, zk_call *call) {
    retrying_reader_stop(state);
    return ZK_OK;
}

void retrying_reader_save(const void *state, zk_call *call) {
    const retrying_reader *reader = state;
    if (reader->has_key) zk_write(call, "pk", reader->key, reader->shape.key_bytes);
}

zk_status retrying_reader_load(void *state, zk_call *call, zk_bytes *saved) {
    if (saved->len == 0) return ZK_OK;
    zk_declassify(saved->data, saved->len); /* it is the card's public key */
    ZK_TRY(pin_public_key(state, call, *saved));
    zk_skip(saved, saved->len);
    return ZK_OK;
}
