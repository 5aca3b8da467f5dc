/* The host: it checks the issuer's key, keeps the credential (A, e), and does the larger part of each proof. */
#include "bigint/inverse.h"
#include "bigint/oaep.h"
#include "bigint/prime.h"
#include "schemes/rsa-daa/key_proof.h"

/* The stage says which message the host waits for. */
typedef enum {
    HOST_IDLE,
    HOST_AWAITS_REQUEST,
    HOST_AWAITS_CHALLENGE,
    HOST_AWAITS_PROOF,
    HOST_AWAITS_CREDENTIAL,
    HOST_AWAITS_COMMITMENT,
    HOST_AWAITS_RESPONSE,
} host_stage;

/* The host keeps these between the steps of one signature. */
typedef struct {
    rsa_signature signature;
    big secret[RSA_HOST_SECRETS];
    big mask[RSA_HOST_SECRETS];
    uint8_t nonce[RSA_NONCE_BYTES];
    bool has_basename;
} host_signing;

typedef struct {
    bool key_checked;
    bool attached;
    bool joined;
    host_stage stage;
    rsa_public issuer;
    rsa_join join;
    rsa_join kept; /* only EK, A and e are kept */
    host_signing signing;
    zk_buffer basename;
    rsa_commitment_tables tables;
} rsa_host;

static void host_release(void *state) {
    rsa_host *host = state;
    zk_buffer_free(&host->basename);
}

static zk_status host_trust(void *state, zk_call *call) {
    rsa_host *host = state;
    return rsa_trust(&host->issuer, call, call->input[0]);
}

