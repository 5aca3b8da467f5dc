/* The TPM: it alone holds the DAA key sk, and works only in G1. */
#include "schemes/ecc-daa/messages.h"

/* Each stage has all that the earlier ones have. Only the hardened profile keeps B. */
typedef enum { TPM_BLANK, TPM_ENDORSED, TPM_HAS_DAA_KEY, TPM_HAS_B } tpm_stage;

typedef struct {
    bool hardened;
    tpm_stage stage;
    uint8_t seed[ZK_SEED_BYTES];
    scalar endorsement_secret;
    scalar sk;
    g1_point B;
    scalar joining_sk; /* it takes the place of sk only when a credential for it is opened */
    g1_point Q;        /* Q = [joining_sk]P1 */
} daa_tpm;

static zk_status tpm_init(void *state, zk_call *call, zk_bytes params) {
    daa_tpm *tpm = state;
    return daa_parse_profile(&tpm->hardened, call, params);
}

static zk_status tpm_endorsement_key(void *state, zk_call *call) {
    daa_tpm *tpm = state;
    g1_point endorsement_key;
    ZK_REQUIRE(tpm->stage >= TPM_ENDORSED, ZK_OUT_OF_ORDER, "it has no key yet");
    g1_mul(&endorsement_key, &tpm->endorsement_secret, &g1_generator);
    g1_write(call, "EK", &endorsement_key);
    return zk_send(call, "endorsement-key");
}

static zk_status tpm_generate_key(void *state, zk_call *call) {
    daa_tpm *tpm = state;
    ZK_REQUIRE(tpm->stage == TPM_BLANK, ZK_OUT_OF_ORDER, "it already has a key");
    zk_stream_read(call->rng, tpm->seed, sizeof tpm->seed);
    scalar_random(&tpm->endorsement_secret, call->rng);
    scalar_show(call, "d", &tpm->endorsement_secret);
    tpm->stage = TPM_ENDORSED;
    return tpm_endorsement_key(tpm, call);
}

static void derive_public_key(daa_tpm *tpm) {
    g1_mul(&tpm->Q, &tpm->joining_sk, &g1_generator);
    zk_declassify(&tpm->Q, sizeof tpm->Q); /* Join sends it */
}

static void derive_daa_key(daa_tpm *tpm, const uint8_t issuer_id[DAA_ISSUER_ID_BYTES],
                           const uint8_t counter[DAA_COUNTER_BYTES]) {
    uint8_t wide[CURVE_HASH_BYTES];
    zk_sha256 hash;
    curve_hash_start(&hash, "cps/prf");
    zk_tagged_add(&hash, tpm->seed, sizeof tpm->seed);
    zk_tagged_add(&hash, issuer_id, DAA_ISSUER_ID_BYTES);
    zk_tagged_add(&hash, counter, DAA_COUNTER_BYTES);
    zk_tagged_finish(&hash, wide, sizeof wide);
    scalar_nonzero_from_long_bytes(&tpm->joining_sk, wide, sizeof wide);
    derive_public_key(tpm);
    if (tpm->stage == TPM_ENDORSED) {
        tpm->sk = tpm->joining_sk;
        tpm->stage = TPM_HAS_DAA_KEY;
    }
    zk_wipe(wide, sizeof wide);
}

static void prove_daa_key(const daa_tpm *tpm, daa_join_response *response, const uint8_t xy[DAA_XY_BYTES],
                          zk_stream *rng) {
    scalar u;
    g1_point U;
    scalar_random(&u, rng);
    g1_mul(&U, &u, &g1_generator);
    response->Q = tpm->Q;
    daa_join_challenge(&response->v, &tpm->Q, &U, xy, response->nonce);
    scalar_add_product(&response->w, &u, &response->v, &tpm->joining_sk);
    zk_wipe(&u, sizeof u);
}

