/* The TPM: it holds the endorsement key and the secrets f0, f1 and v, and proves that it knows them. */
#include "bigint/oaep.h"
#include "schemes/rsa-daa/protocol.h"

typedef enum { MASKS_CLOSED, MASKS_FOR_JOIN, MASKS_FOR_SIGN } mask_use;

/* The secrets, with the issuer's parameters that they are for. */
typedef struct {
    bool present;
    rsa_key par;
    modulus n;
    modulus Gamma;
    rsa_triple secret;
} rsa_identity;

typedef struct {
    bool endorsed;
    mask_use masks;
    uint8_t seed[ZK_SEED_BYTES];
    oaep_key endorsement;
    rsa_join join;        /* what the endorsement covers */
    rsa_identity joining; /* v is v'; it takes the place of `member` only when its Join is finished */
    rsa_identity member;
    rsa_triple mask;
    rsa_table S;
} rsa_tpm;

static zk_status tpm_endorsement_key(void *state, zk_call *call) {
    rsa_tpm *tpm = state;
    ZK_REQUIRE(tpm->endorsed, ZK_OUT_OF_ORDER, "it has no key yet");
    rsa_write_number(call, "EK", &tpm->endorsement.factors.product, L_N);
    return zk_send(call, "endorsement-key");
}

static zk_status tpm_generate_key(void *state, zk_call *call) {
    rsa_tpm *tpm = state;
    ZK_REQUIRE(!tpm->endorsed, ZK_OUT_OF_ORDER, "it already has a key");
    zk_stream_read(call->rng, tpm->seed, sizeof tpm->seed);
    oaep_key_generate(&tpm->endorsement, call->rng);
    tpm->endorsed = true;
    return tpm_endorsement_key(tpm, call);
}

static void close_masks(rsa_tpm *tpm) {
    zk_wipe(&tpm->mask, sizeof tpm->mask); /* a mask and its response give the secret away */
    tpm->masks = MASKS_CLOSED;
}

/* Computes R0^f0 R1^f1 S^v mod n. */
static void raise_key_bases(big *out, const rsa_tpm *tpm, const rsa_identity *identity, const rsa_triple *exponents) {
    const rsa_key *par = &identity->par;
    secret_term of_S = identity == &tpm->member ? rsa_secret_tabled(&tpm->S, &exponents->v, MASK_V)
                                                : secret_power(&par->S, &exponents->v, MASK_BLINDING);
    POWER_PRODUCT(out, &identity->n, secret_power(&par->R0, &exponents->f0, MASK_F),
                  secret_power(&par->R1, &exponents->f1, MASK_F), of_S);
}

/* Computes zeta^(f0 + 2^L_F f1) mod Gamma. */
static void raise_zeta(big *out, const rsa_identity *identity, const big *zeta, const rsa_triple *exponents) {
    rsa_join_halves(out, exponents, &identity->par.rho);
    POWER_PRODUCT(out, &identity->Gamma, secret_power(zeta, out, L_RHO));
}

static void open_masks(rsa_tpm *tpm, zk_call *call, mask_use use) {
    big_random(&tpm->mask.f0, MASK_F, call->rng);
    big_random(&tpm->mask.f1, MASK_F, call->rng);
    big_random(&tpm->mask.v, use == MASKS_FOR_JOIN ? MASK_BLINDING : MASK_V, call->rng);
    rsa_show(call, "r_f0", &tpm->mask.f0);
    rsa_show(call, "r_f1", &tpm->mask.f1);
    rsa_show(call, "r_v", &tpm->mask.v);
    tpm->masks = use;
}

static void answer_challenge(rsa_tpm *tpm, rsa_triple *s, const big *c) {
    const rsa_triple *secret = tpm->masks == MASKS_FOR_JOIN ? &tpm->joining.secret : &tpm->member.secret;
    big_add_product(&s->f0, &tpm->mask.f0, c, &secret->f0);
    big_add_product(&s->f1, &tpm->mask.f1, c, &secret->f1);
    big_add_product(&s->v, &tpm->mask.v, c, &secret->v);
    close_masks(tpm);
}

/* Departure: f depends on the parameters, so that weak ones reveal only an f that is of no use. */
static void derive_secret(rsa_tpm *tpm) {
    uint8_t counter[4];
    zk_sha256 hash;
    big *f = &tpm->joining.secret.f0;
    big_to_bytes(counter, sizeof counter, &tpm->join.counter);
    zk_tagged_start(&hash, "rsa/f");
    zk_tagged_add(&hash, tpm->seed, sizeof tpm->seed);
    rsa_hash_add_record(&hash, RSA_PARAMETERS, &tpm->join.par);
    zk_tagged_add(&hash, counter, sizeof counter);
    rsa_hash_finish(&hash, f, L_RHO + L_HIDING);
    big_mod(f, f, &tpm->join.par.rho);
    big_shift_right(&tpm->joining.secret.f1, f, L_F);
    big_truncate(f, L_F);
}

