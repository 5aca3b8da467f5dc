#include "schemes/retrying/card.h"

static void expand_secret_key(retrying_card *card, const zk_call *call) {
    xof_expand(&card->coins, XOF_KEY, card->label, card->sk);
    prover_derive_key(card, call, &card->coins);
    card->has_key = true;
    retrying_card_stop(card);
}

void retrying_card_stop(retrying_card *card) {
    card->awaited = 0;
    card->aborted = false;
    zk_wipe(&card->coins, sizeof card->coins);
    prover_forget(card);
}

zk_status retrying_card_public_key(void *state, zk_call *call) {
    retrying_card *card = state;
    ZK_REQUIRE(card->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(prover_write_key(card, call));
    return zk_send(call, "public-key");
}

zk_status retrying_card_generate_key(void *state, zk_call *call) {
    retrying_card *card = state;
    ZK_REQUIRE(!card->has_key, ZK_OUT_OF_ORDER, "it already has a key");
    zk_stream_read(call->rng, card->sk, sizeof card->sk);
    expand_secret_key(card, call);
    return retrying_card_public_key(card, call);
}

static zk_status open_attempt(retrying_card *card, zk_call *call) {
    card->aborted = false;
    card->awaited = 0;
    ZK_TRY(prover_commit(card, call, &card->coins));
    card->awaited = card->challenges;
    return zk_send(call, "commitment");
}

/* Starts a run, giving up any that is open. */
zk_status retrying_card_commit(void *state, zk_call *call) {
    retrying_card *card = state;
    ZK_REQUIRE(card->has_key, ZK_OUT_OF_ORDER, "it has no key yet");

    /* These bytes must be fresh: two answers under the same coins give the key. */
    uint8_t fresh[LATTICE_SEED_BYTES];
    zk_stream_read(call->rng, fresh, sizeof fresh);
    xof_start(&card->coins, XOF_COINS, card->label);
    zk_stream_absorb(&card->coins, card->sk, sizeof card->sk);
    zk_stream_absorb(&card->coins, fresh, sizeof fresh);
    zk_stream_finish(&card->coins);
    zk_wipe(fresh, sizeof fresh);
    return open_attempt(card, call);
}

zk_status retrying_card_respond(void *state, zk_call *call) {
    retrying_card *card = state;
    ZK_REQUIRE(card->awaited == 1, ZK_OUT_OF_ORDER, "no attempt is waiting for its response");
    zk_status status = prover_respond(card, call, call->input[0]);
    if (status != ZK_OK || call->message.len > 0) {
        retrying_card_stop(card);
        return status == ZK_OK ? zk_send(call, "response") : status;
    }
    card->awaited = 0;
    card->aborted = true;
    prover_forget(card);
    return zk_send(call, "abort");
}

zk_status retrying_card_recommit(void *state, zk_call *call) {
    retrying_card *card = state;
    ZK_REQUIRE(card->aborted, ZK_OUT_OF_ORDER, "it has not just aborted; call commit to start a run");
    zk_status status = zk_read_end(call, call->input[0]);
    if (status == ZK_OK) return open_attempt(card, call);
    retrying_card_stop(card);
    return status;
}

/* After an abort no commitment is open, yet the next one would come from the run's coins. */
void retrying_card_stir(void *state, zk_stream *rng) {
    retrying_card *card = state;
    if (!card->aborted) return;
    uint8_t fresh[ZK_SEED_BYTES];
    zk_stream_read(rng, fresh, sizeof fresh);
    zk_rng_stir(&card->coins, fresh);
    zk_wipe(fresh, sizeof fresh);
}

void retrying_card_save(const void *state, zk_call *call) {
    const retrying_card *card = state;
    if (card->has_key) zk_write(call, "sk", card->sk, sizeof card->sk);
}

zk_status retrying_card_load(void *state, zk_call *call, zk_bytes *saved) {
    retrying_card *card = state;
    if (saved->len == 0) return ZK_OK;
    ZK_TRY(zk_read(call, saved, card->sk, sizeof card->sk));
    expand_secret_key(card, call);
    return ZK_OK;
}
