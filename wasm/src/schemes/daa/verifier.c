#include "schemes/daa/verifier.h"

static zk_status verifier_init(void *state, zk_call *call, zk_bytes params) {
    daa_verifier *verifier = state;
    (void)call;
    rogue_list_start(&verifier->rogues, CURVE_BYTES, params);
    return ZK_OK;
}

static void verifier_release(void *state) {
    daa_verifier *verifier = state;
    zk_list_free(&verifier->rogues.keys);
}

static zk_status verifier_trust(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    return daa_trust(&verifier->issuer, call, call->input[0]);
}

static zk_status verifier_revoke(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    return rogue_list_add(&verifier->rogues, call, call->input[0]);
}

/* Input: how many, as four big-endian bytes. */
static zk_status verifier_revoke_random(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    ZK_REQUIRE(call->input[0].len == 4, ZK_BAD_ARGUMENT, "the count must have four bytes");
    return rogue_list_add_random(&verifier->rogues, call, zk_load_be32(call->input[0].data));
}

static zk_status verifier_screen(void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    return rogue_list_screen(&verifier->rogues, call, call->input[0]);
}

static zk_status verifier_pseudonyms(void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    return daa_send_rogue_pseudonyms(&verifier->rogues, call, call->input[0]);
}

static zk_status verifier_challenge(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    ZK_REQUIRE(verifier->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    zk_stream_read(call->rng, verifier->nonce, DAA_NONCE_BYTES);
    verifier->has_nonce = true;
    zk_write(call, "nV", verifier->nonce, DAA_NONCE_BYTES);
    return zk_send(call, "nonce");
}

static zk_status check_claim(const daa_verifier *verifier, zk_call *call, const daa_claim *claim,
                             daa_pseudonym *pseudonym) {
    ZK_REQUIRE(verifier->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(claim->nonce.len == DAA_NONCE_BYTES, ZK_BAD_ARGUMENT, "the nonce must have 32 bytes");
    return daa_check_signature(verifier, call, claim, pseudonym);
}

static zk_status send_pseudonym(const daa_verifier *verifier, zk_call *call, const daa_claim *claim) {
    daa_pseudonym pseudonym;
    ZK_TRY(check_claim(verifier, call, claim, &pseudonym));
    zk_write(call, "K", pseudonym.bytes, pseudonym.len);
    return zk_send(call, "pseudonym");
}

/* Inputs: signature, message, basename. Acceptance uses up the last challenge's nonce. */
static zk_status verifier_verify(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    ZK_REQUIRE(verifier->has_nonce, ZK_OUT_OF_ORDER, "it has no unused nonce; call challenge first");
    zk_bytes nonce = zk_view(verifier->nonce, DAA_NONCE_BYTES);
    daa_claim claim = {call->input[0], nonce, call->input[1], zk_optional_input(call, 2)};
    ZK_TRY(send_pseudonym(verifier, call, &claim));
    verifier->has_nonce = false;
    return ZK_OK;
}

/* Inputs: signature, nonce, message, basename. The caller answers for the nonce being fresh. */
static zk_status verifier_verify_with_nonce(void *state, zk_call *call) {
    daa_claim claim = {call->input[0], call->input[1], call->input[2], zk_optional_input(call, 3)};
    return send_pseudonym(state, call, &claim);
}

/* Inputs: signature, nonce and message, twice, and then the basename of both. */
static zk_status verifier_link(void *state, zk_call *call) {
    daa_pseudonym pseudonyms[2];
    for (size_t i = 0; i < 2; i++) {
        const zk_bytes *input = &call->input[3 * i];
        if (i > 0) zk_mark("Link", 0, 0); /* the first signature's rogue list is behind us */
        ZK_TRY(check_claim(state, call, &(daa_claim){input[0], input[1], input[2], &call->input[6]}, &pseudonyms[i]));
    }
    zk_write_flag(call, "linked", zk_equal(pseudonyms[0].bytes, pseudonyms[1].bytes, pseudonyms[0].len));
    return zk_send(call, "link");
}

/* The nonce stays behind, or each load of the state would accept the same signature once more. */
static void verifier_save(const void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    daa_trusted_key_save(&verifier->issuer, call);
    zk_write_flag(call, "hasNonce", false);
    zk_list_save(&verifier->rogues.keys, call);
}

static zk_status verifier_load(void *state, zk_call *call, zk_bytes *saved) {
    daa_verifier *verifier = state;
    bool holds_nonce;
    ZK_TRY(daa_trusted_key_load(&verifier->issuer, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &holds_nonce));
    if (holds_nonce) ZK_TRY(zk_read(call, saved, verifier->nonce, DAA_NONCE_BYTES)); /* it stays unusable */
    return zk_list_load(&verifier->rogues.keys, call, saved);
}

static const zk_step_type VERIFIER_STEPS[] = {
    {"trust", "Key Check", 1, 1, verifier_trust},
    {"challenge", "Nonce", 0, 0, verifier_challenge},
    {"verify", "Verify", 2, 3, verifier_verify},
    {"verifyWithNonce", "Verify", 3, 4, verifier_verify_with_nonce},
    {"link", "Link", 7, 7, verifier_link},
    {"revoke", "Revocation", 1, 1, verifier_revoke},
    {"revokeRandom", "Revocation", 1, 1, verifier_revoke_random},
    {"screen", "Rogue List", 1, 1, verifier_screen},
    {"pseudonyms", "Rogue List", 1, 1, verifier_pseudonyms},
};

const zk_role_type DAA_VERIFIER = {
    ZK_ROLE("verifier", daa_verifier, VERIFIER_STEPS),
    .init = verifier_init,
    .release = verifier_release,
    .save = verifier_save,
    .load = verifier_load,
};
