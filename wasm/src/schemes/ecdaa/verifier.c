/* Verify of ECDAA, for signatures and for quotes. The role around it is in schemes/daa/verifier.c. */
#include "schemes/ecdaa/verifier.h"

#include "schemes/ecdaa/report.h"

zk_status daa_check_proof(const daa_verifier *verifier, zk_call *call, const daa_claim *claim, daa_showing *shown) {
    (void)verifier; /* this form's proof does not cover the issuer's key */
    ecdaa_signature signature;
    ZK_TRY(ecdaa_signature_read(call, claim->signature, &signature, claim->basename));
    ZK_CHECK(ecdaa_proof_holds(&signature, claim), "signature-proof");
    *shown = signature.shown;
    return ZK_OK;
}

void daa_name_pseudonym(daa_pseudonym *pseudonym, const daa_showing *shown) {
    *pseudonym = (daa_pseudonym){.field = "K", .len = shown->has_pseudonym ? ECDAA_POINT_BYTES : 0};
    if (shown->has_pseudonym) ecdaa_point_to_bytes(pseudonym->bytes, &shown->K);
}

zk_status daa_send_rogue_pseudonyms(const rogue_list *rogues, zk_call *call, zk_bytes basename) {
    g1_point J;
    uint8_t counter[ECDAA_COUNTER_BYTES];
    ZK_TRY(ecdaa_base_point(call, &J, counter, basename, ECDAA_FOR_SIGNATURES));
    return rogue_list_send_multiples(rogues, call, &J);
}

zk_status ecdaa_report_pseudonyms(void *state, zk_call *call) {
    const daa_verifier *verifier = state;
    g1_point J;
    uint8_t counter[ECDAA_COUNTER_BYTES];
    ZK_TRY(ecdaa_base_point(call, &J, counter, call->input[0], ECDAA_FOR_REPORTS));
    return rogue_list_send_multiples(&verifier->base.rogues, call, &J);
}

static zk_status check_quote(const daa_verifier *verifier, zk_call *call, const daa_claim *claim, zk_bytes expected) {
    uint8_t label[SHA256_BYTES];
    ZK_REQUIRE(claim->nonce.len == DAA_NONCE_BYTES, ZK_BAD_ARGUMENT, "the nonce must have 32 bytes");
    ecdaa_label(label, claim);
    ecdaa_report_claim quote = {claim->signature, zk_view(label, sizeof label), claim->basename, ECDAA_GUARDED};
    return ecdaa_verify_quote(verifier, call, &quote, expected);
}

/* Inputs: quote, message, expected values, basename. Acceptance uses up the last challenge's nonce. */
static zk_status verifier_verify_quote(void *state, zk_call *call) {
    daa_verifier *verifier = state;
    ZK_REQUIRE(verifier->base.has_nonce, ZK_OUT_OF_ORDER, "it has no unused nonce; call challenge first");
    zk_bytes nonce = zk_view(verifier->base.nonce, DAA_NONCE_BYTES);
    daa_claim claim = {call->input[0], nonce, call->input[1], zk_optional_input(call, 3)};
    ZK_TRY(check_quote(verifier, call, &claim, call->input[2]));
    verifier->base.has_nonce = false;
    return ZK_OK;
}

/* Inputs: quote, nonce, message, expected values, basename. The caller answers for the nonce being fresh. */
static zk_status verifier_verify_quote_with_nonce(void *state, zk_call *call) {
    daa_claim claim = {call->input[0], call->input[1], call->input[2], zk_optional_input(call, 4)};
    return check_quote(state, call, &claim, call->input[3]);
}

static const zk_step_type VERIFIER_STEPS[] = {
    DAA_VERIFIER_STEPS,
    {"verifyBatch", "Verify", 1, 2, daa_verify_batch},
    {"verifyQuote", "Verify", 3, 4, verifier_verify_quote},
    {"verifyQuoteWithNonce", "Verify", 4, 5, verifier_verify_quote_with_nonce},
    {"reportPseudonyms", "Rogue List", 1, 1, ecdaa_report_pseudonyms},
};

const zk_role_type ECDAA_VERIFIER = {DAA_VERIFIER_ROLE(VERIFIER_STEPS)};
