/* The host: the computer around the TPM. It carries the TPM's messages, checks and keeps the credential,
 * and does the part of signing that needs no secret key. */
#include "schemes/ecc-daa/messages.h"

/* The stage says which message the host waits for. */
typedef enum {
    HOST_IDLE,
    HOST_AWAITS_REQUEST,
    HOST_AWAITS_RESPONSE,
    HOST_AWAITS_CREDENTIAL,
    HOST_AWAITS_OPENING,
    HOST_AWAITS_SHARE,
} host_stage;

typedef struct {
    daa_trusted_key issuer; /* daa_trust_input needs it first */
    bool hardened;
    bool attached;
    bool joined;
    host_stage stage;
    g1_point endorsement_key;
    g1_point offered[DAA_CREDENTIAL_POINTS]; /* these points are not checked yet */
    g1_point credential[DAA_CREDENTIAL_POINTS];
    g1_comb combs[DAA_CREDENTIAL_POINTS];
    daa_signature signature; /* finishSign completes it */
} daa_host;

static zk_status host_init(void *state, zk_call *call, zk_bytes params) {
    daa_host *host = state;
    return daa_parse_profile(&host->hardened, call, params);
}

static zk_status host_attach(void *state, zk_call *call) {
    daa_host *host = state;
    ZK_REQUIRE(!host->attached, ZK_OUT_OF_ORDER, "it already has a TPM");
    ZK_TRY(g1_read_all(call, call->input[0], &host->endorsement_key));
    host->attached = true;
    return ZK_OK;
}

/* Ends the wait, so that a refused message also ends the exchange. */
static zk_status host_resume(daa_host *host, zk_call *call, host_stage expected) {
    ZK_REQUIRE(host->stage == expected, ZK_OUT_OF_ORDER, "it is not waiting for that message");
    host->stage = HOST_IDLE;
    return ZK_OK;
}

static zk_status host_send(daa_host *host, zk_call *call, const char *name, host_stage next) {
    host->stage = next;
    return zk_send(call, name);
}

static zk_status host_start_join(void *state, zk_call *call) {
    daa_host *host = state;
    ZK_REQUIRE(host->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(host->attached, ZK_OUT_OF_ORDER, "it has no TPM yet");
    g1_write(call, "EK", &host->endorsement_key);
    return host_send(host, call, "endorsement-key", HOST_AWAITS_REQUEST);
}

/* Inputs: the issuer's request, and optionally the issuer's name and cnt. */
static zk_status host_forward_request(void *state, zk_call *call) {
    static const uint8_t FIRST_COUNTER[DAA_COUNTER_BYTES] = {0};
    daa_host *host = state;
    zk_bytes name = call->input_count > 1 ? call->input[1] : zk_text("issuer");
    zk_bytes counter = call->input_count > 2 ? call->input[2] : zk_view(FIRST_COUNTER, DAA_COUNTER_BYTES);
    ZK_REQUIRE(counter.len == DAA_COUNTER_BYTES, ZK_BAD_ARGUMENT, "the counter must have four bytes");
    ZK_TRY(host_resume(host, call, HOST_AWAITS_REQUEST));
    daa_join_request request;
    ZK_TRY(daa_join_request_read(call, call->input[0], &request));

    uint8_t issuer_id[DAA_ISSUER_ID_BYTES];
    zk_sha256 hash;
    curve_hash_start(&hash, "cps/KI");
    zk_tagged_add(&hash, name.data, name.len);
    zk_tagged_finish(&hash, issuer_id, sizeof issuer_id);
    zk_write(call, "KI", issuer_id, sizeof issuer_id);
    zk_write(call, "cnt", counter.data, counter.len);
    zk_write(call, "X", host->issuer.key.points, G2_BYTES);
    zk_write(call, "Y", host->issuer.key.points + G2_BYTES, G2_BYTES);
    daa_join_request_write(call, &request);
    return host_send(host, call, "join-command", HOST_AWAITS_RESPONSE);
}

static zk_status host_forward_response(void *state, zk_call *call) {
    daa_host *host = state;
    daa_join_response response;
    ZK_TRY(host_resume(host, call, HOST_AWAITS_RESPONSE));
    ZK_TRY(daa_join_response_read(call, call->input[0], &response));
    daa_join_response_write(call, &response);
    return host_send(host, call, "join-response", HOST_AWAITS_CREDENTIAL);
}

static zk_status host_forward_credential(void *state, zk_call *call) {
    daa_host *host = state;
    zk_bytes message = call->input[0];
    daa_opening opening;
    ZK_TRY(host_resume(host, call, HOST_AWAITS_CREDENTIAL));
    for (size_t i = DAA_A; i <= DAA_C; i++) ZK_TRY(g1_read(call, &message, &host->offered[i]));
    g1_write(call, "B", &host->offered[DAA_B]);
    if (host->hardened) {
        ZK_TRY(daa_opening_read(call, message, &opening));
        host->offered[DAA_D] = opening.D;
        /* The TPM is about to give up the B of a credential that works, so the new one must be known to work. */
        if (host->joined) ZK_TRY(daa_check_credential(&host->issuer.lines, call, host->offered));
        daa_opening_write(call, &opening);
    } else {
        ZK_TRY(zk_read_end(call, message));
    }
    return host_send(host, call, "open-command", HOST_AWAITS_OPENING);
}

/* Departure: the paper multiplies the credential afresh for every signature. */
static void keep_credential(daa_host *host) {
    zk_mark("Precomputation", 0, 0);
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) {
        host->credential[i] = host->offered[i];
        g1_comb_build(&host->combs[i], &host->credential[i]);
    }
    host->joined = true;
}