static zk_status tpm_respond(void *state, zk_call *call) {
    daa_tpm *tpm = state;
    ZK_REQUIRE(tpm->stage >= TPM_ENDORSED, ZK_OUT_OF_ORDER, "it has no key yet");
    zk_bytes command = call->input[0];
    uint8_t issuer_id[DAA_ISSUER_ID_BYTES];
    uint8_t counter[DAA_COUNTER_BYTES];
    uint8_t xy[DAA_XY_BYTES]; /* the TPM only hashes these, and knows nothing of G2 */
    uint8_t mac_key[EMAC_KEY_BYTES];
    daa_join_request request;
    ZK_TRY(zk_read(call, &command, issuer_id, sizeof issuer_id));
    ZK_TRY(zk_read(call, &command, counter, sizeof counter));
    ZK_TRY(zk_read(call, &command, xy, sizeof xy));
    ZK_TRY(daa_join_request_read(call, command, &request));
    ZK_TRY(ecies_open(call, mac_key, &tpm->endorsement_secret, &request.sealed_key));

    daa_join_response response;
    memcpy(response.nonce, request.nonce, DAA_NONCE_BYTES);
    derive_daa_key(tpm, issuer_id, counter);
    scalar_show(call, "sk", &tpm->joining_sk);
    prove_daa_key(tpm, &response, xy, call->rng);
    daa_join_mac(response.gamma, mac_key, &response.Q, &response.v, &response.w);
    zk_wipe(mac_key, sizeof mac_key);
    daa_join_response_write(call, &response);
    return zk_send(call, "join-response");
}

static zk_status check_opening(const daa_tpm *tpm, zk_call *call, const g1_point *B, const daa_opening *opening) {
    g1_point points[5] = {tpm->Q, *B, opening->D};
    scalar h;
    g1_recommit_vartime(&points[3], &opening->z, &g1_generator, &opening->h, B);
    g1_recommit_vartime(&points[4], &opening->z, &tpm->Q, &opening->h, &opening->D);
    daa_open_challenge(&h, points);
    ZK_CHECK(scalar_equal(&h, &opening->h), "open-proof");
    return ZK_OK;
}

/* The paper's TPM returns [sk]B for any B, which makes it a static Diffie-Hellman oracle. The hardened
 * one only confirms a D that the issuer could compute itself. */
static zk_status tpm_open(void *state, zk_call *call) {
    daa_tpm *tpm = state;
    ZK_REQUIRE(tpm->stage >= TPM_HAS_DAA_KEY, ZK_OUT_OF_ORDER, "it has not answered a join request");
    zk_bytes command = call->input[0];
    g1_point B;
    daa_opening opening;
    ZK_TRY(g1_read(call, &command, &B));
    if (tpm->hardened) {
        ZK_TRY(daa_opening_read(call, command, &opening));
        ZK_TRY(check_opening(tpm, call, &B, &opening));
        tpm->B = B;
        tpm->stage = TPM_HAS_B;
    } else {
        ZK_TRY(zk_read_end(call, command));
        g1_mul(&opening.D, &tpm->joining_sk, &B);
    }
    tpm->sk = tpm->joining_sk;
    g1_write(call, "D", &opening.D);
    return zk_send(call, "open-response");
}

/* Reads the rest of a sign command. The hardened TPM takes no point from the host. */
static zk_status find_bases(const daa_tpm *tpm, zk_call *call, zk_bytes command, g1_point *J, g1_point *S) {
    if (!tpm->hardened) {
        ZK_TRY(g1_read(call, &command, J));
        return g1_read_all(call, command, S);
    }
    scalar l;
    ZK_TRY(scalar_read_all(call, command, &l));
    ZK_CHECK(!scalar_is_zero(&l), "nonzero-randomiser");
    zk_classify(&l, sizeof l); /* the host's blinding is what keeps the platform anonymous */
    daa_base_point(J, zk_optional_input(call, 2), call->rng);
    g1_mul(S, &l, &tpm->B);
    zk_wipe(&l, sizeof l);
    return ZK_OK;
}

