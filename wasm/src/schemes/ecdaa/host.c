/* The host: the computer around the TPM. It keeps the credential, blinds it for each signature, and writes the TPM's
 * commands. A Join, a signature and a report each start with Commit. */
#include "schemes/ecdaa/credential.h"
#include "schemes/ecdaa/report.h"
#include "schemes/tpm2/commit.h"

/* The stage says which message the host waits for. */
typedef enum {
    HOST_IDLE,
    HOST_AWAITS_REQUEST,
    HOST_AWAITS_COMMITMENT,
    HOST_AWAITS_DIGEST,
    HOST_AWAITS_JOIN_PROOF,
    HOST_AWAITS_SIGN_PROOF,
    HOST_AWAITS_REPORT,
} host_stage;

/* An exchange that is under way. It is wiped when it ends, in whatever way. */
typedef struct {
    host_stage stage;
    host_stage last_stage; /* it tells what the exchange is for */
    unsigned commitments;
    ecdaa_signature signature;
    uint8_t nonce[DAA_NONCE_BYTES];
    uint8_t s2[ECDAA_COUNTER_BYTES + ECDAA_MOST_BASENAME_BYTES];
    zk_bytes basename;
    tpm_command report;
    uint8_t subject[TPM_HANDLE_BYTES]; /* a quote's mask, or the handle of the key to certify */
    ecdaa_qualifying_data q;
} host_exchange;

typedef struct {
    daa_trusted_key issuer; /* daa_trust_input needs it first */
    bool attached;
    bool joined;
    g1_point tpk;
    tpm_client tpm;
    g1_point credential[DAA_CREDENTIAL_POINTS];
    g1_comb combs[DAA_CREDENTIAL_POINTS];
    host_exchange exchange;
    zk_buffer message; /* in a Join it is the issuer's nonce, which may have any length */
} ecdaa_host;

static void host_end_exchange(void *state) {
    ecdaa_host *host = state;
    zk_wipe(&host->exchange, sizeof host->exchange);
    zk_buffer_free(&host->message);
}

typedef zk_status (*host_move)(ecdaa_host *host, zk_call *call);

/* Makes a move, which names the next stage if there is one. A refused message ends the exchange. */
static zk_status host_advance(ecdaa_host *host, zk_call *call, host_stage expected, host_move move) {
    ZK_REQUIRE(host->exchange.stage == expected, ZK_OUT_OF_ORDER, "it is not waiting for that message");
    host->exchange.stage = HOST_IDLE;
    zk_status status = move(host, call);
    if (status != ZK_OK || host->exchange.stage == HOST_IDLE) host_end_exchange(host);
    return status;
}

static zk_status host_attach(void *state, zk_call *call) {
    ecdaa_host *host = state;
    ZK_REQUIRE(!host->attached, ZK_OUT_OF_ORDER, "it already has a TPM");
    ZK_TRY(tpm_client_attach(&host->tpm, call, call->input[0], &host->tpk));
    host->attached = true;
    return ZK_OK;
}

