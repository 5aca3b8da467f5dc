/* The issuer: it gives one credential to each TPM that it has admitted, and is also the revocation authority. */
#include "base/role.h"
#include "schemes/daa/members.h"
#include "schemes/v-ldaa/attestation.h"
#include "schemes/v-ldaa/credential.h"
#include "schemes/v-ldaa/endorsement.h"
#include "schemes/v-ldaa/revocation.h"

enum { MOST_PENDING_JOINS = 1024, MOST_TAGS = 2000000 };

typedef struct {
    uint8_t id[MEMBER_ID_BYTES];
    uint8_t tag[VL_TAG_BYTES]; /* the tag is zeros until the TPM joins */
} vl_member;

typedef struct {
    vl_session session;
    uint8_t member[MEMBER_ID_BYTES];
} vl_pending_join;

/* In a record the credential follows this header, unencrypted. */
typedef struct {
    uint8_t id[MEMBER_ID_BYTES];
    uint8_t keys[VL_DIGEST_BYTES]; /* the hash of u_H and u_T */
} vl_undelivered;

typedef struct {
    vl_party party;
    trapdoor door;
    int64_t *order_key;
    bool is_lent;
    zk_list members;
    zk_list tags; /* all that were ever given out, also to members who have since been removed */
    zk_list undelivered;
    zk_buffer pending;
} vl_issuer;

static zk_status issuer_init(void *state, zk_call *call, zk_bytes params) {
    vl_issuer *issuer = state;
    vl_party *party = &issuer->party;
    ZK_TRY(vl_party_init(party, call, params));
    trapdoor_start(&issuer->door, &party->ring, party->set.recipe.gadget);
    issuer->order_key = ring_take_short(&party->ring, 2);
    issuer->is_lent = zk_lists_are_lent(params);
    members_start(&issuer->members, MEMBER_ID_BYTES, sizeof(vl_member));
    issuer->tags.shape =
        (zk_list_shape){"tags", "an issuer gives out at most 2,000,000 tags", VL_TAG_BYTES, VL_TAG_BYTES, MOST_TAGS};
    undelivered_start(&issuer->undelivered, sizeof(vl_undelivered) + vl_message_bytes(&party->set, VL_CREDENTIAL));
    return ZK_OK;
}

static void issuer_release(void *state) {
    vl_issuer *issuer = state;
    zk_list_free(&issuer->members);
    zk_list_free(&issuer->tags);
    zk_list_free(&issuer->undelivered);
    zk_buffer_free(&issuer->pending);
    vl_party_release(state);
}

static zk_status issuer_public_key(void *state, zk_call *call) {
    const vl_party *party = state;
    ZK_TRY(vl_require_group(party, call));
    return vl_send(&party->set, call, VL_PUBLIC_KEY, VL_PIECES(vl_group_key(party)));
}

static zk_status issuer_generate_key(void *state, zk_call *call) {
    vl_issuer *issuer = state;
    vl_party *party = &issuer->party;
    ZK_REQUIRE(!party->group.present, ZK_OUT_OF_ORDER, "it already has a key");
    vl_generate_issuer_key(party, &issuer->door, issuer->order_key, call->rng);
    vl_show(party, call, "R", issuer->door.R, 2 * party->set.k);
    vl_show(party, call, "xRA", issuer->order_key, 2);
    return issuer_public_key(state, call);
}

/* Decodes the step's input as an endorsement key, and gives the entry that a new member would have. */
static zk_status read_member(const vl_party *party, zk_call *call, vl_member *entry) {
    ZK_TRY(vl_check_endorsement_key(party, call, call->input[0]));
    *entry = (vl_member){0};
    member_id_of(entry->id, call->input[0]);
    return ZK_OK;
}

static zk_status issuer_admit(void *state, zk_call *call) {
    vl_issuer *issuer = state;
    vl_member entry;
    ZK_TRY(read_member(&issuer->party, call, &entry));
    return zk_list_add(&issuer->members, call, &entry);
}

static zk_status issuer_members(void *state, zk_call *call) {
    const vl_issuer *issuer = state;
    return members_send_page(&issuer->members, call);
}

/* This is what stops a vehicle from holding many identities. A member that has joined may only fetch an undelivered
 * credential, and only for the keys that it was made for. Before those are known, `keys` is NULL. `kept` is left at
 * that credential's record in scratch space, or at NULL for a first Join. */
static zk_status find_joining_member(const vl_issuer *issuer, zk_call *call, vl_member *member, const uint8_t *keys,
                                     vl_undelivered **kept) {
    ZK_TRY(members_find(&issuer->members, call, member));
    bool is_first = zk_is_zero(member->tag, sizeof member->tag);
    vl_undelivered *record = scratch_take(issuer->party.ring.scratch, issuer->undelivered.shape.record_len);
    bool resumes = zk_list_find(&issuer->undelivered, member->id, record) && !is_first &&
                   (keys == NULL || zk_equal(keys, record->keys, VL_DIGEST_BYTES));
    ZK_CHECK(is_first || resumes, "one-credential-per-tpm");
    *kept = resumes ? record : NULL;
    return ZK_OK;
}

