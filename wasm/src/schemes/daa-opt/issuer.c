/* The issuer: it gives one credential to each TPM key that it has admitted. */
#include "schemes/daa-opt/protocol.h"
#include "schemes/daa/members.h"

enum { OPT_MEMBER_LIMIT = 20000 };

typedef struct {
    uint8_t tpk[G1_BYTES];
    uint8_t has_joined;
} opt_member;

typedef struct {
    uint8_t tpk[G1_BYTES];
    uint8_t nonce[DAA_NONCE_BYTES];
} opt_pending_join;

typedef struct {
    daa_key_pair pair; /* first, for the shared steps */
    zk_buffer members;
    zk_buffer pending; /* at most one for each member */
} opt_issuer;

static void issuer_release(void *state) {
    opt_issuer *issuer = state;
    zk_buffer_free(&issuer->members);
    zk_buffer_free(&issuer->pending);
}

static void *find_by_key(const zk_buffer *records, size_t record_len, const g1_point *tpk) {
    uint8_t encoded[G1_BYTES];
    g1_to_bytes(encoded, tpk);
    return zk_buffer_find(records, record_len, encoded, sizeof encoded);
}

static zk_status issuer_admit(void *state, zk_call *call) {
    opt_issuer *issuer = state;
    g1_point tpk;
    ZK_TRY(g1_read_all(call, call->input[0], &tpk));
    if (find_by_key(&issuer->members, sizeof(opt_member), &tpk) != NULL) return ZK_OK;
    bool has_room = issuer->members.len / sizeof(opt_member) < OPT_MEMBER_LIMIT;
    ZK_REQUIRE(has_room, ZK_LIMIT, "an issuer admits at most 20,000 TPM keys");
    opt_member *member = zk_buffer_extend(&issuer->members, sizeof *member);
    ZK_ALLOCATED(member);
    g1_to_bytes(member->tpk, &tpk);
    member->has_joined = false;
    return ZK_OK;
}

static zk_status issuer_members(void *state, zk_call *call) {
    const opt_issuer *issuer = state;
    const opt_member *members = (const opt_member *)issuer->members.data;
    for (size_t i = 0; i < issuer->members.len / sizeof *members; i++) {
        uint8_t id[MEMBER_ID_BYTES];
        member_id_of(id, zk_view(members[i].tpk, G1_BYTES));
        member_write(call, id, members[i].has_joined != 0);
    }
    return zk_send(call, "members");
}

