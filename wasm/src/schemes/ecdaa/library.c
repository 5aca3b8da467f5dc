/* The roles behind `load`. They take Xaptum's bytes as they are, and leave nonces and members to the caller. */
#include "base/params.h"
#include "schemes/ecdaa/credential.h"
#include "schemes/ecdaa/report.h"
#include "schemes/ecdaa/verifier.h"

/* Inputs: the member's request, and the nonce that it must be on. */
static zk_status bare_issue(void *state, zk_call *call) {
    const daa_issuer *issuer = state;
    ecdaa_signature response;
    ZK_REQUIRE(issuer->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(ecdaa_join_response_read(call, call->input[0], &response));
    ZK_TRY(ecdaa_check_join_response(call, &response, call->input[1]));
    return ecdaa_send_credential(issuer, call, &response.shown.blinded[DAA_D]);
}

/* Its state is Xaptum's secret key: x and y. */
static void bare_issuer_save(const void *state, zk_call *call) {
    const daa_issuer *issuer = state;
    for (size_t i = 0; i < DAA_KEY_MAX_POINTS; i++) scalar_write(call, "secret", &issuer->secret[i]);
}

static zk_status bare_issuer_load(void *state, zk_call *call, zk_bytes *saved) {
    daa_issuer *issuer = state;
    for (size_t i = 0; i < DAA_KEY_MAX_POINTS; i++) {
        ZK_TRY(scalar_read(call, saved, &issuer->secret[i]));
        /* No real key is zero, so the test says nothing of one. */
        ZK_REQUIRE(!zk_declassified(scalar_is_zero(&issuer->secret[i])), ZK_BAD_STATE, "the key is zero");
    }
    issuer->has_key = true;
    return ZK_OK;
}

static const zk_step_type BARE_ISSUER_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, daa_generate_key},
    {"issue", "Issuer Response", 2, 2, bare_issue},
};

const zk_role_type ECDAA_BARE_ISSUER = {
    ZK_ROLE("bare-issuer", daa_issuer, BARE_ISSUER_STEPS),
    .save = bare_issuer_save,
    .load = bare_issuer_load,
};

typedef struct {
    daa_verifier base;
    bool is_fidos;
    ecdaa_profile profile;
} bare_verifier;

static zk_status bare_verifier_init(void *state, zk_call *call, zk_bytes params) {
    bare_verifier *verifier = state;
    verifier->is_fidos = zk_param_is_set(params, "fido");
    verifier->profile = zk_param_is_set(params, "surrey") ? ECDAA_SURREYS : ECDAA_GUARDED;
    return daa_verifier_init(state, call, params);
}

static zk_status bare_trust(void *state, zk_call *call) {
    bare_verifier *verifier = state;
    g2_point generator = g2_generator;
    if (!verifier->is_fidos) daa_key_generator(&generator);
    return daa_trust_group_key(&verifier->base.issuer, call, call->input[0], &generator);
}