static zk_status host_check_key(void *state, zk_call *call) {
    rsa_host *host = state;
    ZK_REQUIRE(host->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(!host->key_checked, ZK_OUT_OF_ORDER, "it has already checked the key's proof");
    ZK_TRY(rsa_key_proof_check(call, &host->issuer, call->input[0]));
    host->key_checked = true;
    return ZK_OK;
}

static zk_status host_attach(void *state, zk_call *call) {
    rsa_host *host = state;
    ZK_REQUIRE(!host->attached, ZK_OUT_OF_ORDER, "it already has a TPM");
    ZK_TRY(rsa_read_all(call, call->input[0], RSA_ENDORSEMENT_KEY, &host->kept));
    ZK_CHECK(oaep_is_public_key(&host->kept.EK), "endorsement-key");
    host->attached = true;
    return ZK_OK;
}

static zk_status host_endorsement_key(void *state, zk_call *call) {
    rsa_host *host = state;
    ZK_REQUIRE(host->attached, ZK_OUT_OF_ORDER, "it has no TPM yet");
    return rsa_send(call, "endorsement-key", RSA_ENDORSEMENT_KEY, &host->kept);
}

/* Reads the awaited message. The wait ends either way, so that a refusal also ends the exchange. */
static zk_status host_receive(rsa_host *host, zk_call *call, host_stage expected, const rsa_field *layout,
                              void *record) {
    ZK_REQUIRE(host->stage == expected, ZK_OUT_OF_ORDER, "it is not waiting for that message");
    host->stage = HOST_IDLE;
    return rsa_read_all(call, call->input[0], layout, record);
}

/* Inputs, both optional: the issuer's name, and cnt. */
static zk_status host_start_join(void *state, zk_call *call) {
    rsa_host *host = state;
    ZK_REQUIRE(host->key_checked, ZK_OUT_OF_ORDER, "it has not checked the proof of the issuer's key");
    ZK_REQUIRE(host->attached, ZK_OUT_OF_ORDER, "it has no TPM yet");
    const zk_bytes *counter = zk_optional_input(call, 1);
    ZK_REQUIRE(counter == NULL || counter->len == 4, ZK_BAD_ARGUMENT, "the counter must have four bytes");
    host->join.par = host->issuer.key;
    host->join.counter = (big){{counter == NULL ? 0 : zk_load_be32(counter->data)}};
    rsa_issuer_base(&host->join.zeta, &host->issuer, call->input_count > 0 ? call->input[0] : zk_text("issuer"));
    host->stage = HOST_AWAITS_REQUEST;
    return rsa_send(call, "join-command", RSA_JOIN_COMMAND, &host->join);
}

static zk_status host_forward_request(void *state, zk_call *call) {
    rsa_host *host = state;
    ZK_TRY(host_receive(host, call, HOST_AWAITS_REQUEST, RSA_JOIN_REQUEST, &host->join));
    host->stage = HOST_AWAITS_CHALLENGE;
    return rsa_send(call, "join-request", RSA_JOIN_REQUEST, &host->join);
}

/* Inputs: the issuer's challenge, and the TPM's commitment. */
static zk_status host_forward_challenge(void *state, zk_call *call) {
    rsa_host *host = state;
    ZK_TRY(host_receive(host, call, HOST_AWAITS_CHALLENGE, RSA_JOIN_CHALLENGE, &host->join));
    ZK_TRY(rsa_read_all(call, call->input[1], RSA_JOIN_COMMITMENT, &host->join));
    rsa_join_host_hash(&host->join, host->issuer.id);
    host->stage = HOST_AWAITS_PROOF;
    return rsa_send(call, "prove-command", RSA_PROVE_COMMAND, &host->join);
}

static zk_status host_forward_response(void *state, zk_call *call) {
    rsa_host *host = state;
    ZK_TRY(host_receive(host, call, HOST_AWAITS_PROOF, RSA_JOIN_PROOF, &host->join));
    zk_mark("Join 6.a", 0, 0);
    big_random(&host->join.n_h, L_HIDING, call->rng);
    host->stage = HOST_AWAITS_CREDENTIAL;
    return rsa_send(call, "join-response", RSA_JOIN_RESPONSE, &host->join);
}

static zk_status check_credential(const rsa_join *join, const rsa_public *issuer, zk_call *call) {
    big number;
    big Q;
    ZK_TRY(rsa_invert_unit(call, &number, &join->A, &issuer->key.n));
    ZK_TRY(rsa_invert_unit(call, &number, &join->U, &issuer->key.n));
    big_sub(&number, &join->e, &RSA_LEAST_E); /* a smaller e wraps round to a huge number */
    ZK_CHECK(big_bit_length(&number) < L_E_SPREAD && big_bit_length(&join->v2) == L_V, "credential-range");
    ZK_CHECK(prime_test_vartime(&join->e, PRIME_ROUNDS_FOR_ANY, call->rng), "credential-prime");

    rsa_credential_power(&Q, join, &issuer->key, &issuer->n);
    rsa_show(call, "Q", &Q);
    big c2;
    POWER_PRODUCT_VARTIME(&number, &issuer->n, power_of(&join->A, &join->c2), power_of(&Q, &join->s_e));
    rsa_issue_challenge(&c2, join, issuer->id, &number);
    ZK_CHECK(big_equal(&c2, &join->c2), "issuer-proof");

    /* Departure: the proof alone also passes -A whenever c' is even, which would mark the platform. */
    POWER_PRODUCT_VARTIME(&number, &issuer->n, power_of(&join->A, &join->e));
    ZK_CHECK(big_equal(&number, &Q), "credential");
    return ZK_OK;
}

static void prepare_to_sign(rsa_host *host) {
    zk_mark("Precomputation", 0, 0);
    rsa_commitment_tables_build(&host->tables, SECRET_EXPONENTS, &host->issuer);
    host->joined = true;
}

static zk_status host_finish_join(void *state, zk_call *call) {
    rsa_host *host = state;
    ZK_TRY(host_receive(host, call, HOST_AWAITS_CREDENTIAL, RSA_CREDENTIAL, &host->join));
    ZK_TRY(check_credential(&host->join, &host->issuer, call));
    host->kept.A = host->join.A;
    host->kept.e = host->join.e;
    prepare_to_sign(host);
    zk_mark("Join 7", 0, 0);
    return rsa_send(call, "store-command", RSA_STORE_COMMAND, &host->join);
}

static void choose_zeta(big *zeta, const rsa_public *issuer, const zk_bytes *basename, zk_stream *rng) {
    if (basename != NULL) {
        rsa_verifier_base(zeta, issuer, *basename);
        return;
    }
    big_random_nonzero_below(zeta, &issuer->key.rho, rng);
    POWER_PRODUCT(zeta, &issuer->Gamma, secret_power(&issuer->key.gamma, zeta, L_RHO));
}

static void blind_credential(rsa_host *host, zk_call *call) {
    const rsa_commitment_tables *tables = &host->tables;
    const big *w = &host->signing.secret[RSA_W];
    const big *r = &host->signing.secret[RSA_R];
    big_random(&host->signing.secret[RSA_W], L_BLINDING, call->rng);
    big_random(&host->signing.secret[RSA_R], L_BLINDING, call->rng);
    rsa_show(call, "w", w);
    rsa_show(call, "r", r);
    rsa_signature *signature = &host->signing.signature;
    POWER_PRODUCT(&signature->T1, &host->issuer.n, secret_power(&host->kept.A, &BIG_ONE, 1),
                  rsa_secret_tabled(&tables->h, w, L_BLINDING));
    POWER_PRODUCT(&signature->T2, &host->issuer.n, rsa_secret_tabled(&tables->g, w, L_BLINDING),
                  rsa_secret_tabled(&tables->h, &host->kept.e, L_E), rsa_secret_tabled(&tables->g1, r, L_BLINDING));
    big_declassify(&signature->T2); /* the signature holds it */
}

/* Inputs: the verifier's nonce, and the basename if there is one. */
static zk_status host_start_sign(void *state, zk_call *call) {
    rsa_host *host = state;
    const zk_bytes *basename = zk_optional_input(call, 1);
    ZK_REQUIRE(host->joined, ZK_OUT_OF_ORDER, "it has not joined");
    host->stage = HOST_IDLE;
    ZK_TRY(zk_read_all(call, call->input[0], host->signing.nonce, RSA_NONCE_BYTES));
    host->signing.has_basename = basename != NULL;
    host->basename.len = 0;
    if (basename != NULL) ZK_TRY(zk_append(call, &host->basename, *basename));
    choose_zeta(&host->signing.signature.zeta, &host->issuer, basename, call->rng);

    zk_mark("Sign 2.a", 0, 0);
    blind_credential(host, call);
    host->stage = HOST_AWAITS_COMMITMENT;
    return rsa_send(call, "commit-command", RSA_COMMIT_COMMAND, &host->signing.signature);
}

static const size_t HOST_MASK_BITS[RSA_HOST_SECRETS] = {
    [RSA_E] = MASK_E,           [RSA_EE] = MASK_EE,      [RSA_W] = MASK_BLINDING,
    [RSA_EW] = MASK_E_BLINDING, [RSA_R] = MASK_BLINDING, [RSA_ER] = MASK_E_BLINDING,
};

static secret_term to_mask(const rsa_table *table, const big *masks, size_t which) {
    return rsa_secret_tabled(table, &masks[which], HOST_MASK_BITS[which]);
}

static void commit_to_host_masks(rsa_host *host, zk_stream *rng) {
    const rsa_commitment_tables *tables = &host->tables;
    const modulus *n = &host->issuer.n;
    rsa_signature *signature = &host->signing.signature;
    big *mask = host->signing.mask;
    big T2_inverse;
    for (size_t i = 0; i < RSA_HOST_SECRETS; i++) big_random(&mask[i], HOST_MASK_BITS[i], rng);
    big_invert_vartime(&T2_inverse, &signature->T2, &n->value);
    POWER_PRODUCT(&signature->T1_mask, n, secret_power(&signature->T1_mask, &BIG_ONE, 1),
                  secret_power(&signature->T1, &mask[RSA_E], MASK_E), to_mask(&tables->h_inverse, mask, RSA_EW));
    POWER_PRODUCT(&signature->T2_mask, n, to_mask(&tables->g, mask, RSA_W), to_mask(&tables->h, mask, RSA_E),
                  to_mask(&tables->g1, mask, RSA_R));
    POWER_PRODUCT(&signature->T3_mask, n, secret_power(&T2_inverse, &mask[RSA_E], MASK_E),
                  to_mask(&tables->g, mask, RSA_EW), to_mask(&tables->h, mask, RSA_EE),
                  to_mask(&tables->g1, mask, RSA_ER));
}

static zk_status host_forward_commitment(void *state, zk_call *call) {
    rsa_host *host = state;
    host_signing *signing = &host->signing;
    ZK_TRY(host_receive(host, call, HOST_AWAITS_COMMITMENT, RSA_SIGN_COMMITMENT, &signing->signature));
    commit_to_host_masks(host, call->rng);

    zk_mark("Sign 3.b.i", 0, 0);
    zk_bytes basename = zk_contents(&host->basename);
    rsa_sign_host_hash(&signing->signature, host->issuer.id, signing->has_basename ? &basename : NULL, signing->nonce);
    host->stage = HOST_AWAITS_RESPONSE;
    return rsa_send(call, "sign-command", RSA_SIGN_COMMAND, &signing->signature);
}

static zk_status host_finish_sign(void *state, zk_call *call) {
    rsa_host *host = state;
    rsa_signature *signature = &host->signing.signature;
    const big *e = &host->kept.e;
    big *secret = host->signing.secret;
    ZK_TRY(host_receive(host, call, HOST_AWAITS_RESPONSE, RSA_SIGN_RESPONSE, signature));
    big_sub(&secret[RSA_E], e, &RSA_LEAST_E);
    big_mul(&secret[RSA_EE], e, e);
    big_mul(&secret[RSA_EW], e, &secret[RSA_W]);
    big_mul(&secret[RSA_ER], e, &secret[RSA_R]);
    for (size_t i = 0; i < RSA_HOST_SECRETS; i++) {
        big_add_product(&signature->s_host[i], &host->signing.mask[i], &signature->c, &secret[i]);
    }

    zk_mark("Sign 4", 0, 0);
    rsa_write(call, RSA_SIGNATURE, signature);
    zk_wipe(&host->signing, sizeof host->signing); /* w would tie the signature to the credential */
    return zk_send(call, "signature");
}

/* Sends the host's half of a broken platform's secrets. */
static zk_status host_leak_credential(void *state, zk_call *call) {
    rsa_host *host = state;
    ZK_REQUIRE(host->joined, ZK_OUT_OF_ORDER, "it has not joined");
    return rsa_send(call, "leaked-credential", RSA_KEPT_CREDENTIAL, &host->kept);
}

static void host_save(const void *state, zk_call *call) {
    const rsa_host *host = state;
    rsa_public_save(&host->issuer, call);
    zk_write_flag(call, "keyChecked", host->key_checked);
    zk_write_flag(call, "attached", host->attached);
    if (host->attached) rsa_write(call, RSA_ENDORSEMENT_KEY, &host->kept);
    zk_write_flag(call, "joined", host->joined);
    if (host->joined) rsa_write(call, RSA_KEPT_CREDENTIAL, &host->kept);
}

static zk_status host_load(void *state, zk_call *call, zk_bytes *saved) {
    rsa_host *host = state;
    bool joined;
    ZK_TRY(rsa_public_load(&host->issuer, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &host->key_checked));
    ZK_TRY(zk_read_flag(call, saved, &host->attached));
    if (host->attached) ZK_TRY(rsa_read(call, saved, RSA_ENDORSEMENT_KEY, &host->kept));
    ZK_TRY(zk_read_flag(call, saved, &joined));
    ZK_REQUIRE(host->issuer.present || !(host->key_checked || joined), ZK_BAD_STATE, "the saved state lacks its key");
    if (!joined) return ZK_OK;
    ZK_TRY(rsa_read(call, saved, RSA_KEPT_CREDENTIAL, &host->kept));
    prepare_to_sign(host);
    return ZK_OK;
}

static const zk_step_type HOST_STEPS[] = {
    {"trust", "Key Check", 1, 1, host_trust},
    {"checkKey", "Key Proof Check", 1, 1, host_check_key},
    {"attach", "Relay", 1, 1, host_attach},
    {"endorsementKey", "Relay", 0, 0, host_endorsement_key},
    {"startJoin", "Join 1", 0, 2, host_start_join},
    {"forwardRequest", "Relay", 1, 1, host_forward_request},
    {"forwardChallenge", "Join 4.c", 2, 2, host_forward_challenge},
    {"forwardResponse", "Join 4.f", 1, 1, host_forward_response},
    {"finishJoin", "Join 6.c", 1, 1, host_finish_join},
    {"startSign", "Sign 1.a", 1, 2, host_start_sign},
    {"forwardCommitment", "Sign 3.a.ii", 1, 1, host_forward_commitment},
    {"finishSign", "Sign 3.c.ii", 1, 1, host_finish_sign},
    {"leakCredential", "Key Export", 0, 0, host_leak_credential},
};

const zk_role_type RSA_HOST = {
    ZK_ROLE("host", rsa_host, HOST_STEPS),
    .release = host_release,
    .save = host_save,
    .load = host_load,
};