/* The host picks hsk, so a second Join would give the platform a second pseudonym. */
static zk_status issuer_request(void *state, zk_call *call) {
    opt_issuer *issuer = state;
    g1_point tpk;
    ZK_REQUIRE(issuer->pair.present, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(g1_read_all(call, call->input[0], &tpk));
    const opt_member *member = find_by_key(&issuer->members, sizeof *member, &tpk);
    ZK_CHECK(member != NULL, "admitted");
    ZK_CHECK(member == NULL || !member->has_joined, "one-join-per-tpm");

    opt_pending_join *join = find_by_key(&issuer->pending, sizeof *join, &tpk);
    if (join == NULL) join = zk_buffer_extend(&issuer->pending, sizeof *join);
    ZK_ALLOCATED(join);
    g1_to_bytes(join->tpk, &tpk);
    zk_stream_read(call->rng, join->nonce, sizeof join->nonce);
    zk_write(call, "nI", join->nonce, sizeof join->nonce);
    return zk_send(call, "join-request");
}

/* Uses the nonce up, whatever the verdict on the proofs. */
static zk_status take_nonce(opt_issuer *issuer, zk_call *call, const g1_point *tpk, uint8_t nonce[DAA_NONCE_BYTES]) {
    opt_pending_join *join = find_by_key(&issuer->pending, sizeof *join, tpk);
    ZK_CHECK(join != NULL, "pending-nonce");
    if (join == NULL) return ZK_OK; /* only when a test disables the check */
    memcpy(nonce, join->nonce, DAA_NONCE_BYTES);
    zk_buffer_remove(&issuer->pending, join, sizeof *join);
    return ZK_OK;
}

static zk_status check_join_proofs(const daa_public_key *key, zk_call *call, const opt_join_response *response,
                                   const uint8_t nonce[DAA_NONCE_BYTES]) {
    const opt_tpm_proof *proof = &response->tpm_proof;
    g1_point E;
    opt_signed_data data;
    g1_recommit_vartime(&E, &proof->s, &g1_generator, &proof->c, &response->tpk);
    opt_join_data(&data, key, &response->tpk, &E, nonce);
    ZK_CHECK(opt_challenge_matches(&proof->c, &proof->nonce, &data), "tpm-proof");

    scalar ch;
    g1_jacobian sum;
    g1_point R;
    scalar_negate(&ch, &response->ch);
    const g1_term terms[] = {
        {&response->sh, &g1_generator},
        {&response->su, &key->generators[OPT_H0]},
        {&ch, &response->C},
    };
    g1_sum_vartime(&sum, terms, ZK_COUNT(terms));
    g1_normalize(&R, &sum, 1);
    opt_join_challenge(&ch, key, response, &R, nonce);
    ZK_CHECK(scalar_equal(&ch, &response->ch), "host-proof");
    return ZK_OK;
}

/* A = [1 / (gamma + x)](g1 + tpk + C + [u'']h0). */
static void write_credential(const daa_key_pair *pair, zk_call *call, const opt_join_response *response) {
    scalar x;
    scalar u;
    scalar exponent;
    do {
        scalar_random(&x, call->rng);
        scalar_add(&exponent, &pair->secret[0], &x);
    } while (scalar_is_zero(&exponent));
    scalar_invert_vartime(&exponent, &exponent);
    scalar_random(&u, call->rng);

    g1_jacobian sum;
    g1_point A;
    g1_sum_vartime(&sum, &(g1_term){&u, &pair->key.generators[OPT_H0]}, 1);
    g1_add(&sum, &pair->key.generators[OPT_G1]);
    g1_add(&sum, &response->tpk);
    g1_add(&sum, &response->C);
    g1_normalize(&A, &sum, 1);
    g1_mul_vartime(&A, &exponent, &A);
    zk_wipe(&exponent, sizeof exponent); /* with x it gives gamma */
    g1_write(call, "A", &A);
    scalar_write(call, "x", &x);
    scalar_write(call, "u″", &u);
}

static zk_status issuer_issue(void *state, zk_call *call) {
    opt_issuer *issuer = state;
    opt_join_response response;
    uint8_t nonce[DAA_NONCE_BYTES] = {0};
    ZK_REQUIRE(issuer->pair.present, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(opt_join_response_read(call, call->input[0], &response));
    ZK_TRY(take_nonce(issuer, call, &response.tpk, nonce));
    ZK_TRY(check_join_proofs(&issuer->pair.key, call, &response, nonce));
    opt_member *member = find_by_key(&issuer->members, sizeof *member, &response.tpk);
    if (member != NULL) member->has_joined = true;
    write_credential(&issuer->pair, call, &response);
    return zk_send(call, "credential");
}

static void issuer_save(const void *state, zk_call *call) {
    const opt_issuer *issuer = state;
    daa_key_pair_save(&issuer->pair, call);
    zk_write_list(call, "members", &issuer->members);
}

static zk_status issuer_load(void *state, zk_call *call, zk_bytes *saved) {
    opt_issuer *issuer = state;
    ZK_TRY(daa_key_pair_load(&issuer->pair, call, saved));
    return zk_read_list(call, saved, &issuer->members, sizeof(opt_member));
}

static const zk_step_type ISSUER_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, daa_generate_key},
    {"publicKey", "Key Export", 0, 0, daa_send_public_key},
    {"admit", "Admission", 1, 1, issuer_admit},
    {"members", "Admission", 0, 0, issuer_members},
    {"request", "Issuer Request", 1, 1, issuer_request},
    {"issue", "Issuer Response", 1, 1, issuer_issue},
};

const zk_role_type OPT_ISSUER = {
    .name = "issuer",
    .state_size = sizeof(opt_issuer),
    .steps = ISSUER_STEPS,
    .step_count = ZK_COUNT(ISSUER_STEPS),
    .release = issuer_release,
    .save = issuer_save,
    .load = issuer_load,
};
