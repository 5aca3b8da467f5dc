#include "schemes/daa/verifier.h"

static zk_status verifier_init(void *state, zk_call *call, zk_bytes params) {
    daa_verifier *verifier = state;
    rogue_list_start(&verifier->base.rogues, CURVE_BYTES, params);
    return ZK_OK;
}

static zk_status verifier_trust(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    return daa_trust(&verifier->issuer, call, call->input[0]);
}

bool daa_has_issuer(const void *state) {
    const daa_verifier *verifier = state;
    return verifier->issuer.present;
}

static zk_status verifier_revoke(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    return rogue_list_add(&verifier->base.rogues, call, call->input[0]);
}

/* Input: how many, as four big-endian bytes. */
static zk_status verifier_revoke_random(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    ZK_REQUIRE(call->input[0].len == 4, ZK_BAD_ARGUMENT, "the count must have four bytes");
    return rogue_list_add_random(&verifier->base.rogues, call, zk_load_be32(call->input[0].data));
}

static zk_status verifier_screen(void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    return rogue_list_screen(&verifier->base.rogues, call, call->input[0]);
}

static zk_status verifier_pseudonyms(void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    return daa_send_rogue_pseudonyms(&verifier->base.rogues, call, call->input[0]);
}

static void verifier_save(const void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    daa_trusted_key_save(&verifier->issuer, call);
    zk_write_flag(call, "hasNonce", false);
    zk_list_save(&verifier->base.rogues.keys, call);
}

static zk_status verifier_load(void *state, zk_call *call, zk_bytes *saved) {
    daa_verifier *verifier = state;
    ZK_TRY(daa_trusted_key_load(&verifier->issuer, call, saved));
    ZK_TRY(daa_skip_saved_nonce(call, saved));
    return zk_list_load(&verifier->base.rogues.keys, call, saved);
}

static const zk_step_type VERIFIER_STEPS[] = {
    {"trust", "Key Check", 1, 1, verifier_trust},
    {"challenge", "Nonce", 0, 0, daa_challenge},
    {"verify", "Verify", 2, 3, daa_verify},
    {"verifyWithNonce", "Verify", 3, 4, daa_verify_with_nonce},
    {"link", "Link", 7, 7, daa_link},
    {"revoke", "Revocation", 1, 1, verifier_revoke},
    {"revokeRandom", "Revocation", 1, 1, verifier_revoke_random},
    {"screen", "Rogue List", 1, 1, verifier_screen},
    {"pseudonyms", "Rogue List", 1, 1, verifier_pseudonyms},
};

const zk_role_type DAA_VERIFIER = {
    ZK_ROLE("verifier", daa_verifier, VERIFIER_STEPS),
    .init = verifier_init,
    .release = daa_verification_release,
    .save = verifier_save,
    .load = verifier_load,
};
