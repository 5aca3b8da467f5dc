#include "schemes/signing/party.h"

zk_status signing_init(void *state, zk_call *call, zk_bytes params) {
    signing_party *party = state;
    return signer_create(&party->signer, call, params);
}

void signing_release(void *state) {
    signing_party *party = state;
    if (party->signer != NULL) signer_destroy(party->signer);
    zk_buffer_free(&party->pinned);
}

zk_status signing_public_key(void *state, zk_call *call) {
    signing_party *card = state;
    ZK_REQUIRE(card->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(signer_write_public_key(card->signer, call));
    return zk_send(call, "public-key");
}

zk_status signing_generate_key(void *state, zk_call *call) {
    signing_party *card = state;
    ZK_REQUIRE(!card->has_key, ZK_OUT_OF_ORDER, "it already has a key");
    zk_stream_read(call->rng, card->seed, SIGNER_SEED_BYTES);
    signer_derive_key(card->signer, call, card->seed);
    card->has_key = true;
    return signing_public_key(card, call);
}

static zk_status pin_signing_key(signing_party *reader, zk_call *call, zk_bytes encoded) {
    if (reader->has_key) {
        ZK_TRY(zk_expect_length(call, encoded, reader->pinned.len));
        ZK_CHECK(zk_equal(encoded.data, reader->pinned.data, reader->pinned.len), "pinned-key");
        return ZK_OK;
    }
    ZK_TRY(signer_read_public_key(reader->signer, call, encoded));
    ZK_TRY(zk_append(call, &reader->pinned, encoded));
    reader->has_key = true;
    return ZK_OK;
}

zk_status signing_trust(void *state, zk_call *call) {
    return pin_signing_key(state, call, call->input[0]);
}

void signing_save_public(const void *state, zk_call *call) {
    const signing_party *reader = state;
    if (reader->has_key) zk_write(call, "pk", reader->pinned.data, reader->pinned.len);
}

zk_status signing_load_public(void *state, zk_call *call, zk_bytes *saved) {
    if (saved->len > 0) ZK_TRY(pin_signing_key(state, call, *saved));
    zk_skip(saved, saved->len);
    return ZK_OK;
}
