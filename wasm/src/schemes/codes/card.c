#include "schemes/codes/card.h"

code_round *card_open_round(code_card *card) {
    return card->party.round[card->round - card->prepared];
}

void card_write_commitments(code_card *card, zk_call *call, bool afresh) {
    code_party *party = &card->party;
    if (afresh || card->round == card->unprepared) {
        card->unprepared = (uint16_t)(card->round + round_prepare(party, card->round));
        card->prepared = card->round;
    }
    for (size_t slot = 0; slot < FAMILY_SLOTS; slot++) round_write_commitment(party, card_open_round(card), slot, call);
    if (zk_inspected(call)) family_show_round(party, card_open_round(card));
    card->stage = family_has_five_passes() ? CARD_AWAITS_ALPHA : CARD_AWAITS_B;
}

zk_status card_end_run(code_card *card, zk_status status) {
    card->stage = CARD_IDLE;
    round_forget_all(&card->party);
    return status;
}

zk_status card_commit(void *state, zk_call *call) {
    code_card *card = state;
    code_party *party = &card->party;
    ZK_REQUIRE(party->has_key, ZK_OUT_OF_ORDER, "it has no key yet");

    /* The salt must be fresh: the same one gives the same coins, and two answers give the key. */
    zk_stream_read(call->rng, party->salt, code_hash_bytes(party));
    round_start_coins(party, NULL);
    card->round = 0;
    zk_write(call, "salt", party->salt, code_hash_bytes(party));
    card_write_commitments(card, call, true);
    return zk_send(call, "commitments");
}

static zk_status answer_challenge(code_card *card, zk_call *call) {
    uint8_t b;
    ZK_TRY(zk_read_all(call, call->input[0], &b, 1));
    ZK_CHECK(b < FAMILY_SLOTS, "challenge-range");
    round_write_response(&card->party, card_open_round(card), b, call);
    family_wipe_round(&card->party, card_open_round(card));
    return zk_send(call, "response");
}

zk_status card_respond(void *state, zk_call *call) {
    code_card *card = state;
    ZK_REQUIRE(card->stage == CARD_AWAITS_B, ZK_OUT_OF_ORDER, "it is not waiting for that challenge");
    zk_status status = answer_challenge(card, call);
    if (status != ZK_OK || ++card->round == card->party.rounds) return card_end_run(card, status);
    zk_mark("Commitment", 0, 0);
    card_write_commitments(card, call, false);
    return ZK_OK;
}
