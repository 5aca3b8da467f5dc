/* The verifier: it checks a proof that the signer holds a credential, and sees the pseudonym N_V. */
#include "schemes/rsa-daa/rogues.h"

typedef struct {
    rsa_public issuer;
    bool challenged;
    uint8_t nonce[RSA_NONCE_BYTES];
    rogue_list rogues;
    big Z_inverse;
    rsa_commitment_tables tables;
    rsa_table S;
} rsa_verifier;

static zk_status verifier_init(void *state, zk_call *call, zk_bytes params) {
    rsa_verifier *verifier = state;
    (void)call;
    rogue_list_start(&verifier->rogues, RSA_RHO_BYTES, params);
    return ZK_OK;
}

static void verifier_release(void *state) {
    rsa_verifier *verifier = state;
    zk_list_free(&verifier->rogues.keys);
}

static zk_status prepare_to_verify(rsa_verifier *verifier, zk_call *call) {
    const rsa_public *issuer = &verifier->issuer;
    zk_mark("Precomputation", 0, 0);
    rsa_commitment_tables_build(&verifier->tables, issuer);
    rsa_table_build(&verifier->S, &issuer->key.S, &issuer->n);
    return rsa_invert_unit(call, &verifier->Z_inverse, &issuer->key.Z, &issuer->key.n);
}

/* The key's proof protects only the platform's privacy, so a verifier has no need of it. */
static zk_status verifier_trust(void *state, zk_call *call) {
    rsa_verifier *verifier = state;
    bool prepared = verifier->issuer.present;
    ZK_TRY(rsa_trust(&verifier->issuer, call, call->input[0]));
    return prepared ? ZK_OK : prepare_to_verify(verifier, call);
}

static zk_status verifier_revoke(void *state, zk_call *call) {
    rsa_verifier *verifier = state;
    return rsa_rogues_add_leak(&verifier->rogues, call, &verifier->issuer);
}

static zk_status verifier_import_rogues(void *state, zk_call *call) {
    rsa_verifier *verifier = state;
    return rsa_rogues_import(&verifier->rogues, call, &verifier->issuer);
}

static zk_status verifier_screen(void *state, zk_call *call) {
    const rsa_verifier *verifier = state;
    return rsa_rogues_screen(&verifier->rogues, call, &verifier->issuer);
}

