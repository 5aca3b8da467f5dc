#include "schemes/daa/verifier.h"

zk_status daa_verifier_init(void *state, zk_call *call, zk_bytes params) {
    daa_verifier *verifier = state;
    rogue_list_start(&verifier->base.rogues, CURVE_BYTES, params);
    return ZK_OK;
}

zk_status daa_verifier_trust(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    return daa_trust(&verifier->issuer, call, call->input[0]);
}

bool daa_has_issuer(const void *state) {
    const daa_verifier *verifier = state;
    return verifier->issuer.present;
}

zk_status daa_verifier_revoke(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    return rogue_list_add(&verifier->base.rogues, call, call->input[0]);
}

/* Input: how many, as four big-endian bytes. */
zk_status daa_verifier_revoke_random(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    ZK_REQUIRE(call->input[0].len == 4, ZK_BAD_ARGUMENT, "the count must have four bytes");
    return rogue_list_add_random(&verifier->base.rogues, call, zk_load_be32(call->input[0].data));
}

zk_status daa_verifier_screen(void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    return rogue_list_screen(&verifier->base.rogues, call, call->input[0]);
}

zk_status daa_verifier_pseudonyms(void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    return daa_send_rogue_pseudonyms(&verifier->base.rogues, call, call->input[0]);
}

void daa_verifier_save(const void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    daa_trusted_key_save(&verifier->issuer, call);
    zk_write_flag(call, "hasNonce", false);
    zk_list_save(&verifier->base.rogues.keys, call);
}

zk_status daa_verifier_load(void *state, zk_call *call, zk_bytes *saved) {
    daa_verifier *verifier = state;
    ZK_TRY(daa_trusted_key_load(&verifier->issuer, call, saved));
    ZK_TRY(daa_skip_saved_nonce(call, saved));
    return zk_list_load(&verifier->base.rogues.keys, call, saved);
}
