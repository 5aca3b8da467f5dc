/* The host: the computer around the TPM. It holds the credential and half of the key, and does all the
 * work that depends on the basename. */
#include "schemes/daa-opt/signer.h"
#include "schemes/tpm2/client.h"

/* The stage says which message the host waits for. */
typedef enum {
    HOST_IDLE,
    HOST_AWAITS_REQUEST,
    HOST_AWAITS_COMMITMENT,
    HOST_AWAITS_DIGEST,
    HOST_AWAITS_JOIN_PROOF,
    HOST_AWAITS_SIGN_PROOF,
    HOST_AWAITS_CREDENTIAL,
} host_stage;

/* A Join or a signature that is under way. It is wiped when it ends, in whatever way. */
typedef struct {
    host_stage stage;
    bool signing;
    unsigned commitments;
    uint8_t issuer_nonce[DAA_NONCE_BYTES];
    opt_credential offered; /* the credential is not checked yet */
    opt_subject subject;
    opt_draft draft;
} host_exchange;

/* C commits to these. The issuer certifies one C for each TPM, so a Join that broke off is taken up with the same. */
typedef struct {
    bool present;
    scalar hsk;
    scalar u;
} host_opening;

typedef struct {
    daa_trusted_key issuer; /* daa_trust_input needs it first */
    bool attached;
    bool joined;
    g1_point tpk;
    tpm_client tpm;
    opt_signer signer;
    host_opening opening;
    host_exchange exchange;
    zk_buffer basename;
    zk_bytes basename_view;
    pairing_lines basename_lines;
} opt_host;

static void host_end_exchange(void *state) {
    opt_host *host = state;
    zk_wipe(&host->exchange, sizeof host->exchange);
    zk_buffer_free(&host->basename);
}

typedef zk_status (*host_move)(opt_host *host, zk_call *call);

/* Makes a move, which names the next stage if there is one. A refused message ends the exchange. */
static zk_status host_advance(opt_host *host, zk_call *call, host_stage expected, host_move move) {
    ZK_REQUIRE(host->exchange.stage == expected, ZK_OUT_OF_ORDER, "it is not waiting for that message");
    host->exchange.stage = HOST_IDLE;
    zk_status status = move(host, call);
    if (status != ZK_OK || host->exchange.stage == HOST_IDLE) host_end_exchange(host);
    return status;
}

static zk_status host_attach(void *state, zk_call *call) {
    opt_host *host = state;
    ZK_REQUIRE(!host->attached, ZK_OUT_OF_ORDER, "it already has a TPM");
    ZK_TRY(tpm_client_attach(&host->tpm, call, call->input[0], &host->tpk));
    host->attached = true;
    return ZK_OK;
}