static zk_status verifier_pseudonyms(void *state, zk_call *call) {
    const rsa_verifier *verifier = state;
    ZK_REQUIRE(verifier->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    big zeta;
    rsa_verifier_base(&zeta, &verifier->issuer, call->input[0]);
    return rsa_rogues_send_powers(&verifier->rogues, call, &verifier->issuer, &zeta);
}

static zk_status verifier_challenge(void *state, zk_call *call) {
    rsa_verifier *verifier = state;
    ZK_REQUIRE(verifier->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    verifier->challenged = true;
    zk_stream_read(call->rng, verifier->nonce, sizeof verifier->nonce);
    zk_write(call, "nV", verifier->nonce, sizeof verifier->nonce);
    return zk_send(call, "nonce");
}

/* Recovers the four commitments from the responses. */
static void recommit(const rsa_verifier *verifier, rsa_signature *signature, const big *T2_inverse) {
    const rsa_public *issuer = &verifier->issuer;
    const rsa_commitment_tables *tables = &verifier->tables;
    const rsa_triple *s = &signature->s;
    const big *s_host = signature->s_host;
    const big *c = &signature->c;
    big t;
    big_add_product(&t, &s_host[RSA_E], c, &RSA_LEAST_E);
    POWER_PRODUCT(&signature->T1_mask, &issuer->n, power_of(&verifier->Z_inverse, c), power_of(&signature->T1, &t),
                  power_of(&issuer->key.R0, &s->f0), power_of(&issuer->key.R1, &s->f1), rsa_tabled(&verifier->S, &s->v),
                  rsa_tabled(&tables->h_inverse, &s_host[RSA_EW]));
    POWER_PRODUCT(&signature->T2_mask, &issuer->n, power_of(T2_inverse, c), rsa_tabled(&tables->g, &s_host[RSA_W]),
                  rsa_tabled(&tables->h, &t), rsa_tabled(&tables->g1, &s_host[RSA_R]));
    POWER_PRODUCT(&signature->T3_mask, &issuer->n, power_of(T2_inverse, &t), rsa_tabled(&tables->g, &s_host[RSA_EW]),
                  rsa_tabled(&tables->h, &s_host[RSA_EE]), rsa_tabled(&tables->g1, &s_host[RSA_ER]));
    rsa_recommit_pseudonym(&signature->N_mask, &signature->N, c, &signature->zeta, s, &issuer->Gamma, &issuer->key.rho);
}

/* `attestation` is a signature, a nonce and a message. Gives the pseudonym of a valid one. Step 1 needs the
 * inverse of T2, so the checks of step 2 that find it come first. */
static zk_status check_attestation(const rsa_verifier *verifier, zk_call *call, const zk_bytes attestation[3],
                                   const zk_bytes *basename, big *pseudonym) {
    const rsa_public *issuer = &verifier->issuer;
    ZK_REQUIRE(issuer->present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(attestation[1].len == RSA_NONCE_BYTES, ZK_BAD_ARGUMENT, "the nonce must have 32 bytes");
    rsa_signature signature;
    big number;
    ZK_TRY(rsa_read_all(call, attestation[0], RSA_SIGNATURE, &signature));
    ZK_TRY(rsa_check_member(call, &signature.zeta, &issuer->Gamma, &issuer->key.rho));
    ZK_TRY(rsa_check_member(call, &signature.N, &issuer->Gamma, &issuer->key.rho));
    ZK_TRY(rsa_invert_unit(call, &number, &signature.T1, &issuer->key.n));
    ZK_TRY(rsa_invert_unit(call, &number, &signature.T2, &issuer->key.n));

    zk_mark("Verify 1", 0, 0);
    recommit(verifier, &signature, &number);

    zk_mark("Verify 2", 0, 0);
    rsa_sign_host_hash(&signature, issuer->id, basename, attestation[1].data);
    rsa_sign_challenge(&number, &signature, attestation[2]);
    ZK_CHECK(big_equal(&number, &signature.c), "signature-proof");

    if (basename != NULL) {
        zk_mark("Verify 3", 0, 0);
        rsa_verifier_base(&number, issuer, *basename);
        ZK_CHECK(big_equal(&number, &signature.zeta), "basename");
    }

    zk_mark("Verify 4", 0, 0);
    *pseudonym = signature.N;
    return rsa_rogues_check(&verifier->rogues, call, issuer, &signature.zeta, &signature.N);
}

static zk_status answer_with_pseudonym(const rsa_verifier *verifier, zk_call *call, const zk_bytes attestation[3],
                                       const zk_bytes *basename) {
    big pseudonym;
    ZK_TRY(check_attestation(verifier, call, attestation, basename, &pseudonym));
    rsa_write_number(call, "NV", &pseudonym, L_GAMMA);
    return zk_send(call, "pseudonym");
}

/* Inputs: signature, message, basename. Acceptance uses up the last challenge's nonce. */
static zk_status verifier_verify(void *state, zk_call *call) {
    rsa_verifier *verifier = state;
    ZK_REQUIRE(verifier->challenged, ZK_OUT_OF_ORDER, "it has no unused nonce; call challenge first");
    const zk_bytes attestation[] = {call->input[0], zk_view(verifier->nonce, RSA_NONCE_BYTES), call->input[1]};
    ZK_TRY(answer_with_pseudonym(verifier, call, attestation, zk_optional_input(call, 2)));
    verifier->challenged = false;
    return ZK_OK;
}

/* Inputs: an attestation, and the basename. The caller answers for the nonce being fresh. */
static zk_status verifier_verify_with_nonce(void *state, zk_call *call) {
    return answer_with_pseudonym(state, call, call->input, zk_optional_input(call, 3));
}

/* Inputs: two attestations, and the basename of both. */
static zk_status verifier_link(void *state, zk_call *call) {
    big first;
    big second;
    ZK_TRY(check_attestation(state, call, &call->input[0], &call->input[6], &first));
    zk_mark("Verify 2", 0, 0);
    ZK_TRY(check_attestation(state, call, &call->input[3], &call->input[6], &second));
    zk_write_flag(call, "linked", big_equal(&first, &second));
    return zk_send(call, "link");
}

/* The nonce stays behind, or each load of the state would accept the same signature once more. */
static void verifier_save(const void *state, zk_call *call) {
    const rsa_verifier *verifier = state;
    rsa_public_save(&verifier->issuer, call);
    zk_list_save(&verifier->rogues.keys, call);
    zk_write_flag(call, "challenged", false);
}

static zk_status verifier_load(void *state, zk_call *call, zk_bytes *saved) {
    rsa_verifier *verifier = state;
    bool holds_nonce;
    ZK_TRY(rsa_public_load(&verifier->issuer, call, saved));
    ZK_TRY(zk_list_load(&verifier->rogues.keys, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &holds_nonce));
    if (holds_nonce) ZK_TRY(zk_read(call, saved, verifier->nonce, sizeof verifier->nonce)); /* it stays unusable */
    return verifier->issuer.present ? prepare_to_verify(verifier, call) : ZK_OK;
}

static const zk_step_type VERIFIER_STEPS[] = {
    {"trust", "Key Check", 1, 1, verifier_trust},
    {"challenge", "Nonce", 0, 0, verifier_challenge},
    {"verify", "Verify 2", 2, 3, verifier_verify},
    {"verifyWithNonce", "Verify 2", 3, 4, verifier_verify_with_nonce},
    {"link", "Verify 2", 7, 7, verifier_link},
    {"revoke", "Revocation", 2, 2, verifier_revoke},
    {"importRogueList", "Revocation", 1, 1, verifier_import_rogues},
    {"screen", "Verify 4", 1, 1, verifier_screen},
    {"pseudonyms", "Verify 4", 1, 1, verifier_pseudonyms},
};

const zk_role_type RSA_VERIFIER = {
    ZK_ROLE("verifier", rsa_verifier, VERIFIER_STEPS),
    .init = verifier_init,
    .release = verifier_release,
    .save = verifier_save,
    .load = verifier_load,
};
