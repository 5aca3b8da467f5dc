/* The classroom's roles: a cheating card, an extractor and a forger. */
#include "base/role.h"
#include "classroom/codes/forger.h"
#include "classroom/codes/tricks.h"
#include "hash/sample.h"
#include "schemes/codes/card.h"

/* The cheating card is the honest one with other rounds. */

static void fill_at_random(code_party *party, code_round *round) {
    round->gives_up = (uint8_t)zk_sample_below_vartime(&party->coins.stream, FAMILY_SLOTS);
    round->guess = family_has_five_passes() ? round_draw_alpha(party, &party->coins.stream) : 0;
    trick_fill_round(party, round);
}

/* The coins come from the secret seed, so a cheat needs one too, although it fits no key. */
static zk_status cheat_trust(void *state, zk_call *call) {
    code_party *party = state;
    party->fill_cheating = fill_at_random;
    zk_stream_read(call->rng, party->secret_seed, CODE_SECRET_BYTES);
    return code_trust(party, call);
}

/* These two steps let the simulator ask which challenge the cheat gave up, and try the open round anew. */
static zk_status cheat_confess(void *state, zk_call *call) {
    code_card *card = state;
    ZK_REQUIRE(card->stage != CARD_IDLE, ZK_OUT_OF_ORDER, "it has no open round");
    zk_write(call, "b", &card_open_round(card)->gives_up, 1);
    return zk_send(call, "given-up");
}

static zk_status cheat_rewind(void *state, zk_call *call) {
    code_card *card = state;
    ZK_REQUIRE(card->stage != CARD_IDLE, ZK_OUT_OF_ORDER, "it has no open round");
    card_write_commitments(card, call, true);
    return zk_send(call, "commitments");
}

/* Inputs: a card's first message, alpha and beta (empty with three passes), and its responses in that one
 * round to the first and to the last value of b. */
static zk_status extract_secret(void *state, zk_call *call) {
    code_party *party = state;
    code_round *round = party->round[0];
    zk_bytes first = call->input[0];
    zk_bytes beta = call->input[2];
    uint8_t commitments[CODE_MAX_SLOTS][CODE_MAX_HASH_BYTES];
    size_t len = code_hash_bytes(party);
    ZK_REQUIRE(party->has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_TRY(zk_read(call, &first, party->salt, len));
    for (size_t slot = 0; slot < FAMILY_SLOTS; slot++) ZK_TRY(zk_read(call, &first, commitments[slot], len));
    ZK_TRY(trick_read_alpha(party, call, call->input[1], &round->alpha));
    ZK_TRY(family_read_blend(party, round, call, &beta));

    for (size_t i = 0; i < 2; i++) {
        uint8_t b = i == 0 ? 0 : FAMILY_SLOTS - 1;
        zk_bytes response = call->input[3 + i];
        ZK_TRY(round_read_response(party, round, b, call, &response));
        round_reopen(party, call, b, round, NULL);
        for (size_t slot = 0; slot < FAMILY_SLOTS; slot++) {
            if (slot == round_closed_slot(b)) continue;
            ZK_CHECK(zk_equal(round->slot[slot].commitment, commitments[slot], len), "commitment");
        }
    }
    trick_write_secret(party, round, call);
    return zk_send(call, "secret");
}

static const zk_step_type CHEAT_STEPS[] = {
    {"trust", "Key Import", 1, 1, cheat_trust}, {"commit", "Commitment", 0, 0, card_commit},
    {"blend", "Response", 1, 1, trick_blend},   {"respond", "Response", 1, 1, card_respond},
    {"confess", "Rewind", 0, 0, cheat_confess}, {"rewind", "Rewind", 0, 0, cheat_rewind},
};

static const zk_step_type EXTRACTOR_STEPS[] = {
    {"trust", "Key Import", 1, 1, code_trust},
    {"extract", "Extraction", 5, 5, extract_secret},
};

static const zk_role_type CHEAT =
    CODE_ROLE("card", code_card, CHEAT_STEPS, code_party_init, code_party_release, NULL, NULL);
static const zk_role_type EXTRACTOR =
    CODE_ROLE("extractor", code_party, EXTRACTOR_STEPS, code_party_init, code_party_release, NULL, NULL);

const zk_role_type *const zk_module_roles[] = {&CHEAT, &EXTRACTOR, &CODE_FORGER, NULL};
