/* The reader of a three-pass identification: it challenges, and stops at the first failed check. */
#include "schemes/three-pass/reader.h"

#include "hash/sample.h"
#include "schemes/three-pass/relation.h"

typedef struct {
    code_key key;
    uint16_t asked; /* challenges sent in this run; 0 between runs */
    uint8_t challenge;
    uint8_t salt[CODE_MAX_HASH_BYTES];
    uint8_t commitments[ROUND_SLOTS][CODE_MAX_HASH_BYTES];
    code_round rebuilt;
} code_reader;

static zk_status reader_init(void *state, zk_call *call, zk_bytes params) {
    code_reader *reader = state;
    return code_key_init(&reader->key, call, params);
}

static void reader_release(void *state) {
    code_reader *reader = state;
    code_key_release(&reader->key);
}

static zk_status reader_trust(void *state, zk_call *call) {
    code_reader *reader = state;
    return code_key_trust(&reader->key, call, call->input[0]);
}

static zk_status check_response(code_reader *reader, zk_call *call, zk_bytes *message) {
    code_round *round = &reader->rebuilt;
    size_t first = round_opened_slot(reader->challenge, 0);
    size_t second = round_opened_slot(reader->challenge, 1);
    round->salt = reader->salt;
    round->index = reader->asked - 1;
    ZK_TRY(zk_read(call, message, round->slot[first].opening, CODE_SEED_BYTES));
    ZK_TRY(zk_read(call, message, round->slot[second].opening, CODE_SEED_BYTES));
    ZK_TRY(relation_reopen(&reader->key, round, reader->challenge, call, message));

    size_t len = reader->key.params.hash_bytes;
    round_commit(&reader->key.params, round, first, round, second);
    ZK_CHECK(zk_equal(round->slot[first].commitment, reader->commitments[first], len), "first-commitment");
    ZK_CHECK(zk_equal(round->slot[second].commitment, reader->commitments[second], len), "second-commitment");
    return ZK_OK;
}

/* The first message starts with the salt, and each later one with the last round's response. */
static zk_status read_commitments(code_reader *reader, zk_call *call, zk_bytes message) {
    size_t len = reader->key.params.hash_bytes;
    if (reader->asked == 0) {
        ZK_TRY(zk_read(call, &message, reader->salt, len));
    } else {
        ZK_TRY(check_response(reader, call, &message));
    }
    for (size_t slot = 0; slot < ROUND_SLOTS; slot++) ZK_TRY(zk_read(call, &message, reader->commitments[slot], len));
    return zk_read_end(call, message);
}

static zk_status reader_challenge(void *state, zk_call *call) {
    code_reader *reader = state;
    ZK_REQUIRE(reader->key.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(reader->asked < reader->key.params.rounds, ZK_OUT_OF_ORDER, "every round was asked; call finish");
    zk_status status = read_commitments(reader, call, call->input[0]);
    if (status != ZK_OK) {
        reader->asked = 0;
        return status;
    }
    if (reader->asked++ == 0) {
        call->part = "Challenge"; /* there was no response to verify yet */
    } else {
        zk_mark("Challenge", 0, 0);
    }
    reader->challenge = (uint8_t)zk_sample_below(call->rng, ROUND_CHALLENGES);
    zk_write(call, "b", &reader->challenge, 1);
    return zk_send(call, "challenge");
}

static zk_status check_last_response(code_reader *reader, zk_call *call, zk_bytes message) {
    ZK_CHECK(reader->asked == reader->key.params.rounds, "all-rounds");
    ZK_TRY(check_response(reader, call, &message));
    return zk_read_end(call, message);
}

static zk_status reader_finish(void *state, zk_call *call) {
    code_reader *reader = state;
    ZK_REQUIRE(reader->key.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    zk_status status = check_last_response(reader, call, call->input[0]);
    reader->asked = 0;
    return status;
}

static zk_status reader_reset(void *state, zk_call *call) {
    code_reader *reader = state;
    (void)call;
    reader->asked = 0;
    return ZK_OK;
}

static void reader_save(const void *state, zk_call *call) {
    const code_reader *reader = state;
    if (reader->key.present) code_key_write(&reader->key, call);
}

static zk_status reader_load(void *state, zk_call *call, zk_bytes *saved) {
    code_reader *reader = state;
    if (saved->len > 0) ZK_TRY(code_key_trust(&reader->key, call, *saved));
    zk_skip(saved, saved->len);
    return ZK_OK;
}

static const zk_step_type READER_STEPS[] = {
    {"challenge", "Verification", 1, 1, reader_challenge},
    {"finish", "Verification", 1, 1, reader_finish},
    {"trust", "Key Import", 1, 1, reader_trust},
    {"reset", "Reset", 0, 0, reader_reset},
};

const zk_role_type THREE_PASS_READER = {
    .name = "reader",
    .state_size = sizeof(code_reader),
    .steps = READER_STEPS,
    .step_count = ZK_COUNT(READER_STEPS),
    .init = reader_init,
    .release = reader_release,
    .save = reader_save,
    .load = reader_load,
};