static zk_status host_finish_join(void *state, zk_call *call) {
    daa_host *host = state;
    ZK_TRY(host_resume(host, call, HOST_AWAITS_OPENING));
    ZK_TRY(g1_read_all(call, call->input[0], &host->offered[DAA_D]));
    ZK_TRY(daa_check_credential(&host->issuer.lines, call, host->offered));
    keep_credential(host);
    return ZK_OK;
}

/* Inputs: the verifier's nonce, and the basename if there is one. */
static zk_status host_start_sign(void *state, zk_call *call) {
    daa_host *host = state;
    daa_signature *signature = &host->signature;
    ZK_REQUIRE(host->joined, ZK_OUT_OF_ORDER, "it has not joined");
    host->stage = HOST_IDLE;
    ZK_TRY(zk_read_all(call, call->input[0], signature->verifier_nonce, DAA_NONCE_BYTES));

    scalar l;
    scalar c;
    daa_blind_credential(call, signature->blinded, &l, host->combs);
    daa_credential_digest(&c, host->issuer.key.points, signature->blinded, signature->verifier_nonce);

    scalar_write(call, "c", &c);
    if (host->hardened) {
        scalar_write(call, "l", &l);
    } else {
        daa_base_point(&signature->J, zk_optional_input(call, 1), call->rng);
        g1_write(call, "J", &signature->J);
        g1_write(call, "S", &signature->blinded[DAA_B]);
    }
    zk_wipe(&l, sizeof l); /* it would tie the signature to the credential */
    return host_send(host, call, "sign-command", HOST_AWAITS_SHARE);
}

static zk_status host_finish_sign(void *state, zk_call *call) {
    daa_host *host = state;
    ZK_TRY(host_resume(host, call, HOST_AWAITS_SHARE));
    ZK_TRY(daa_share_read(call, call->input[0], &host->signature, host->hardened));
    daa_signature_write(call, &host->signature);
    return zk_send(call, "signature");
}

static void host_save(const void *state, zk_call *call) {
    const daa_host *host = state;
    daa_trusted_key_save(&host->issuer, call);
    zk_write_flag(call, "attached", host->attached);
    if (host->attached) g1_write(call, "EK", &host->endorsement_key);
    zk_write_flag(call, "joined", host->joined);
    for (size_t i = 0; host->joined && i < DAA_CREDENTIAL_POINTS; i++) {
        g1_write(call, "credential", &host->credential[i]);
    }
}

static zk_status host_load(void *state, zk_call *call, zk_bytes *saved) {
    daa_host *host = state;
    bool joined;
    ZK_TRY(daa_trusted_key_load(&host->issuer, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &host->attached));
    if (host->attached) ZK_TRY(g1_read(call, saved, &host->endorsement_key));
    ZK_TRY(zk_read_flag(call, saved, &joined));
    if (!joined) return ZK_OK;
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) ZK_TRY(g1_read(call, saved, &host->offered[i]));
    keep_credential(host);
    return ZK_OK;
}

static const zk_step_type HOST_STEPS[] = {
    {"trust", "Key Check", 1, 1, daa_trust_input},
    {"attach", "Relay", 1, 1, host_attach},
    {"startJoin", "Relay", 0, 0, host_start_join},
    {"forwardRequest", "Relay", 1, 3, host_forward_request},
    {"forwardResponse", "Relay", 1, 1, host_forward_response},
    {"forwardCredential", "Relay", 1, 1, host_forward_credential},
    {"finishJoin", "Host Verify", 1, 1, host_finish_join},
    {"startSign", "Start Sign", 1, 2, host_start_sign},
    {"finishSign", "Relay", 1, 1, host_finish_sign},
};

const zk_role_type DAA_HOST = {
    ZK_ROLE("host", daa_host, HOST_STEPS),
    .init = host_init,
    .save = host_save,
    .load = host_load,
};
