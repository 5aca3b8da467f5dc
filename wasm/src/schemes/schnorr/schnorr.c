/* Schnorr's identification (1989) in G1: the card knows x with X = [x]P1. It sends R = [r]P1, gets a
 * scalar c, and answers s = r + c x. It is zero knowledge only against an honest reader. */
#include "base/role.h"
#include "pairing/codec.h"
#include "pairing/show.h"

/* Both roles multiply P1 in every run, so each keeps a table of it. */
typedef struct {
    bool has_key;
    bool running;
    g1_point X;
    g1_comb base;
    scalar x;    /* only the card has x */
    scalar coin; /* the card's r, or the reader's c */
    g1_point R;
} schnorr_party;

static void build_base_table(schnorr_party *party) {
    zk_mark("Precomputation", 0, 0);
    g1_comb_build(&party->base, &g1_generator);
    party->has_key = true;
}

static void derive_public_key(schnorr_party *card) {
    g1_mul(&card->X, &card->x, &g1_generator);
    build_base_table(card);
}

static zk_status schnorr_public_key(void *state, zk_call *call) {
    schnorr_party *card = state;
    ZK_REQUIRE(card->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    g1_write(call, "X", &card->X);
    return zk_send(call, "public-key");
}

static zk_status schnorr_generate_key(void *state, zk_call *call) {
    schnorr_party *card = state;
    ZK_REQUIRE(!card->has_key, ZK_OUT_OF_ORDER, "it already has a key");
    scalar_random(&card->x, call->rng);
    derive_public_key(card);
    return schnorr_public_key(card, call);
}

static zk_status schnorr_commit(void *state, zk_call *call) {
    schnorr_party *card = state;
    ZK_REQUIRE(card->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    scalar_random(&card->coin, call->rng);
    g1_jacobian product;
    g1_comb_mul(&product, &card->coin, &card->base);
    g1_normalize(&card->R, &product, 1);
    card->running = true;
    scalar_show(call, "x", &card->x);
    scalar_show(call, "r", &card->coin);
    g1_write(call, "R", &card->R);
    return zk_send(call, "commitment");
}

static zk_status schnorr_respond(void *state, zk_call *call) {
    schnorr_party *card = state;
    scalar c;
    ZK_REQUIRE(card->running, ZK_OUT_OF_ORDER, "it has no open commitment");
    card->running = false;
    zk_status status = scalar_read_all(call, call->input[0], &c);
    if (status == ZK_OK) {
        scalar_add_product(&c, &card->coin, &c, &card->x);
        scalar_write(call, "s", &c);
    }
    zk_wipe(&card->coin, sizeof card->coin); /* a second answer for one r would give x */
    return status == ZK_OK ? zk_send(call, "response") : status;
}

static zk_status pin_key(schnorr_party *reader, zk_call *call, zk_bytes encoded) {
    g1_point X;
    ZK_TRY(g1_read_all(call, encoded, &X));
    if (reader->has_key) {
        g1_jacobian pinned;
        g1_lift(&pinned, &reader->X);
        ZK_CHECK(g1_equal(&pinned, &X), "pinned-key");
        return ZK_OK;
    }
    reader->X = X;
    build_base_table(reader);
    return ZK_OK;
}

static zk_status schnorr_trust(void *state, zk_call *call) {
    return pin_key(state, call, call->input[0]);
}

static zk_status schnorr_challenge(void *state, zk_call *call) {
    schnorr_party *reader = state;
    ZK_REQUIRE(reader->has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    reader->running = false;
    ZK_TRY(g1_read_all(call, call->input[0], &reader->R));
    scalar_random(&reader->coin, call->rng);
    reader->running = true;
    scalar_write(call, "c", &reader->coin);
    return zk_send(call, "challenge");
}

static zk_status schnorr_finish(void *state, zk_call *call) {
    schnorr_party *reader = state;
    scalar s;
    ZK_REQUIRE(reader->running, ZK_OUT_OF_ORDER, "it has sent no challenge");
    reader->running = false;
    ZK_TRY(scalar_read_all(call, call->input[0], &s));

    g1_point left;
    g1_jacobian right;
    g1_comb_mul_vartime(&right, &s, &reader->base);
    g1_normalize(&left, &right, 1);
    g1_sum_vartime(&right, &(g1_term){&reader->coin, &reader->X}, 1);
    g1_add(&right, &reader->R);
    ZK_CHECK(g1_equal(&right, &left), "equation");
    return ZK_OK;
}

static void schnorr_save_card(const void *state, zk_call *call) {
    const schnorr_party *card = state;
    if (card->has_key) scalar_write(call, "x", &card->x);
}

static zk_status schnorr_load_card(void *state, zk_call *call, zk_bytes *saved) {
    schnorr_party *card = state;
    if (saved->len == 0) return ZK_OK;
    ZK_TRY(scalar_read(call, saved, &card->x));
    derive_public_key(card);
    return ZK_OK;
}

static void schnorr_save_reader(const void *state, zk_call *call) {
    const schnorr_party *reader = state;
    if (reader->has_key) g1_write(call, "X", &reader->X);
}

static zk_status schnorr_load_reader(void *state, zk_call *call, zk_bytes *saved) {
    if (saved->len > 0) ZK_TRY(pin_key(state, call, *saved));
    zk_skip(saved, saved->len);
    return ZK_OK;
}

static const zk_step_type SCHNORR_CARD_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, schnorr_generate_key},
    {"publicKey", "Key Export", 0, 0, schnorr_public_key},
    {"commit", "Commitment", 0, 0, schnorr_commit},
    {"respond", "Response", 1, 1, schnorr_respond},
};

static const zk_step_type SCHNORR_READER_STEPS[] = {
    {"trust", "Key Import", 1, 1, schnorr_trust},
    {"challenge", "Challenge", 1, 1, schnorr_challenge},
    {"finish", "Verification", 1, 1, schnorr_finish},
};

static const zk_role_type SCHNORR_CARD = {ZK_ROLE("card", schnorr_party, SCHNORR_CARD_STEPS), .save = schnorr_save_card,
                                          .load = schnorr_load_card};

static const zk_role_type SCHNORR_READER = {ZK_ROLE("reader", schnorr_party, SCHNORR_READER_STEPS),
                                            .save = schnorr_save_reader, .load = schnorr_load_reader};

const zk_role_type *const zk_module_roles[] = {&SCHNORR_CARD, &SCHNORR_READER, NULL};