static zk_status issuer_request(void *state, zk_call *call) {
    vl_issuer *issuer = state;
    const vl_party *party = &issuer->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_member member;
    vl_undelivered *kept;
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(read_member(party, call, &member));
    ZK_TRY(find_joining_member(issuer, call, &member, NULL, &kept));

    vl_pending_join *join = pending_join_add(&issuer->pending, sizeof *join, issuer->is_lent ? 1 : MOST_PENDING_JOINS);
    ZK_ALLOCATED(join);
    memcpy(join->member, member.id, sizeof member.id);
    zk_bytes ciphertext = vl_open_session(party, &join->session, call->input[0], call->rng);
    if (zk_inspected(call)) zk_show("K", ZK_AS_BYTES, join->session.key, sizeof join->session.key);
    return vl_send(&party->set, call, VL_JOIN_CHALLENGE, &ciphertext, 1);
}

/* Adds a public key to the target, and checks the proof in the two fields after it. */
static zk_status add_proven_key(const vl_party *party, zk_call *call, int64_t *target, const vl_fields *request,
                                size_t field, bool *holds) {
    SCRATCH_FRAME(party->ring.scratch);
    bool is_tpm = field == REQUEST_U_TPM;
    int64_t *key = ring_take_elements(&party->ring, 1);
    ZK_TRY(vl_read_elements(party, call, key, request->at[field]));
    ring_add_multiple(target, key, party->ring.element_words, 1);
    const spectrum *row = is_tpm ? party->group.a_tpm : party->group.a_host;
    vl_claim claim = vl_key_claim(party, is_tpm ? "join-tpm" : "join-host", request->at[REQUEST_SID], row, key);
    return vl_verify(party, call, &claim, request->at[field + 1].data, holds);
}

/* Two preimages under one tag would give a short vector of its lattice. The tag 0 marks a member who has not joined. */
static vl_tag draw_unused_tag(vl_issuer *issuer) {
    for (;;) {
        vl_tag tag;
        tag.i0 = coins_below(&issuer->party.coins, issuer->party.ring.q);
        tag.i1 = coins_below(&issuer->party.coins, issuer->party.ring.q);
        if ((tag.i0 != 0 || tag.i1 != 0) && !zk_list_find(&issuer->tags, &tag, NULL)) return tag;
    }
}

/* Leaves the new credential's record in scratch space. */
static zk_status enrol_member(vl_issuer *issuer, zk_call *call, vl_member *member, const uint8_t keys[VL_DIGEST_BYTES],
                              const int64_t *target, vl_undelivered **made) {
    vl_party *party = &issuer->party;
    vl_tag tag = draw_unused_tag(issuer);
    ZK_TRY(zk_list_append(&issuer->tags, call, &tag, 1));
    memcpy(member->tag, &tag, sizeof tag);
    zk_list_replace(&issuer->members, member);

    zk_mark("Preimage Sampling", 0, 0);
    int64_t *s = ring_take_short(&party->ring, party->set.k + 2);
    vl_sample_credential(party, &issuer->door, s, tag, target);
    vl_show_credential(party, call, tag, s);

    zk_mark("Issuer Response", 0, 0);
    vl_undelivered *record = *made = scratch_take(party->ring.scratch, issuer->undelivered.shape.record_len);
    memcpy(record->id, member->id, sizeof record->id);
    memcpy(record->keys, keys, sizeof record->keys);
    memcpy(record + 1, vl_encode_credential(party, tag, s), vl_message_bytes(&party->set, VL_CREDENTIAL));
    return issuer->is_lent ? zk_list_append(&issuer->undelivered, call, record, 1) : ZK_OK;
}

static zk_status send_credential(const vl_party *party, zk_call *call, const vl_session *session, uint8_t *credential) {
    zk_bytes body = zk_view(credential, vl_message_bytes(&party->set, VL_CREDENTIAL));
    uint8_t mac[VL_DIGEST_BYTES];
    vl_session_crypt(session, credential, body.len);
    vl_session_mac(session, mac, "credential-mac", &body, 1);
    return vl_send(&party->set, call, VL_SEALED_CREDENTIAL, VL_PIECES(body, vl_digest_view(mac)));
}