static zk_status require_issuer_and_tpm(const ecdaa_host *host, zk_call *call) {
    ZK_REQUIRE(host->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(host->attached, ZK_OUT_OF_ORDER, "it has no TPM yet");
    return ZK_OK;
}

static zk_status host_start_join(void *state, zk_call *call) {
    ecdaa_host *host = state;
    ZK_TRY(require_issuer_and_tpm(host, call));
    host_end_exchange(host);
    host->exchange.stage = HOST_AWAITS_REQUEST;
    g1_write(call, "tpk", &host->tpk);
    return zk_send(call, "tpm-key");
}

static zk_status ask_for_commitment(ecdaa_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    const daa_showing *shown = &exchange->signature.shown;
    ZK_CHECK(exchange->commitments < TPM_MOST_COMMITMENTS, "tpm-nonce");
    exchange->commitments++;
    exchange->stage = HOST_AWAITS_COMMITMENT;

    size_t s2_len = shown->has_pseudonym ? ECDAA_COUNTER_BYTES + exchange->basename.len : 0;
    return tpm_client_send_commit(&host->tpm, call, &shown->blinded[DAA_B], zk_view(exchange->s2, s2_len), &shown->J);
}

static zk_status take_request(ecdaa_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    ZK_TRY(zk_append(call, &host->message, call->input[0]));
    exchange->last_stage = HOST_AWAITS_JOIN_PROOF;
    exchange->signature.shown = (daa_showing){.blinded[DAA_B] = g1_generator, .blinded[DAA_D] = host->tpk};
    return ask_for_commitment(host, call);
}

static daa_claim claim_of_exchange(const ecdaa_host *host) {
    const host_exchange *exchange = &host->exchange;
    return (daa_claim){
        .nonce = zk_view(exchange->nonce, exchange->last_stage == HOST_AWAITS_JOIN_PROOF ? 0 : DAA_NONCE_BYTES),
        .message = host->message.len > 0 ? zk_contents(&host->message) : zk_text(""),
        .basename = exchange->signature.shown.has_pseudonym ? &exchange->basename : NULL,
    };
}

static zk_status ask_for_report(ecdaa_host *host, zk_call *call, const daa_claim *claim) {
    host_exchange *exchange = &host->exchange;
    bool is_quote = exchange->report == TPM_QUOTE;
    uint8_t label[SHA256_BYTES];
    ecdaa_label(label, claim);
    ecdaa_qualify(&exchange->q, &exchange->signature, zk_view(label, sizeof label), ECDAA_GUARDED);

    uint8_t handles[2][TPM_HANDLE_BYTES];
    memcpy(handles[0], exchange->subject, TPM_HANDLE_BYTES);
    memcpy(handles[1], host->tpm.handle, TPM_HANDLE_BYTES);
    tpm_start_command(call, exchange->report, is_quote ? handles[1] : (const uint8_t *)handles);
    tpm_write_sized(call, "q", zk_view(exchange->q.bytes, exchange->q.len));
    tpm_client_write_scheme(&host->tpm, call);
    if (is_quote) {
        zk_write(call, "bank", ECDAA_SELECTION_START, sizeof ECDAA_SELECTION_START);
        zk_write(call, "registers", exchange->subject, ECDAA_PCR_MASK_BYTES);
    }
    exchange->stage = HOST_AWAITS_REPORT;
    return tpm_send_command(call, is_quote ? "quote-command" : "certify-command");
}

static zk_status take_commitment(ecdaa_host *host, zk_call *call) {
    ecdaa_signature *signature = &host->exchange.signature;
    g1_point pseudonym[2] = {0};
    ZK_TRY(tpm_client_read_commitment(&host->tpm, call, call->input[0], &signature->E,
                                      signature->shown.has_pseudonym ? pseudonym : NULL));
    signature->shown.K = pseudonym[0];
    signature->L = pseudonym[1];

    daa_claim claim = claim_of_exchange(host);
    if (host->exchange.last_stage == HOST_AWAITS_REPORT) return ask_for_report(host, call, &claim);
    ecdaa_signed_data data;
    ecdaa_data_of(&data, signature, &claim);
    host->exchange.stage = HOST_AWAITS_DIGEST;
    return tpm_client_send_hash(&host->tpm, call, data.parts, ZK_COUNT(data.parts));
}

static zk_status take_digest(ecdaa_host *host, zk_call *call) {
    host->exchange.stage = host->exchange.last_stage;
    return tpm_client_send_sign(&host->tpm, call, call->input[0]);
}

/* Xaptum's form hashes k at its full length, and most TPMs drop its leading zeros. Then the host commits again. */
static zk_status take_proof(ecdaa_host *host, zk_call *call) {
    ecdaa_signature *signature = &host->exchange.signature;
    zk_bytes response = call->input[0];
    ZK_TRY(tpm_open_response(call, &response, TPM_SIGN));
    ZK_TRY(tpm_client_read_proof(&host->tpm, call, response, &signature->proof));
    bool is_usable = signature->proof.nonce_len == CURVE_BYTES && ecdaa_reduce_digest(host->tpm.digest);
    if (!is_usable) return ask_for_commitment(host, call);
    if (host->exchange.last_stage == HOST_AWAITS_JOIN_PROOF) {
        ecdaa_join_response_write(call, signature);
        return zk_send(call, "join-response");
    }
    ecdaa_signature_write(call, signature);
    return zk_send(call, "signature");
}

/* A short k would be valid here, but would tell the verifier that this TPM is one that drops zeros. */
static zk_status take_report(ecdaa_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    zk_bytes response = call->input[0];
    zk_bytes attest;
    ZK_TRY(tpm_open_response(call, &response, exchange->report));
    ZK_TRY(tpm_read_sized(call, &response, &attest, ECDAA_MOST_ATTEST_BYTES));
    ecdaa_report_digest(host->tpm.digest, zk_view(exchange->q.bytes, exchange->q.len), attest);
    ZK_TRY(tpm_client_read_proof(&host->tpm, call, response, &exchange->signature.proof));
    if (exchange->signature.proof.nonce_len != CURVE_BYTES) return ask_for_commitment(host, call);
    ecdaa_report_write(call, &exchange->signature, attest);
    return zk_send(call, exchange->report == TPM_QUOTE ? "quote" : "certification");
}

static void keep_credential(ecdaa_host *host, const g1_point credential[DAA_CREDENTIAL_POINTS]) {
    zk_mark("Precomputation", 0, 0);
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) {
        host->credential[i] = credential[i];
        g1_comb_build(&host->combs[i], &credential[i]);
    }
    host->joined = true;
}