static zk_status tpm_start_join(void *state, zk_call *call) {
    rsa_tpm *tpm = state;
    ZK_REQUIRE(tpm->endorsed, ZK_OUT_OF_ORDER, "it has no key yet");
    rsa_join offered = {.EK = tpm->endorsement.factors.product};
    modulus Gamma;
    ZK_TRY(rsa_read_all(call, call->input[0], RSA_JOIN_COMMAND, &offered));
    ZK_TRY(rsa_check_lengths(call, &offered.par));
    modulus_init(&Gamma, &offered.par.Gamma);
    ZK_TRY(rsa_check_member(call, &offered.zeta, &Gamma, &offered.par.rho));

    /* Nothing is stored before this line: the old f beside refused parameters would leak. */
    rsa_join *join = &tpm->join;
    *join = offered;
    tpm->joining = (rsa_identity){.present = true, .par = join->par, .Gamma = Gamma};
    modulus_init(&tpm->joining.n, &join->par.n);
    close_masks(tpm);
    derive_secret(tpm);
    big_random(&tpm->joining.secret.v, L_BLINDING, call->rng);
    raise_key_bases(&join->U, tpm, &tpm->joining, &tpm->joining.secret);
    raise_zeta(&join->N, &tpm->joining, &join->zeta, &tpm->joining.secret);
    rsa_show(call, "f0", &tpm->joining.secret.f0);
    rsa_show(call, "f1", &tpm->joining.secret.f1);
    rsa_show(call, "v'", &tpm->joining.secret.v);
    return rsa_send(call, "join-request", RSA_JOIN_REQUEST, join);
}

static zk_status tpm_commit_join(void *state, zk_call *call) {
    rsa_tpm *tpm = state;
    rsa_join *join = &tpm->join;
    ZK_REQUIRE(tpm->joining.present, ZK_OUT_OF_ORDER, "it is not joining");
    open_masks(tpm, call, MASKS_FOR_JOIN);
    raise_key_bases(&join->U_mask, tpm, &tpm->joining, &tpm->mask);
    raise_zeta(&join->N_mask, &tpm->joining, &join->zeta, &tpm->mask);
    return rsa_send(call, "join-commitment", RSA_JOIN_COMMITMENT, join);
}

static zk_status tpm_respond(void *state, zk_call *call) {
    rsa_tpm *tpm = state;
    rsa_join *join = &tpm->join;
    ZK_REQUIRE(tpm->masks == MASKS_FOR_JOIN, ZK_OUT_OF_ORDER, "it has no open commitment for Join");
    ZK_TRY(rsa_read_all(call, call->input[0], RSA_PROVE_COMMAND, join));
    big_random(&join->n_t, L_HIDING, call->rng);
    rsa_join_challenge(&join->c, join);

    zk_mark("Join 4.e", 0, 0);
    uint8_t n_e[RSA_SEALED_BYTES];
    answer_challenge(tpm, &join->s, &join->c);
    ZK_CHECK(oaep_decrypt(n_e, sizeof n_e, &tpm->endorsement, zk_text(RSA_OAEP_LABEL), &join->sealed), "decryption");
    rsa_endorsement(&join->a_U, join, n_e);
    zk_wipe(n_e, sizeof n_e);
    return rsa_send(call, "join-proof", RSA_JOIN_PROOF, join);
}

static void become_member(rsa_tpm *tpm) {
    zk_mark("Precomputation", 0, 0);
    rsa_table_build(&tpm->S, SECRET_EXPONENTS, &tpm->member.par.S, &tpm->member.n);
    tpm->member.present = true;
}

static zk_status tpm_finish_join(void *state, zk_call *call) {
    rsa_tpm *tpm = state;
    ZK_REQUIRE(tpm->joining.present, ZK_OUT_OF_ORDER, "it is not joining");
    ZK_TRY(rsa_read_all(call, call->input[0], RSA_STORE_COMMAND, &tpm->join));
    close_masks(tpm); /* the masks of Join are too short to hide v */
    big_add(&tpm->joining.secret.v, &tpm->joining.secret.v, &tpm->join.v2);
    rsa_show(call, "v", &tpm->joining.secret.v);
    tpm->member = tpm->joining;
    zk_wipe(&tpm->joining, sizeof tpm->joining);
    become_member(tpm);
    return ZK_OK;
}

static zk_status tpm_commit(void *state, zk_call *call) {
    rsa_tpm *tpm = state;
    ZK_REQUIRE(tpm->member.present, ZK_OUT_OF_ORDER, "it has not joined");
    rsa_signature share;
    close_masks(tpm);
    ZK_TRY(rsa_read_all(call, call->input[0], RSA_COMMIT_COMMAND, &share));
    ZK_TRY(rsa_check_member(call, &share.zeta, &tpm->member.Gamma, &tpm->member.par.rho));

    zk_mark("Sign 2.b", 0, 0);
    raise_zeta(&share.N, &tpm->member, &share.zeta, &tpm->member.secret);

    zk_mark("Sign 3.a.i", 0, 0);
    open_masks(tpm, call, MASKS_FOR_SIGN);
    raise_key_bases(&share.T1_mask, tpm, &tpm->member, &tpm->mask);
    raise_zeta(&share.N_mask, &tpm->member, &share.zeta, &tpm->mask);
    return rsa_send(call, "sign-commitment", RSA_SIGN_COMMITMENT, &share);
}