/* A refused request changes nothing, so that a stranger cannot spoil another's Join. */
static zk_status issuer_issue(void *state, zk_call *call) {
    vl_issuer *issuer = state;
    vl_party *party = &issuer->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields request;
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(vl_parse(&party->set, call, VL_JOIN_REQUEST, call->input[0], &request));
    vl_pending_join *join =
        zk_buffer_find(&issuer->pending, sizeof *join, request.at[REQUEST_SID].data, VL_DIGEST_BYTES);
    ZK_CHECK(join != NULL, "pending-session");
    vl_member member = {0};
    vl_undelivered *record;
    uint8_t keys[VL_DIGEST_BYTES] = {0};
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): the check above refuses a null pointer. */
    memcpy(member.id, join->member, sizeof member.id);
    if (issuer->is_lent) vl_hash(keys, "join-keys", VL_PIECES(request.at[REQUEST_U_HOST], request.at[REQUEST_U_TPM]));
    ZK_TRY(find_joining_member(issuer, call, &member, keys, &record));
    ZK_CHECK(vl_session_sealed(&join->session, "request-mac", call->input[0]), "request-mac");

    bool holds;
    int64_t *target = ring_take_elements(&party->ring, 1);
    ring_add_multiple(target, party->group.u, party->ring.element_words, 1);
    ZK_TRY(add_proven_key(party, call, target, &request, REQUEST_U_HOST, &holds));
    ZK_CHECK(holds, "host-proof");
    ZK_TRY(add_proven_key(party, call, target, &request, REQUEST_U_TPM, &holds));
    ZK_CHECK(holds, "tpm-proof");

    if (record == NULL) ZK_TRY(enrol_member(issuer, call, &member, keys, target, &record));
    zk_status status = send_credential(party, call, &join->session, (uint8_t *)(record + 1));
    /* A party runs this step again if the tag turns out to be taken, and its next request ends the session. */
    if (!issuer->is_lent) zk_buffer_remove(&issuer->pending, join, sizeof *join);
    return status;
}

/* Input: a certificate. The order names its pseudonym, and nobody learns whose that is. */
static zk_status issuer_order(void *state, zk_call *call) {
    vl_issuer *issuer = state;
    vl_party *party = &issuer->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields certificate;
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(vl_parse(&party->set, call, VL_CERTIFICATE, call->input[0], &certificate));
    int64_t *nym = ring_take_elements(&party->ring, 1);
    ZK_TRY(vl_check_certificate(party, call, &certificate, nym, (vl_certificate_timers){0}));

    zk_mark("Order", 0, 0);
    zk_bytes body = vl_span(&certificate, CERT_BSN, CERT_NYM);
    vl_claim claim = vl_order_claim(party, body);
    zk_bytes proof = vl_prove(party, call, &claim, issuer->order_key);
    return vl_send(&party->set, call, VL_ORDER, VL_PIECES(body, proof));
}

/* Inputs: an order, and the TPM's confirmation of it. */
static zk_status issuer_confirm(void *state, zk_call *call) {
    vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields order;
    vl_fields confirmation;
    int64_t *nym = ring_take_elements(&party->ring, 1);
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(vl_check_order(party, call, call->input[0], &order, nym));
    ZK_TRY(vl_parse(&party->set, call, VL_CONFIRMATION, call->input[1], &confirmation));
    vl_base_expand(party, order.at[ORDER_BSN]);
    vl_claim claim = vl_confirmation_claim(party, &order, nym);
    bool holds;
    ZK_TRY(vl_verify(party, call, &claim, call->input[1].data, &holds));
    ZK_CHECK(holds, "confirmation");
    return ZK_OK;
}

static void issuer_save(const void *state, zk_call *call) {
    const vl_issuer *issuer = state;
    const vl_party *party = &issuer->party;
    vl_group_save(party, call);
    if (party->group.present) {
        vl_write_ternary(party, call, "R", issuer->door.R, 2 * party->set.k);
        vl_write_ternary(party, call, "xRA", issuer->order_key, 2);
    }
    zk_list_save(&issuer->members, call);
}

static zk_status issuer_load(void *state, zk_call *call, zk_bytes *saved) {
    vl_issuer *issuer = state;
    vl_party *party = &issuer->party;
    ZK_TRY(vl_group_load(party, call, saved));
    if (party->group.present) {
        ZK_TRY(vl_read_ternary(party, call, saved, issuer->door.R, 2 * party->set.k));
        ZK_TRY(vl_read_ternary(party, call, saved, issuer->order_key, 2));
        ZK_REQUIRE(trapdoor_prepare(&issuer->door), ZK_BAD_STATE, "the trapdoor is too long");
    }
    ZK_TRY(zk_list_load(&issuer->members, call, saved));
    for (size_t at = 0; at < zk_list_size(&issuer->members); at++) {
        vl_member member;
        zk_list_read(&issuer->members, at, 1, &member);
        if (!zk_is_zero(member.tag, sizeof member.tag)) ZK_TRY(zk_list_append(&issuer->tags, call, member.tag, 1));
    }
    return ZK_OK;
}

static const zk_step_type ISSUER_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, issuer_generate_key},
    {"publicKey", "Key Export", 0, 0, issuer_public_key},
    {"admit", "Admission", 1, 1, issuer_admit},
    {"members", "Key Export", 0, 1, issuer_members},
    {"request", "Issuer Request", 1, 1, issuer_request},
    {"issue", "Issuer Response", 1, 1, issuer_issue},
    {"order", "Certificate Check", 1, 1, issuer_order},
    {"confirm", "Confirmation Check", 2, 2, issuer_confirm},
};

const zk_role_type VL_ISSUER = {
    ZK_ROLE("issuer", vl_issuer, ISSUER_STEPS),
    .init = issuer_init,
    .release = issuer_release,
    .stir = vl_party_stir,
    .save = issuer_save,
    .load = issuer_load,
};