/* The credential's proof ties it to this TPM. So this step needs no Join that is under way, and a host may restart
 * before it. */
static zk_status host_finish_join(void *state, zk_call *call) {
    ecdaa_host *host = state;
    g1_point credential[DAA_CREDENTIAL_POINTS];
    ZK_TRY(require_issuer_and_tpm(host, call));
    g1_point Q = host->tpk;
    zk_declassify(&Q, sizeof Q); /* a Join sends it */
    ZK_TRY(ecdaa_read_credential(&host->issuer, call, call->input[0], &Q, credential));
    keep_credential(host, credential);
    return ZK_OK;
}

static zk_status keep_basename(host_exchange *exchange, zk_call *call, zk_bytes basename) {
    ecdaa_use use = exchange->last_stage == HOST_AWAITS_REPORT ? ECDAA_FOR_REPORTS : ECDAA_FOR_SIGNATURES;
    ZK_REQUIRE(basename.len <= ECDAA_MOST_BASENAME_BYTES, ZK_LIMIT, "a TPM 2.0 takes a basename of at most 124 bytes");
    ZK_TRY(ecdaa_base_point(call, &exchange->signature.shown.J, exchange->s2, basename, use));
    memcpy(exchange->s2 + ECDAA_COUNTER_BYTES, basename.data, basename.len);
    exchange->basename = zk_view(exchange->s2 + ECDAA_COUNTER_BYTES, basename.len);
    exchange->signature.shown.has_pseudonym = true;
    return ZK_OK;
}

static zk_status take_nonce_and_message(ecdaa_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    size_t basename_at = exchange->last_stage == HOST_AWAITS_REPORT ? 3 : 2;
    if (call->input_count > basename_at) ZK_TRY(keep_basename(exchange, call, call->input[basename_at]));
    ZK_TRY(zk_read_all(call, call->input[0], exchange->nonce, DAA_NONCE_BYTES));
    ZK_TRY(zk_append(call, &host->message, call->input[1]));
    scalar l;
    daa_blind_credential(call, exchange->signature.shown.blinded, &l, host->combs);
    zk_wipe(&l, sizeof l);
    return ask_for_commitment(host, call);
}

/* Inputs: the verifier's nonce, the message, for a report its subject, and the basename if there is one. */
static zk_status start_showing(ecdaa_host *host, zk_call *call, tpm_command command, size_t subject_len) {
    ZK_REQUIRE(host->joined, ZK_OUT_OF_ORDER, "it has not joined");
    ZK_REQUIRE(command == TPM_SIGN || call->input[2].len == subject_len, ZK_BAD_ARGUMENT,
               "a mask has three bytes, and a handle four");
    host_end_exchange(host);
    host->exchange.last_stage = command == TPM_SIGN ? HOST_AWAITS_SIGN_PROOF : HOST_AWAITS_REPORT;
    host->exchange.report = command;
    if (command != TPM_SIGN) memcpy(host->exchange.subject, call->input[2].data, subject_len);
    return host_advance(host, call, HOST_IDLE, take_nonce_and_message);
}

