#include "schemes/codes/reader.h"

#include "hash/sample.h"

zk_status reader_end_run(code_reader *reader, zk_status status) {
    reader->begun = 0;
    reader->awaits_blend = false;
    return status;
}

static zk_status check_response(code_reader *reader, zk_call *call, zk_bytes *message) {
    code_party *party = &reader->party;
    code_round *round = party->round[0];
    round->index = reader->begun - 1;
    ZK_TRY(round_read_response(party, round, reader->b, call, message));
    round_reopen(party, call, reader->b, round, NULL);
    for (size_t slot = 0; slot < FAMILY_SLOTS; slot++) {
        if (slot == round_closed_slot(reader->b)) continue;
        ZK_CHECK(zk_equal(round->slot[slot].commitment, reader->commitments[slot], code_hash_bytes(party)),
                 "commitment");
    }
    return ZK_OK;
}

static zk_status read_commitments(code_reader *reader, zk_call *call, zk_bytes message) {
    size_t len = code_hash_bytes(&reader->party);
    if (reader->begun == 0) {
        ZK_TRY(zk_read(call, &message, reader->party.salt, len));
    } else {
        ZK_TRY(check_response(reader, call, &message));
    }
    for (size_t slot = 0; slot < FAMILY_SLOTS; slot++) ZK_TRY(zk_read(call, &message, reader->commitments[slot], len));
    return zk_read_end(call, message);
}

zk_status reader_begin_round(code_reader *reader, zk_call *call) {
    ZK_REQUIRE(reader->party.has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(!reader->awaits_blend, ZK_OUT_OF_ORDER, "it is waiting for the answer to its first challenge");
    ZK_REQUIRE(reader->begun < reader->party.rounds, ZK_OUT_OF_ORDER, "every round was asked; call finish");
    zk_status status = read_commitments(reader, call, call->input[0]);
    if (status != ZK_OK) return reader_end_run(reader, status);
    if (reader->begun++ == 0) {
        call->part = "Challenge"; /* there was no response to verify yet */
    } else {
        zk_mark("Challenge", 0, 0);
    }
    return ZK_OK;
}

zk_status reader_send_b(code_reader *reader, zk_call *call) {
    reader->b = (uint8_t)zk_sample_below_vartime(call->rng, FAMILY_SLOTS);
    zk_write(call, "b", &reader->b, 1);
    return zk_send(call, "challenge");
}

static zk_status check_last_response(code_reader *reader, zk_call *call, zk_bytes message) {
    ZK_CHECK(reader->begun == reader->party.rounds && !reader->awaits_blend, "all-rounds");
    ZK_TRY(check_response(reader, call, &message));
    return zk_read_end(call, message);
}

zk_status reader_finish(void *state, zk_call *call) {
    code_reader *reader = state;
    ZK_REQUIRE(reader->party.has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    return reader_end_run(reader, check_last_response(reader, call, call->input[0]));
}

zk_status reader_reset(void *state, zk_call *call) {
    return reader_end_run(state, ZK_OK);
}