/* Inputs: the host's command, and the message. */
static zk_status tpm_sign(void *state, zk_call *call) {
    rsa_tpm *tpm = state;
    ZK_REQUIRE(tpm->masks == MASKS_FOR_SIGN, ZK_OUT_OF_ORDER, "it has no open commitment for Sign");
    rsa_signature share;
    ZK_TRY(rsa_read_all(call, call->input[0], RSA_SIGN_COMMAND, &share));
    big_random(&share.n_t, L_HIDING, call->rng);
    rsa_sign_challenge(&share.c, &share, call->input[1]);

    zk_mark("Sign 3.c.i", 0, 0);
    answer_challenge(tpm, &share.s, &share.c);
    return rsa_send(call, "sign-response", RSA_SIGN_RESPONSE, &share);
}

/* No real TPM has this command. It stands for breaking the chip open. */
static zk_status tpm_leak_secret(void *state, zk_call *call) {
    rsa_tpm *tpm = state;
    ZK_REQUIRE(tpm->member.present, ZK_OUT_OF_ORDER, "it has not joined");
    return rsa_send(call, "leaked-key", RSA_LEAKED_KEY, &tpm->member.secret);
}

static void tpm_save(const void *state, zk_call *call) {
    const rsa_tpm *tpm = state;
    zk_write_flag(call, "endorsed", tpm->endorsed);
    if (!tpm->endorsed) return;
    zk_write(call, "seed", tpm->seed, sizeof tpm->seed);
    for (size_t i = 0; i < 2; i++) {
        rsa_write_number(call, "prime", &tpm->endorsement.factors.prime[i].value, FACTOR_BITS);
    }
    zk_write_flag(call, "joined", tpm->member.present);
    if (!tpm->member.present) return;
    rsa_write(call, RSA_PARAMETERS, &tpm->member.par);
    rsa_write_number(call, "f0", &tpm->member.secret.f0, L_F);
    rsa_write_number(call, "f1", &tpm->member.secret.f1, L_F);
    rsa_write_number(call, "v", &tpm->member.secret.v, L_V + 1);
}

static zk_status load_membership(rsa_tpm *tpm, zk_call *call, zk_bytes *saved) {
    rsa_key *par = &tpm->member.par;
    ZK_TRY(rsa_read(call, saved, RSA_PARAMETERS, par));
    zk_declassify(par, sizeof *par); /* they are part of the issuer's public key */
    ZK_TRY(rsa_check_lengths(call, par));
    ZK_TRY(rsa_read_number(call, saved, &tpm->member.secret.f0, L_F));
    ZK_TRY(rsa_read_number(call, saved, &tpm->member.secret.f1, L_F));
    ZK_TRY(rsa_read_number(call, saved, &tpm->member.secret.v, L_V + 1));
    modulus_init(&tpm->member.n, &par->n);
    modulus_init(&tpm->member.Gamma, &par->Gamma);
    become_member(tpm);
    return ZK_OK;
}

static zk_status tpm_load(void *state, zk_call *call, zk_bytes *saved) {
    rsa_tpm *tpm = state;
    bool present;
    ZK_TRY(zk_read_flag(call, saved, &present));
    if (!present) return ZK_OK;
    big *p = &tpm->mask.f0; /* room that is wiped on every path */
    big *q = &tpm->mask.f1;
    ZK_TRY(zk_read(call, saved, tpm->seed, sizeof tpm->seed));
    ZK_TRY(rsa_read_number(call, saved, p, FACTOR_BITS));
    ZK_TRY(rsa_read_number(call, saved, q, FACTOR_BITS));
    ZK_REQUIRE(oaep_key_init(&tpm->endorsement, p, q), ZK_BAD_STATE, "the saved endorsement key is unusable");
    close_masks(tpm);
    tpm->endorsed = true;
    ZK_TRY(zk_read_flag(call, saved, &present));
    return present ? load_membership(tpm, call, saved) : ZK_OK;
}

static const zk_step_type TPM_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, tpm_generate_key},
    {"endorsementKey", "Key Export", 0, 0, tpm_endorsement_key},
    {"startJoin", "Join 2", 1, 1, tpm_start_join},
    {"commitJoin", "Join 4.a", 0, 0, tpm_commit_join},
    {"respond", "Join 4.d", 1, 1, tpm_respond},
    {"finishJoin", "Join 8", 1, 1, tpm_finish_join},
    {"commit", "Sign 1.b", 1, 1, tpm_commit},
    {"sign", "Sign 3.b.ii", 2, 2, tpm_sign},
    {"leakSecret", "Key Export", 0, 0, tpm_leak_secret},
};

const zk_role_type RSA_TPM = {ZK_ROLE("tpm", rsa_tpm, TPM_STEPS), .save = tpm_save, .load = tpm_load};