static zk_status host_start_sign(void *state, zk_call *call) {
    return start_showing(state, call, TPM_SIGN, 0);
}

static zk_status host_start_quote(void *state, zk_call *call) {
    return start_showing(state, call, TPM_QUOTE, ECDAA_PCR_MASK_BYTES);
}

static zk_status host_start_certify(void *state, zk_call *call) {
    return start_showing(state, call, TPM_CERTIFY, TPM_HANDLE_BYTES);
}

static zk_status host_forward_request(void *state, zk_call *call) {
    return host_advance(state, call, HOST_AWAITS_REQUEST, take_request);
}

static zk_status host_forward_commitment(void *state, zk_call *call) {
    return host_advance(state, call, HOST_AWAITS_COMMITMENT, take_commitment);
}

static zk_status host_forward_digest(void *state, zk_call *call) {
    return host_advance(state, call, HOST_AWAITS_DIGEST, take_digest);
}

static zk_status host_forward_response(void *state, zk_call *call) {
    return host_advance(state, call, HOST_AWAITS_JOIN_PROOF, take_proof);
}

static zk_status host_finish_sign(void *state, zk_call *call) {
    return host_advance(state, call, HOST_AWAITS_SIGN_PROOF, take_proof);
}

static zk_status host_finish_report(void *state, zk_call *call) {
    return host_advance(state, call, HOST_AWAITS_REPORT, take_report);
}

static void host_save(const void *state, zk_call *call) {
    const ecdaa_host *host = state;
    daa_trusted_key_save(&host->issuer, call);
    zk_write_flag(call, "attached", host->attached);
    zk_write(call, "handle", host->tpm.handle, TPM_HANDLE_BYTES);
    if (host->attached) g1_write(call, "tpk", &host->tpk);
    zk_write_flag(call, "joined", host->joined);
    for (size_t i = 0; host->joined && i < DAA_CREDENTIAL_POINTS; i++) {
        g1_write(call, "credential", &host->credential[i]);
    }
}

static zk_status host_load(void *state, zk_call *call, zk_bytes *saved) {
    ecdaa_host *host = state;
    g1_point credential[DAA_CREDENTIAL_POINTS];
    bool joined;
    ZK_TRY(daa_trusted_key_load(&host->issuer, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &host->attached));
    ZK_TRY(zk_read(call, saved, host->tpm.handle, TPM_HANDLE_BYTES));
    if (host->attached) ZK_TRY(g1_read(call, saved, &host->tpk));
    ZK_TRY(zk_read_flag(call, saved, &joined));
    if (!joined) return ZK_OK;
    ZK_REQUIRE(host->issuer.present && host->attached, ZK_BAD_STATE, "a credential needs an issuer and a TPM");
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) ZK_TRY(g1_read(call, saved, &credential[i]));
    keep_credential(host, credential);
    return ZK_OK;
}

static const zk_step_type HOST_STEPS[] = {
    {"trust", "Key Check", 1, 1, daa_trust_input},
    {"attach", "Relay", 1, 1, host_attach},
    {"startJoin", "Relay", 0, 0, host_start_join},
    {"forwardRequest", "Relay", 1, 1, host_forward_request},
    {"forwardCommitment", "Host Commit", 1, 1, host_forward_commitment},
    {"forwardDigest", "Relay", 1, 1, host_forward_digest},
    {"forwardResponse", "Relay", 1, 1, host_forward_response},
    {"finishJoin", "Host Verify", 1, 1, host_finish_join},
    {"startSign", "Start Sign", 2, 3, host_start_sign},
    {"finishSign", "Relay", 1, 1, host_finish_sign},
    {"startQuote", "Start Sign", 3, 4, host_start_quote},
    {"startCertify", "Start Sign", 3, 4, host_start_certify},
    {"finishReport", "Relay", 1, 1, host_finish_report},
};

const zk_role_type ECDAA_HOST = {
    ZK_ROLE("host", ecdaa_host, HOST_STEPS),
    .release = host_end_exchange,
    .save = host_save,
    .load = host_load,
};
