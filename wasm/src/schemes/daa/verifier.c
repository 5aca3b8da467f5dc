#include "schemes/daa/verifier.h"

zk_status daa_verifier_init(void *state, zk_call *call, zk_bytes params) {
    daa_verifier *verifier = state;
    rogue_list_start(&verifier->base.rogues, SCALAR_BYTES, params);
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
