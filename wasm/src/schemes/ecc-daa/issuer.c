/* The issuer: it gives one credential to each TPM whose endorsement key it has admitted. */
#include "schemes/daa/rogue_list.h"
#include "schemes/ecc-daa/messages.h"

enum { MOST_PENDING_JOINS = 1024 };

typedef struct {
    uint8_t endorsement_key[G1_BYTES];
    uint8_t Q[G1_BYTES]; /* Q is zeros until the TPM joins */
} daa_member;

typedef struct {
    uint8_t nonce[DAA_NONCE_BYTES];
    uint8_t mac_key[EMAC_KEY_BYTES];
    uint8_t endorsement_key[G1_BYTES];
} daa_pending_join;

typedef struct {
    daa_issuer base;
    bool hardened;
    zk_buffer pending;
    rogue_list rogues;
} ecc_issuer;

static zk_status issuer_init(void *state, zk_call *call, zk_bytes params) {
    ecc_issuer *issuer = state;
    members_start(&issuer->base.members, G1_BYTES, sizeof(daa_member));
    rogue_list_start(&issuer->rogues, SCALAR_BYTES, params);
    return daa_parse_profile(&issuer->hardened, call, params);
}

static void issuer_release(void *state) {
    ecc_issuer *issuer = state;
    zk_list_free(&issuer->base.members);
    zk_buffer_free(&issuer->pending);
    zk_list_free(&issuer->rogues.keys);
}

static zk_status issuer_pseudonyms(void *state, zk_call *call) {
    const ecc_issuer *issuer = state;
    return rogue_list_send_multiples(&issuer->rogues, call, &g1_generator);
}

static zk_status issuer_revoke(void *state, zk_call *call) {
    ecc_issuer *issuer = state;
    return rogue_list_add(&issuer->rogues, call, call->input[0]);
}

static zk_status issuer_request(void *state, zk_call *call) {
    ecc_issuer *issuer = state;
    g1_point endorsement_key;
    ZK_REQUIRE(issuer->base.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(g1_read_all(call, call->input[0], &endorsement_key));
    daa_member member = {0};
    g1_to_bytes(member.endorsement_key, &endorsement_key);
    ZK_TRY(members_find(&issuer->base.members, call, &member));

    daa_pending_join *join = pending_join_add(&issuer->pending, sizeof *join, MOST_PENDING_JOINS);
    ZK_ALLOCATED(join);
    memcpy(join->endorsement_key, member.endorsement_key, G1_BYTES);
    zk_stream_read(call->rng, join->mac_key, sizeof join->mac_key);
    zk_stream_read(call->rng, join->nonce, sizeof join->nonce);
    zk_declassify(join->nonce, sizeof join->nonce); /* it is sent */

    daa_join_request request;
    ecies_seal(&request.sealed_key, &endorsement_key, join->mac_key, call->rng);
    memcpy(request.nonce, join->nonce, sizeof request.nonce);
    daa_join_request_write(call, &request);
    return zk_send(call, "join-request");
}

/* Uses up the response's nonce, whatever the verdict, and finds whose it was. */
static zk_status authenticate_response(ecc_issuer *issuer, zk_call *call, const daa_join_response *response,
                                       daa_member *member) {
    daa_pending_join *join = zk_buffer_find(&issuer->pending, sizeof *join, response->nonce, DAA_NONCE_BYTES);
    ZK_CHECK(join != NULL, "pending-nonce");
    uint8_t gamma[AES_BLOCK_BYTES];
    daa_join_mac(gamma, join->mac_key, &response->Q, &response->v, &response->w);
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): the check above refuses a null pointer. */
    memcpy(member->endorsement_key, join->endorsement_key, G1_BYTES);
    zk_buffer_remove(&issuer->pending, join, sizeof *join);
    ZK_CHECK(zk_declassified(zk_equal(gamma, response->gamma, sizeof gamma)), "join-mac"); /* the refusal tells it */
    return members_find(&issuer->base.members, call, member);
}

