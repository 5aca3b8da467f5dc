/* The card of a three-pass identification: it commits, and answers one challenge a round. */
#include "schemes/three-pass/card.h"

#include "schemes/three-pass/relation.h"

/* With the two-way Keccak the card prepares two rounds at once. It still reveals them one by one. */
enum { ROUNDS_AT_ONCE = ZK_SIMD ? 2 : 1 };

typedef struct {
    code_key key;
    code_secret secret;
    bool running;
    uint16_t round; /* the one whose commitments were sent last */
    uint8_t salt[CODE_MAX_HASH_BYTES];
    zk_stream coins;
    code_round prepared[ROUNDS_AT_ONCE];
} code_card;

static zk_status card_init(void *state, zk_call *call, zk_bytes params) {
    code_card *card = state;
    return code_key_init(&card->key, call, params);
}

static void card_release(void *state) {
    code_card *card = state;
    code_key_release(&card->key);
}

static void card_derive_key(code_card *card) {
    code_key_derive(&card->key, &card->secret, card->prepared[0].sigma.partner);
}

static zk_status card_public_key(void *state, zk_call *call) {
    code_card *card = state;
    ZK_REQUIRE(card->key.present, ZK_OUT_OF_ORDER, "it has no key yet");
    code_key_write(&card->key, call);
    return zk_send(call, "public-key");
}

static zk_status card_generate_key(void *state, zk_call *call) {
    code_card *card = state;
    ZK_REQUIRE(!card->key.present, ZK_OUT_OF_ORDER, "it already has a key");
    zk_stream_read(call->rng, card->secret.seed, CODE_SECRET_BYTES);
    card_derive_key(card);
    return card_public_key(card, call);
}

static void draw_round_seeds(code_card *card, code_round *round, uint16_t index) {
    round->salt = card->salt;
    round->index = index;
    zk_stream_read(&card->coins, round->perm_seed, CODE_SEED_BYTES);
    zk_stream_read(&card->coins, round->mask_seed, CODE_SEED_BYTES);
    for (size_t slot = 0; slot < ROUND_SLOTS; slot++) {
        zk_stream_read(&card->coins, round->slot[slot].opening, CODE_SEED_BYTES);
    }
}

static void prepare_rounds(code_card *card) {
    code_key *key = &card->key;
    bool both = ROUNDS_AT_ONCE == 2 && key->params.rounds - card->round >= 2;
    code_round *first = &card->prepared[0];
    code_round *second = both ? &card->prepared[ROUNDS_AT_ONCE - 1] : NULL;

    draw_round_seeds(card, first, card->round);
    if (both) draw_round_seeds(card, second, card->round + 1);
    round_draw_shuffles(key, first, second);
    round_draw_masks(key, first, second);
    relation_prepare(key, first, &card->secret);
    if (both) relation_prepare(key, second, &card->secret);
    for (size_t slot = 0; slot < ROUND_SLOTS; slot++) round_commit(&key->params, first, slot, second, slot);
}

static code_round *current_round(code_card *card) {
    return &card->prepared[card->round % ROUNDS_AT_ONCE];
}

static void write_commitments(code_card *card, zk_call *call) {
    static const char *const NAMES[ROUND_SLOTS] = {"C0", "C1", "C2"};
    if (card->round % ROUNDS_AT_ONCE == 0) prepare_rounds(card);
    for (size_t slot = 0; slot < ROUND_SLOTS; slot++) {
        zk_write(call, NAMES[slot], current_round(card)->slot[slot].commitment, card->key.params.hash_bytes);
    }
}

static void card_end_run(code_card *card) {
    card->running = false;
    zk_wipe(&card->coins, sizeof card->coins);
    for (size_t i = 0; i < ROUNDS_AT_ONCE; i++) round_wipe(&card->prepared[i], &card->key.params);
}

/* Starts a run, giving up any that is open. */
static zk_status card_commit(void *state, zk_call *call) {
    code_card *card = state;
    const code_params *params = &card->key.params;
    ZK_REQUIRE(card->key.present, ZK_OUT_OF_ORDER, "it has no key yet");

    /* The salt must be fresh: the same one gives the same coins, and two answers give the key. */
    uint8_t identification = 0;
    zk_stream_read(call->rng, card->salt, params->hash_bytes);
    code_stream_start(&card->coins, TAG_COINS);
    zk_stream_absorb(&card->coins, &identification, 1);
    zk_stream_absorb(&card->coins, params->label, params->label_len);
    zk_stream_absorb(&card->coins, card->secret.seed, CODE_SECRET_BYTES);
    zk_stream_absorb(&card->coins, card->salt, params->hash_bytes);
    zk_stream_finish(&card->coins);

    card->running = true;
    card->round = 0;
    zk_write(call, "salt", card->salt, params->hash_bytes);
    write_commitments(card, call);
    return zk_send(call, "commitments");
}

static zk_status answer_challenge(code_card *card, zk_call *call) {
    static const char *const NAMES[ROUND_SLOTS] = {"ρ0", "ρ1", "ρ2"};
    uint8_t challenge;
    ZK_TRY(zk_read_all(call, call->input[0], &challenge, 1));
    ZK_CHECK(challenge < ROUND_CHALLENGES, "challenge-range");

    code_round *round = current_round(card);
    for (size_t which = 0; which < 2; which++) {
        size_t slot = round_opened_slot(challenge, which);
        zk_write(call, NAMES[slot], round->slot[slot].opening, CODE_SEED_BYTES);
    }
    relation_write_reply(&card->key.params, round, challenge, call);
    round_wipe(round, &card->key.params);
    return zk_send(call, "response");
}

static zk_status card_respond(void *state, zk_call *call) {
    code_card *card = state;
    ZK_REQUIRE(card->running, ZK_OUT_OF_ORDER, "it has no open commitments; call commit first");
    zk_status status = answer_challenge(card, call);
    if (status != ZK_OK || ++card->round == card->key.params.rounds) {
        card_end_run(card);
        return status;
    }
    zk_mark("Commitment", 0, 0);
    write_commitments(card, call);
    return ZK_OK;
}

static void card_save(const void *state, zk_call *call) {
    const code_card *card = state;
    if (card->key.present) zk_write(call, "sk", card->secret.seed, CODE_SECRET_BYTES);
}

static zk_status card_load(void *state, zk_call *call, zk_bytes *saved) {
    code_card *card = state;
    if (saved->len == 0) return ZK_OK;
    ZK_TRY(zk_read(call, saved, card->secret.seed, CODE_SECRET_BYTES));
    card_derive_key(card);
    return ZK_OK;
}

static const zk_step_type CARD_STEPS[] = {
    {"respond", "Response", 1, 1, card_respond},
    {"commit", "Commitment", 0, 0, card_commit},
    {"generateKey", "Key Generation", 0, 0, card_generate_key},
    {"publicKey", "Key Export", 0, 0, card_public_key},
};

const zk_role_type THREE_PASS_CARD = {
    .name = "card",
    .state_size = sizeof(code_card),
    .steps = CARD_STEPS,
    .step_count = ZK_COUNT(CARD_STEPS),
    .init = card_init,
    .release = card_release,
    .save = card_save,
    .load = card_load,
};