static zk_status host_start_join(void *state, zk_call *call) {
    opt_host *host = state;
    ZK_REQUIRE(host->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(host->attached, ZK_OUT_OF_ORDER, "it has no TPM yet");
    host_end_exchange(host);
    host->exchange.stage = HOST_AWAITS_REQUEST;
    g1_write(call, "tpk", &host->tpk);
    return zk_send(call, "tpm-key");
}

static zk_status ask_for_commitment(opt_host *host, zk_call *call) {
    ZK_CHECK(host->exchange.commitments < TPM_MOST_COMMITMENTS, "tpm-nonce");
    host->exchange.commitments++;
    host->exchange.stage = HOST_AWAITS_COMMITMENT;
    tpm_start_command(call, TPM_COMMIT, host->tpm.handle);
    tpm_write_constant(call, "P1", TPM_NO_POINT);
    tpm_write_constant(call, "s2,y2", TPM_NO_BASENAME);
    return tpm_send_command(call, "commit-command");
}

/* A TPM that pads its nonce with zeros has hashed them too, and no verifier would. Then the proof is not `usable`. */
static zk_status read_tpm_proof(const opt_host *host, zk_call *call, tpm_proof *proof, bool *usable) {
    zk_bytes response = call->input[0];
    ZK_TRY(tpm_open_response(call, &response, TPM_SIGN));
    ZK_TRY(tpm_client_read_proof(&host->tpm, call, response, proof));
    *usable = proof->nonce_len > 0 && proof->nonce_len == tpm_trimmed_len(&proof->nonce);
    return ZK_OK;
}

static zk_status take_request(opt_host *host, zk_call *call) {
    ZK_TRY(zk_read_all(call, call->input[0], host->exchange.issuer_nonce, DAA_NONCE_BYTES));
    return ask_for_commitment(host, call);
}

static const pairing_lines *lines_of_basename(const opt_host *host) {
    return host->exchange.subject.basename != NULL ? &host->basename_lines : NULL;
}

static zk_status take_commitment(opt_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    opt_draft *draft = &exchange->draft;
    g1_point E;
    opt_signed_data data;
    ZK_TRY(tpm_client_read_commitment(&host->tpm, call, call->input[0], &E, NULL));
    if (exchange->signing) {
        opt_draft_commit(draft, &E, lines_of_basename(host));
        opt_sign_data(&data, &host->issuer.key, &draft->signature, &draft->commitments, &exchange->subject);
    } else {
        opt_join_data(&data, &host->issuer.key, &host->tpk, &E, exchange->issuer_nonce);
    }
    exchange->stage = HOST_AWAITS_DIGEST;
    return tpm_client_send_hash(&host->tpm, call, &(zk_bytes){data.bytes, data.len}, 1);
}

static zk_status take_digest(opt_host *host, zk_call *call) {
    host->exchange.stage = host->exchange.signing ? HOST_AWAITS_SIGN_PROOF : HOST_AWAITS_JOIN_PROOF;
    return tpm_client_send_sign(&host->tpm, call, call->input[0]);
}

/* C = [hsk]G + [u']h0, with a proof that the host knows both. */
static void commit_to_host_key(opt_host *host, opt_join_response *response, zk_stream *rng) {
    const daa_public_key *key = &host->issuer.key;
    const g1_point *h0 = &key->generators[OPT_H0];
    opt_credential *offered = &host->exchange.offered;
    scalar masks[2];
    if (!host->opening.present) {
        scalar_random(&host->opening.hsk, rng);
        scalar_random(&host->opening.u, rng);
        host->opening.present = true;
    }
    offered->hsk = host->opening.hsk;
    offered->u = host->opening.u;
    for (size_t i = 0; i < 2; i++) scalar_random(&masks[i], rng);

    g1_jacobian sums[2];
    g1_point points[2];
    g1_sum(&sums[0], (g1_term[]){{&offered->hsk, &g1_generator}, {&offered->u, h0}}, 2);
    g1_sum(&sums[1], (g1_term[]){{&masks[0], &g1_generator}, {&masks[1], h0}}, 2);
    g1_normalize(points, sums, 2);
    response->C = points[0];
    opt_join_challenge(&response->ch, key, response, &points[1], host->exchange.issuer_nonce);
    scalar_add_product(&response->sh, &masks[0], &response->ch, &offered->hsk);
    scalar_add_product(&response->su, &masks[1], &response->ch, &offered->u);
    zk_wipe(masks, sizeof masks);
}

static zk_status take_join_proof(opt_host *host, zk_call *call) {
    opt_join_response response = {.tpk = host->tpk};
    bool usable;
    ZK_TRY(read_tpm_proof(host, call, &response.tpm_proof, &usable));
    if (!usable) return ask_for_commitment(host, call);
    commit_to_host_key(host, &response, call->rng);
    scalar_show(call, "hsk", &host->exchange.offered.hsk);
    scalar_show(call, "u′", &host->exchange.offered.u);
    opt_join_response_write(call, &response);
    host->exchange.stage = HOST_AWAITS_CREDENTIAL;
    return zk_send(call, "join-response");
}

static void keep_credential(opt_host *host) {
    zk_mark("Precomputation", 0, 0);
    opt_signer_prepare(&host->signer, &host->exchange.offered, &host->issuer.key);
    host->joined = true;
}

static zk_status take_credential(opt_host *host, zk_call *call) {
    const g1_point *generators = host->issuer.key.generators;
    opt_credential *offered = &host->exchange.offered;
    zk_bytes message = call->input[0];
    scalar issuer_u;
    ZK_TRY(g1_read(call, &message, &offered->A));
    ZK_TRY(scalar_read(call, &message, &offered->x));
    ZK_TRY(scalar_read_all(call, message, &issuer_u));
    scalar_add(&offered->u, &offered->u, &issuer_u);

    g1_jacobian sum;
    g1_sum(&sum, &(g1_term){&offered->hsk, &g1_generator}, 1);
    g1_add(&sum, &host->tpk);
    g1_normalize(&offered->gpk, &sum, 1);
    g1_sum(&sum, &(g1_term){&offered->u, &generators[OPT_H0]}, 1);
    g1_add(&sum, &offered->gpk);
    g1_add(&sum, &generators[OPT_G1]);
    g1_normalize(&offered->Y, &sum, 1);

    g1_point image;
    opt_credential_image(&image, offered);
    zk_declassify(&image, sizeof image); /* it follows from the messages of the Join */
    ZK_TRY(opt_check_credential(&host->issuer, call, &offered->A, &image));
    scalar_show(call, "u", &offered->u);
    g1_show(call, "gpk", &offered->gpk);
    zk_wipe(&host->opening, sizeof host->opening);
    keep_credential(host);
    return ZK_OK;
}

/* The basename is hashed again after Commit. */
static zk_status keep_basename(opt_host *host, zk_call *call, zk_bytes basename) {
    ZK_TRY(zk_append(call, &host->basename, basename));
    host->basename_view = zk_contents(&host->basename);
    host->exchange.subject.basename = &host->basename_view;
    opt_basename_lines(&host->basename_lines, basename);
    return ZK_OK;
}

static zk_status take_nonce_and_message(opt_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    const zk_bytes *basename = zk_optional_input(call, 2);
    ZK_TRY(zk_read_all(call, call->input[0], exchange->subject.verifier_nonce, DAA_NONCE_BYTES));
    zk_sha256_of(exchange->subject.message_digest, call->input[1]);
    if (basename != NULL) ZK_TRY(keep_basename(host, call, *basename));
    exchange->signing = true;
    opt_draft_start(&exchange->draft, &host->signer, lines_of_basename(host), call->rng);
    scalar_show(call, "t2", &exchange->draft.secret[OPT_FOR_T2]);
    scalar_show(call, "1/t1", &exchange->draft.secret[OPT_FOR_T3]);
    return ask_for_commitment(host, call);
}

static zk_status take_sign_proof(opt_host *host, zk_call *call) {
    tpm_proof proof;
    bool usable;
    ZK_TRY(read_tpm_proof(host, call, &proof, &usable));
    if (!usable) return ask_for_commitment(host, call);
    opt_draft_respond(&host->exchange.draft, &proof);
    opt_signature_write(call, &host->exchange.draft.signature);
    return zk_send(call, "signature");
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
    return host_advance(state, call, HOST_AWAITS_JOIN_PROOF, take_join_proof);
}

static zk_status host_finish_join(void *state, zk_call *call) {
    return host_advance(state, call, HOST_AWAITS_CREDENTIAL, take_credential);
}

/* Inputs: the verifier's nonce, the message, and the basename if there is one. */
static zk_status host_start_sign(void *state, zk_call *call) {
    opt_host *host = state;
    ZK_REQUIRE(host->joined, ZK_OUT_OF_ORDER, "it has not joined");
    host_end_exchange(host);
    return host_advance(host, call, HOST_IDLE, take_nonce_and_message);
}

static zk_status host_finish_sign(void *state, zk_call *call) {
    return host_advance(state, call, HOST_AWAITS_SIGN_PROOF, take_sign_proof);
}

/* Input: the tsk of a TPM that was broken open. Rogue lists hold tsk + hsk, so the host must fall too. */
static zk_status host_leak_secret(void *state, zk_call *call) {
    opt_host *host = state;
    zk_bytes message = call->input[0];
    scalar gsk;
    ZK_REQUIRE(host->joined, ZK_OUT_OF_ORDER, "it has not joined");
    ZK_TRY(scalar_read_all(call, message, &gsk));
    scalar_add(&gsk, &gsk, &host->signer.credential.hsk);
    scalar_write(call, "gsk", &gsk);
    zk_wipe(&gsk, sizeof gsk);
    return zk_send(call, "leaked-key");
}

static void save_credential(const opt_credential *credential, zk_call *call) {
    g1_write(call, "A", &credential->A);
    g1_write(call, "Y", &credential->Y);
    g1_write(call, "gpk", &credential->gpk);
    scalar_write(call, "x", &credential->x);
    scalar_write(call, "u", &credential->u);
    scalar_write(call, "hsk", &credential->hsk);
}

static void host_save(const void *state, zk_call *call) {
    const opt_host *host = state;
    daa_trusted_key_save(&host->issuer, call);
    zk_write_flag(call, "attached", host->attached);
    zk_write(call, "handle", host->tpm.handle, TPM_HANDLE_BYTES);
    if (host->attached) g1_write(call, "tpk", &host->tpk);
    zk_write_flag(call, "joined", host->joined);
    if (host->joined) save_credential(&host->signer.credential, call);
    if (!host->opening.present) return;
    scalar_write(call, "hsk", &host->opening.hsk);
    scalar_write(call, "u′", &host->opening.u);
}

static zk_status load_credential(opt_host *host, zk_call *call, zk_bytes *saved) {
    opt_credential *credential = &host->exchange.offered;
    ZK_REQUIRE(host->issuer.present && host->attached, ZK_BAD_STATE, "a credential needs an issuer and a TPM");
    ZK_TRY(g1_read(call, saved, &credential->A));
    ZK_TRY(g1_read(call, saved, &credential->Y));
    ZK_TRY(g1_read(call, saved, &credential->gpk));
    ZK_TRY(scalar_read(call, saved, &credential->x));
    ZK_TRY(scalar_read(call, saved, &credential->u));
    ZK_TRY(scalar_read(call, saved, &credential->hsk));
    keep_credential(host);
    host_end_exchange(host);
    return ZK_OK;
}

static zk_status host_load(void *state, zk_call *call, zk_bytes *saved) {
    opt_host *host = state;
    bool joined;
    ZK_TRY(daa_trusted_key_load(&host->issuer, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &host->attached));
    ZK_TRY(zk_read(call, saved, host->tpm.handle, TPM_HANDLE_BYTES));
    if (host->attached) ZK_TRY(g1_read(call, saved, &host->tpk));
    ZK_TRY(zk_read_flag(call, saved, &joined));
    if (joined) ZK_TRY(load_credential(host, call, saved));

    /* A state has more bytes only if the host's Join broke off. */
    host->opening.present = saved->len > 0;
    if (!host->opening.present) return ZK_OK;
    ZK_TRY(scalar_read(call, saved, &host->opening.hsk));
    return scalar_read(call, saved, &host->opening.u);
}

static const zk_step_type HOST_STEPS[] = {
    {"trust", "Key Check", 1, 1, daa_trust_input},
    {"attach", "Relay", 1, 1, host_attach},
    {"startJoin", "Relay", 0, 0, host_start_join},
    {"forwardRequest", "Relay", 1, 1, host_forward_request},
    {"forwardCommitment", "Host Commit", 1, 1, host_forward_commitment},
    {"forwardDigest", "Relay", 1, 1, host_forward_digest},
    {"forwardResponse", "Host Response", 1, 1, host_forward_response},
    {"finishJoin", "Host Verify", 1, 1, host_finish_join},
    {"startSign", "Start Sign", 2, 3, host_start_sign},
    {"finishSign", "Finish Sign", 1, 1, host_finish_sign},
    {"leakSecret", "Key Export", 1, 1, host_leak_secret},
};

const zk_role_type OPT_HOST = {
    ZK_ROLE("host", opt_host, HOST_STEPS),
    .release = host_end_exchange,
    .save = host_save,
    .load = host_load,
};
