/* The verifier: it checks a proof that the signer holds a credential, and sees the pseudonym N_V. */
#include "schemes/daa/verification.h"
#include "schemes/rsa-daa/rogues.h"

_Static_assert((size_t)RSA_NONCE_BYTES == (size_t)DAA_NONCE_BYTES, "the shared steps draw the nonce");

typedef struct {
    daa_verification base;
    rsa_public issuer;
    big Z_inverse;
    rsa_commitment_tables tables;
    rsa_table S;
} rsa_verifier;

static zk_status verifier_init(void *state, zk_call *call, zk_bytes params) {
    rsa_verifier *verifier = state;
    rogue_list_start(&verifier->base.rogues, RSA_RHO_BYTES, params);
    return ZK_OK;
}

static zk_status prepare_to_verify(rsa_verifier *verifier, zk_call *call) {
    const rsa_public *issuer = &verifier->issuer;
    zk_mark("Precomputation", 0, 0);
    rsa_commitment_tables_build(&verifier->tables, PUBLIC_EXPONENTS, issuer);
    rsa_table_build(&verifier->S, PUBLIC_EXPONENTS, &issuer->key.S, &issuer->n);
    return rsa_invert_unit(call, &verifier->Z_inverse, &issuer->key.Z, &issuer->key.n);
}

/* The key's proof protects only the platform's privacy, so a verifier has no need of it. */
static zk_status verifier_trust(void *state, zk_call *call) {
    rsa_verifier *verifier = state;
    bool prepared = verifier->issuer.present;
    ZK_TRY(rsa_trust(&verifier->issuer, call, call->input[0]));
    return prepared ? ZK_OK : prepare_to_verify(verifier, call);
}

bool daa_has_issuer(const void *state) {
    const rsa_verifier *verifier = state;
    return verifier->issuer.present;
}

static zk_status verifier_revoke(void *state, zk_call *call) {
    rsa_verifier *verifier = state;
    return rsa_rogues_add_leak(&verifier->base.rogues, call, &verifier->issuer);
}

static zk_status verifier_import_rogues(void *state, zk_call *call) {
    rsa_verifier *verifier = state;
    return rsa_rogues_import(&verifier->base.rogues, call, &verifier->issuer);
}

static zk_status verifier_screen(void *state, zk_call *call) {
    const rsa_verifier *verifier = state;
    return rsa_rogues_screen(&verifier->base.rogues, call, &verifier->issuer);
}

static zk_status verifier_pseudonyms(void *state, zk_call *call) {
    const rsa_verifier *verifier = state;
    ZK_REQUIRE(verifier->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    big zeta;
    rsa_verifier_base(&zeta, &verifier->issuer, call->input[0]);
    return rsa_rogues_send_powers(&verifier->base.rogues, call, &verifier->issuer, &zeta);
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
    POWER_PRODUCT_VARTIME(&signature->T1_mask, &issuer->n, power_of(&verifier->Z_inverse, c),
                          power_of(&signature->T1, &t), power_of(&issuer->key.R0, &s->f0),
                          power_of(&issuer->key.R1, &s->f1), rsa_tabled(&verifier->S, &s->v),
                          rsa_tabled(&tables->h_inverse, &s_host[RSA_EW]));
    POWER_PRODUCT_VARTIME(&signature->T2_mask, &issuer->n, power_of(T2_inverse, c),
                          rsa_tabled(&tables->g, &s_host[RSA_W]), rsa_tabled(&tables->h, &t),
                          rsa_tabled(&tables->g1, &s_host[RSA_R]));
    POWER_PRODUCT_VARTIME(&signature->T3_mask, &issuer->n, power_of(T2_inverse, &t),
                          rsa_tabled(&tables->g, &s_host[RSA_EW]), rsa_tabled(&tables->h, &s_host[RSA_EE]),
                          rsa_tabled(&tables->g1, &s_host[RSA_ER]));
    rsa_recommit_pseudonym(&signature->N_mask, &signature->N, c, &signature->zeta, s, &issuer->Gamma, &issuer->key.rho);
}

/* Step 1 needs the inverse of T2, so the checks of step 2 that find it come first. */
zk_status daa_check_signature(const void *state, zk_call *call, const daa_claim *claim, daa_pseudonym *pseudonym) {
    const rsa_verifier *verifier = state;
    const rsa_public *issuer = &verifier->issuer;
    rsa_signature signature;
    big number;
    ZK_TRY(rsa_read_all(call, claim->signature, RSA_SIGNATURE, &signature));
    ZK_TRY(rsa_check_member(call, &signature.zeta, &issuer->Gamma, &issuer->key.rho));
    ZK_TRY(rsa_check_member(call, &signature.N, &issuer->Gamma, &issuer->key.rho));
    ZK_TRY(rsa_invert_unit(call, &number, &signature.T1, &issuer->key.n));
    ZK_TRY(rsa_invert_unit(call, &number, &signature.T2, &issuer->key.n));

    zk_mark("Verify 1", 0, 0);
    recommit(verifier, &signature, &number);

    zk_mark("Verify 2", 0, 0);
    rsa_sign_host_hash(&signature, issuer->id, claim->basename, claim->nonce.data);
    rsa_sign_challenge(&number, &signature, claim->message);
    ZK_CHECK(big_equal(&number, &signature.c), "signature-proof");

    if (claim->basename != NULL) {
        zk_mark("Verify 3", 0, 0);
        rsa_verifier_base(&number, issuer, *claim->basename);
        ZK_CHECK(big_equal(&number, &signature.zeta), "basename");
    }

    zk_mark("Verify 4", 0, 0);
    *pseudonym = (daa_pseudonym){.field = "NV", .len = RSA_GAMMA_BYTES};
    big_to_bytes(pseudonym->bytes, pseudonym->len, &signature.N);
    return rsa_rogues_check(&verifier->base.rogues, call, issuer, &signature.zeta, &signature.N);
}

static void verifier_save(const void *state, zk_call *call) {
    const rsa_verifier *verifier = state;
    rsa_public_save(&verifier->issuer, call);
    zk_list_save(&verifier->base.rogues.keys, call);
    zk_write_flag(call, "challenged", false);
}

static zk_status verifier_load(void *state, zk_call *call, zk_bytes *saved) {
    rsa_verifier *verifier = state;
    ZK_TRY(rsa_public_load(&verifier->issuer, call, saved));
    ZK_TRY(zk_list_load(&verifier->base.rogues.keys, call, saved));
    ZK_TRY(daa_skip_saved_nonce(call, saved));
    return verifier->issuer.present ? prepare_to_verify(verifier, call) : ZK_OK;
}

static const zk_step_type VERIFIER_STEPS[] = {
    {"trust", "Key Check", 1, 1, verifier_trust},
    {"challenge", "Nonce", 0, 0, daa_challenge},
    {"verify", "Verify 2", 2, 3, daa_verify},
    {"verifyWithNonce", "Verify 2", 3, 4, daa_verify_with_nonce},
    {"link", "Verify 2", 7, 7, daa_link},
    {"revoke", "Revocation", 2, 2, verifier_revoke},
    {"importRogueList", "Revocation", 1, 1, verifier_import_rogues},
    {"screen", "Verify 4", 1, 1, verifier_screen},
    {"pseudonyms", "Verify 4", 1, 1, verifier_pseudonyms},
};

const zk_role_type RSA_VERIFIER = {
    ZK_ROLE("verifier", rsa_verifier, VERIFIER_STEPS),
    .init = verifier_init,
    .release = daa_verification_release,
    .save = verifier_save,
    .load = verifier_load,
};