/* Inputs: the host's command, the message, and the basename if there is one. */
static zk_status tpm_sign(void *state, zk_call *call) {
    daa_tpm *tpm = state;
    ZK_REQUIRE(tpm->stage >= (tpm->hardened ? TPM_HAS_B : TPM_HAS_DAA_KEY), ZK_OUT_OF_ORDER, "it has not joined");
    zk_bytes command = call->input[0];
    daa_signature share;
    scalar c;
    g1_point S;
    ZK_TRY(scalar_read(call, &command, &c));
    ZK_TRY(find_bases(tpm, call, command, &share.J, &S));

    scalar r;
    g1_jacobian products[3];
    g1_point points[4] = {share.J};
    scalar_random(&r, call->rng);
    zk_stream_read(call->rng, share.tpm_nonce, DAA_NONCE_BYTES);
    g1_sum(&products[0], &(g1_term){&tpm->sk, &share.J}, 1);
    g1_sum(&products[1], &(g1_term){&r, &share.J}, 1);
    g1_sum(&products[2], &(g1_term){&r, &S}, 1);
    g1_normalize(&points[1], products, 3);
    share.K = points[1];
    daa_sign_challenge(&share.h, &c, call->input[1], zk_optional_input(call, 2), points, share.tpm_nonce);
    scalar_add_product(&share.s, &r, &share.h, &tpm->sk);
    scalar_show(call, "r", &r);
    zk_wipe(&r, sizeof r); /* r and s together give sk */
    daa_share_write(call, &share, tpm->hardened);
    return zk_send(call, "sign-response");
}

/* No real TPM has this command. It stands for breaking the chip open, which is what rogue lists are for. */
static zk_status tpm_leak_secret(void *state, zk_call *call) {
    daa_tpm *tpm = state;
    ZK_REQUIRE(tpm->stage >= TPM_HAS_DAA_KEY, ZK_OUT_OF_ORDER, "it has not answered a join request");
    scalar_write(call, "sk", &tpm->sk);
    return zk_send(call, "leaked-key");
}

static void tpm_save(const void *state, zk_call *call) {
    const daa_tpm *tpm = state;
    uint8_t stage = (uint8_t)tpm->stage;
    zk_write(call, "stage", &stage, 1);
    zk_write(call, "seed", tpm->seed, sizeof tpm->seed);
    scalar_write(call, "d", &tpm->endorsement_secret);
    scalar_write(call, "sk", &tpm->sk);
    if (tpm->stage == TPM_HAS_B) g1_write(call, "B", &tpm->B);
}

static zk_status tpm_load(void *state, zk_call *call, zk_bytes *saved) {
    daa_tpm *tpm = state;
    uint8_t stage;
    ZK_TRY(zk_read(call, saved, &stage, 1));
    zk_declassify(&stage, 1); /* the steps that it refuses show it */
    ZK_REQUIRE(stage <= TPM_HAS_B, ZK_BAD_STATE, "the saved stage is unknown");
    tpm->stage = (tpm_stage)stage;
    ZK_TRY(zk_read(call, saved, tpm->seed, sizeof tpm->seed));
    ZK_TRY(scalar_read(call, saved, &tpm->endorsement_secret));
    ZK_TRY(scalar_read(call, saved, &tpm->sk));
    tpm->joining_sk = tpm->sk;
    derive_public_key(tpm);
    return tpm->stage == TPM_HAS_B ? g1_read(call, saved, &tpm->B) : ZK_OK;
}

static const zk_step_type TPM_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, tpm_generate_key},
    {"endorsementKey", "Key Export", 0, 0, tpm_endorsement_key},
    {"respond", "TPM Response", 1, 1, tpm_respond},
    {"open", "TPM Open", 1, 1, tpm_open},
    {"sign", "TPM Sign", 2, 3, tpm_sign},
    {"leakSecret", "Key Export", 0, 0, tpm_leak_secret},
};

const zk_role_type DAA_TPM = {
    ZK_ROLE("tpm", daa_tpm, TPM_STEPS),
    .init = tpm_init,
    .save = tpm_save,
    .load = tpm_load,
};
