/* The issuer: it gives a credential to each TPM key that it has admitted, or that an endorsement key vouches for. A key
 * may fetch one again, since all of its credentials have the same pseudonyms. */
#include "schemes/daa/join_nonce.h"
#include "schemes/ecdaa/credential.h"

enum { MOST_ENDORSED = 1000000, ENDORSEMENT_ID_BYTES = 32 };

typedef struct {
    uint8_t tpk[G1_BYTES];
    uint8_t has_joined;
} ecdaa_member;

typedef struct {
    uint8_t endorsement_id[ENDORSEMENT_ID_BYTES];
    uint8_t tpk[G1_BYTES];
} ecdaa_endorsed;

typedef struct {
    join_nonce sent;
    uint8_t is_endorsed;
    uint8_t endorsement_id[ENDORSEMENT_ID_BYTES];
} ecdaa_pending_join;

typedef struct {
    daa_issuer base;
    zk_list endorsed;
    zk_buffer pending; /* a key has at most one pending join */
} ecdaa_issuer;

static zk_status issuer_init(void *state, zk_call *call, zk_bytes params) {
    ecdaa_issuer *issuer = state;
    (void)params;
    members_start(&issuer->base.members, G1_BYTES, sizeof(ecdaa_member));
    issuer->endorsed.shape = (zk_list_shape){"endorsed", "an issuer admits at most 1,000,000 TPMs",
                                             ENDORSEMENT_ID_BYTES, sizeof(ecdaa_endorsed), MOST_ENDORSED};
    return ZK_OK;
}

static void issuer_release(void *state) {
    ecdaa_issuer *issuer = state;
    zk_list_free(&issuer->base.members);
    zk_list_free(&issuer->endorsed);
    zk_buffer_free(&issuer->pending);
}

static zk_status open_join(ecdaa_issuer *issuer, zk_call *call, const zk_bytes *endorsement_id) {
    g1_point tpk;
    ecdaa_member member = {0};
    ZK_REQUIRE(issuer->base.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(g1_read_all(call, call->input[0], &tpk));
    g1_to_bytes(member.tpk, &tpk);
    if (endorsement_id == NULL) {
        ZK_TRY(members_find(&issuer->base.members, call, &member));
    } else {
        /* A party of `play` lends the step "issue" the records that were looked up here. The results are not used yet,
         * so that a refusal tells nothing before the proof is checked. */
        (void)zk_list_find(&issuer->base.members, member.tpk, NULL);
        (void)zk_list_find(&issuer->endorsed, endorsement_id->data, NULL);
    }

    ecdaa_pending_join join = {.is_endorsed = endorsement_id != NULL};
    memcpy(join.sent.key, member.tpk, G1_BYTES);
    if (endorsement_id != NULL) memcpy(join.endorsement_id, endorsement_id->data, ENDORSEMENT_ID_BYTES);
    return join_nonce_send(&issuer->pending, call, &join.sent, sizeof join);
}

static zk_status issuer_request(void *state, zk_call *call) {
    return open_join(state, call, NULL);
}

/* Inputs: the TPM's key, and the id of an endorsement key whose certificate the caller has checked. The caller must
 * wrap the nonce for both keys, so that a proof on it shows that they are in one TPM. */
static zk_status issuer_request_endorsed(void *state, zk_call *call) {
    ZK_REQUIRE(call->input[1].len == ENDORSEMENT_ID_BYTES, ZK_BAD_ARGUMENT, "the id must have 32 bytes");
    return open_join(state, call, &call->input[1]);
}

/* A second key would give the TPM a second pseudonym. */
static zk_status admit_endorsed(ecdaa_issuer *issuer, zk_call *call, const ecdaa_pending_join *join) {
    ecdaa_endorsed record;
    ecdaa_member member = {0};
    memcpy(record.endorsement_id, join->endorsement_id, ENDORSEMENT_ID_BYTES);
    memcpy(record.tpk, join->sent.key, G1_BYTES);
    memcpy(member.tpk, join->sent.key, G1_BYTES);
    (void)zk_list_find(&issuer->endorsed, record.endorsement_id, &record);
    ZK_CHECK(zk_equal(record.tpk, join->sent.key, G1_BYTES), "one-key-per-tpm");
    ZK_TRY(zk_list_add(&issuer->endorsed, call, &record));
    return zk_list_add(&issuer->base.members, call, &member);
}

static zk_status issuer_issue(void *state, zk_call *call) {
    ecdaa_issuer *issuer = state;
    ecdaa_signature response;
    const g1_point *Q = &response.shown.blinded[DAA_D];
    ecdaa_member member = {0};
    ZK_REQUIRE(issuer->base.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(ecdaa_join_response_read(call, call->input[0], &response));
    g1_to_bytes(member.tpk, Q);

    ecdaa_pending_join join = {0};
    memcpy(join.sent.key, member.tpk, G1_BYTES);
    ZK_TRY(join_nonce_take(&issuer->pending, call, &join.sent, sizeof join));
    ZK_TRY(ecdaa_check_join_response(call, &response, zk_view(join.sent.nonce, DAA_NONCE_BYTES)));

    ZK_TRY(join.is_endorsed ? admit_endorsed(issuer, call, &join) : members_find(&issuer->base.members, call, &member));
    member.has_joined = true;
    zk_list_replace(&issuer->base.members, &member);
    return ecdaa_send_credential(&issuer->base, call, Q);
}

static void issuer_save(const void *state, zk_call *call) {
    const ecdaa_issuer *issuer = state;
    daa_issuer_save(&issuer->base, call);
    zk_list_save(&issuer->endorsed, call);
}

static zk_status issuer_load(void *state, zk_call *call, zk_bytes *saved) {
    ecdaa_issuer *issuer = state;
    ZK_TRY(daa_issuer_load(&issuer->base, call, saved));
    return zk_list_load(&issuer->endorsed, call, saved);
}

static const zk_step_type ISSUER_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, daa_generate_key},
    {"publicKey", "Key Export", 0, 0, daa_send_public_key},
    {"admit", "Admission", 1, 1, daa_admit},
    {"members", "Admission", 0, 1, daa_send_members},
    {"request", "Issuer Request", 1, 1, issuer_request},
    {"requestEndorsed", "Issuer Request", 2, 2, issuer_request_endorsed},
    {"issue", "Issuer Response", 1, 1, issuer_issue},
};

const zk_role_type ECDAA_ISSUER = {
    ZK_ROLE("issuer", ecdaa_issuer, ISSUER_STEPS),
    .init = issuer_init,
    .release = issuer_release,
    .save = issuer_save,
    .load = issuer_load,
};