static zk_status check_join_proof(const ecc_issuer *issuer, zk_call *call, const daa_join_response *response) {
    g1_point U;
    scalar v;
    g1_recommit_vartime(&U, &response->w, &g1_generator, &response->v, &response->Q);
    daa_join_challenge(&v, &response->Q, &U, issuer->base.key.points, response->nonce);
    ZK_CHECK(scalar_equal(&v, &response->v), "join-proof");
    return ZK_OK;
}

/* Departure: in the paper a host that changes cnt gets its TPM any number of identities. */
static zk_status enrol_member(zk_list *members, daa_member *member, zk_call *call, const g1_point *Q) {
    uint8_t encoded[G1_BYTES];
    g1_to_bytes(encoded, Q);
    ZK_CHECK(zk_is_zero(member->Q, G1_BYTES) || zk_equal(member->Q, encoded, G1_BYTES), "one-key-per-tpm");
    memcpy(member->Q, encoded, G1_BYTES);
    zk_list_replace(members, member);
    return ZK_OK;
}

/* Proves that B and D are the same multiple t of P1 and Q. */
static void prove_opening(daa_opening *opening, const g1_point *Q, const g1_point *B, const scalar *t, zk_stream *rng) {
    g1_point points[5] = {*Q, *B, opening->D};
    scalar k;
    scalar_random(&k, rng);
    g1_mul(&points[3], &k, &g1_generator);
    g1_mul(&points[4], &k, Q);
    daa_open_challenge(&opening->h, points);
    scalar_add_product(&opening->z, &k, &opening->h, t);
    zk_wipe(&k, sizeof k);
}

static void write_credential(const ecc_issuer *issuer, zk_call *call, const g1_point *Q) {
    scalar t;
    g1_point credential[DAA_CREDENTIAL_POINTS];
    daa_make_credential(call, credential, &t, issuer->base.secret, Q);
    g1_write(call, "A", &credential[DAA_A]);
    g1_write(call, "B", &credential[DAA_B]);
    g1_write(call, "C", &credential[DAA_C]);
    if (issuer->hardened) {
        daa_opening opening = {.D = credential[DAA_D]};
        prove_opening(&opening, Q, &credential[DAA_B], &t, call->rng);
        daa_opening_write(call, &opening);
    }
    zk_wipe(&t, sizeof t);
}

static zk_status issuer_issue(void *state, zk_call *call) {
    ecc_issuer *issuer = state;
    daa_join_response response;
    daa_member member = {0};
    ZK_REQUIRE(issuer->base.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(daa_join_response_read(call, call->input[0], &response));
    ZK_TRY(authenticate_response(issuer, call, &response, &member));
    ZK_TRY(check_join_proof(issuer, call, &response));
    ZK_TRY(rogue_list_check(&issuer->rogues, call, &g1_generator, &response.Q));
    if (zk_list_size(&issuer->rogues.keys) > 0) zk_mark("Issuer Response", 0, 0);
    ZK_TRY(enrol_member(&issuer->base.members, &member, call, &response.Q));
    write_credential(issuer, call, &response.Q);
    return zk_send(call, "credential");
}

static void issuer_save(const void *state, zk_call *call) {
    const ecc_issuer *issuer = state;
    daa_issuer_save(&issuer->base, call);
    zk_list_save(&issuer->rogues.keys, call);
}

static zk_status issuer_load(void *state, zk_call *call, zk_bytes *saved) {
    ecc_issuer *issuer = state;
    ZK_TRY(daa_issuer_load(&issuer->base, call, saved));
    return zk_list_load(&issuer->rogues.keys, call, saved);
}

static const zk_step_type ISSUER_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, daa_generate_key},
    {"publicKey", "Key Export", 0, 0, daa_send_public_key},
    {"admit", "Admission", 1, 1, daa_admit},
    {"members", "Admission", 0, 1, daa_send_members},
    {"request", "Issuer Request", 1, 1, issuer_request},
    {"issue", "Issuer Response", 1, 1, issuer_issue},
    {"revoke", "Revocation", 1, 1, issuer_revoke},
    {"pseudonyms", "Rogue List", 0, 0, issuer_pseudonyms},
};

const zk_role_type DAA_ISSUER = {
    ZK_ROLE("issuer", ecc_issuer, ISSUER_STEPS),
    .init = issuer_init,
    .release = issuer_release,
    .save = issuer_save,
    .load = issuer_load,
};