static zk_status require_issuer(const bare_verifier *verifier, zk_call *call) {
    ZK_REQUIRE(verifier->base.issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    return ZK_OK;
}

static zk_status bare_verify_batch(void *state, zk_call *call) {
    return daa_verify_batch_of(state, call, 0);
}

/* Inputs: signature, message, basename. */
static zk_status bare_verify(void *state, zk_call *call) {
    daa_claim claim = {call->input[0], zk_text(""), call->input[1], zk_optional_input(call, 2)};
    daa_pseudonym pseudonym;
    ZK_TRY(require_issuer(state, call));
    ZK_TRY(daa_check_signature(state, call, &claim, &pseudonym));
    zk_write(call, pseudonym.field, pseudonym.bytes, pseudonym.len);
    return zk_send(call, "pseudonym");
}

/* Inputs: signature, appId, and krd, the key registration data. A signature of FIDO ECDAA 1.1 is c, s, R, S, T and W,
 * with c = H([r]S, S, W, appId, SHA-256(krd)). */
static zk_status bare_verify_fido(void *state, zk_call *call) {
    zk_bytes rest = call->input[0];
    ecdaa_signature signature = {0};
    g1_point *blinded = signature.shown.blinded;
    ZK_TRY(require_issuer(state, call));
    ZK_TRY(scalar_read(call, &rest, &signature.proof.c));
    ZK_TRY(scalar_read(call, &rest, &signature.proof.s));
    ZK_TRY(ecdaa_blinded_read(call, &rest, blinded));
    ZK_TRY(zk_read_end(call, rest));

    uint8_t krd[SHA256_BYTES];
    scalar c;
    zk_sha256_of(krd, call->input[2]);
    ecdaa_recommit(&signature);
    const g1_point points[] = {signature.E, blinded[DAA_B], blinded[DAA_D]};
    ecdaa_hash(&c, points, ZK_COUNT(points), (zk_bytes[]){call->input[1], zk_view(krd, sizeof krd)}, 2);
    ZK_CHECK(scalar_equal(&c, &signature.proof.c), "signature-proof");
    return daa_check_showing(state, call, &signature.shown);
}

/* Inputs: the member's request, of which only Q counts, and the credential with its proof. */
static zk_status bare_check_credential(void *state, zk_call *call) {
    const bare_verifier *verifier = state;
    g1_point Q;
    g1_point credential[DAA_CREDENTIAL_POINTS];
    ZK_TRY(require_issuer(verifier, call));
    ZK_TRY(ecdaa_point_read(call, &(zk_bytes){call->input[0].data, call->input[0].len}, &Q));
    return ecdaa_read_credential(&verifier->base.issuer, call, call->input[1], &Q, credential);
}

/* Inputs: nonce, message. */
static zk_status bare_label(void *state, zk_call *call) {
    (void)state;
    uint8_t label[SHA256_BYTES];
    ecdaa_label(label, &(daa_claim){.nonce = call->input[0], .message = call->input[1]});
    zk_write(call, "label", label, sizeof label);
    return zk_send(call, "label");
}

static ecdaa_report_claim claim_of(const bare_verifier *verifier, const zk_call *call, size_t basename_at) {
    return (ecdaa_report_claim){call->input[0], call->input[1], zk_optional_input(call, basename_at),
                                verifier->profile};
}

/* Inputs: quote, label, expected values, basename. */
static zk_status bare_verify_quote(void *state, zk_call *call) {
    ecdaa_report_claim claim = claim_of(state, call, 3);
    return ecdaa_verify_quote(state, call, &claim, call->input[2]);
}

/* Inputs: certification, label, public area, basename. */
static zk_status bare_verify_certification(void *state, zk_call *call) {
    ecdaa_report_claim claim = claim_of(state, call, 3);
    return ecdaa_verify_certification(state, call, &claim, call->input[2]);
}

/* Inputs: signature, label, basename. */
static zk_status bare_verify_surreys(void *state, zk_call *call) {
    ecdaa_report_claim claim = claim_of(state, call, 2);
    return ecdaa_verify_surreys_signature(state, call, &claim);
}

static const zk_step_type BARE_VERIFIER_STEPS[] = {
    {"trust", "Key Check", 1, 1, bare_trust},
    {"verify", "Verify", 2, 3, bare_verify},
    {"verifyBatch", "Verify", 1, 2, bare_verify_batch},
    {"verifyFido", "Verify", 3, 3, bare_verify_fido},
    {"checkCredential", "Host Verify", 2, 2, bare_check_credential},
    {"label", "Verify", 2, 2, bare_label},
    {"verifyQuote", "Verify", 3, 4, bare_verify_quote},
    {"verifyCertification", "Verify", 3, 4, bare_verify_certification},
    {"verifySurreys", "Verify", 2, 3, bare_verify_surreys},
    {"reportPseudonyms", "Rogue List", 1, 1, ecdaa_report_pseudonyms},
};

const zk_role_type ECDAA_BARE_VERIFIER = {
    ZK_ROLE("bare-verifier", bare_verifier, BARE_VERIFIER_STEPS),
    .init = bare_verifier_init,
    .release = daa_verification_release,
};
