#include "schemes/daa/verification.h"

void daa_verification_release(void *state) {
    daa_verification *verifier = state;
    zk_list_free(&verifier->rogues.keys);
}

zk_status daa_challenge(void *state, zk_call *call) {
    daa_verification *verifier = state;
    ZK_REQUIRE(daa_has_issuer(verifier), ZK_OUT_OF_ORDER, "it trusts no public key yet");
    zk_stream_read(call->rng, verifier->nonce, DAA_NONCE_BYTES);
    verifier->has_nonce = true;
    zk_write(call, "nV", verifier->nonce, DAA_NONCE_BYTES);
    return zk_send(call, "nonce");
}

static zk_status check_claim(const daa_verification *verifier, zk_call *call, const daa_claim *claim,
                             daa_pseudonym *pseudonym) {
    ZK_REQUIRE(daa_has_issuer(verifier), ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(claim->nonce.len == DAA_NONCE_BYTES, ZK_BAD_ARGUMENT, "the nonce must have 32 bytes");
    return daa_check_signature(verifier, call, claim, pseudonym);
}

static zk_status send_pseudonym(const daa_verification *verifier, zk_call *call, const daa_claim *claim) {
    daa_pseudonym pseudonym;
    ZK_TRY(check_claim(verifier, call, claim, &pseudonym));
    zk_write(call, pseudonym.field, pseudonym.bytes, pseudonym.len);
    return zk_send(call, "pseudonym");
}

/* Inputs: signature, message, basename. Acceptance uses up the last challenge's nonce. */
zk_status daa_verify(void *state, zk_call *call) {
    daa_verification *verifier = state;
    ZK_REQUIRE(verifier->has_nonce, ZK_OUT_OF_ORDER, "it has no unused nonce; call challenge first");
    zk_bytes nonce = zk_view(verifier->nonce, DAA_NONCE_BYTES);
    daa_claim claim = {call->input[0], nonce, call->input[1], zk_optional_input(call, 2)};
    ZK_TRY(send_pseudonym(verifier, call, &claim));
    verifier->has_nonce = false;
    return ZK_OK;
}

/* Inputs: signature, nonce, message, basename. The caller answers for the nonce being fresh. */
zk_status daa_verify_with_nonce(void *state, zk_call *call) {
    daa_claim claim = {call->input[0], call->input[1], call->input[2], zk_optional_input(call, 3)};
    return send_pseudonym(state, call, &claim);
}

/* Inputs: signature, nonce and message, twice, and then the basename of both. */
zk_status daa_link(void *state, zk_call *call) {
    daa_pseudonym pseudonyms[2];
    for (size_t i = 0; i < 2; i++) {
        const zk_bytes *input = &call->input[3 * i];
        if (i > 0) zk_mark(call->part, 0, 0); /* the first signature has moved on to other parts */
        ZK_TRY(check_claim(state, call, &(daa_claim){input[0], input[1], input[2], &call->input[6]}, &pseudonyms[i]));
    }
    zk_write_flag(call, "linked", zk_equal(pseudonyms[0].bytes, pseudonyms[1].bytes, pseudonyms[0].len));
    return zk_send(call, "link");
}

zk_status daa_skip_saved_nonce(zk_call *call, zk_bytes *saved) {
    bool holds_nonce;
    zk_bytes unused;
    ZK_TRY(zk_read_flag(call, saved, &holds_nonce));
    return holds_nonce ? zk_read_view(call, saved, &unused, DAA_NONCE_BYTES) : ZK_OK;
}
