/* The issuer: it gives one credential to each TPM that it has admitted, and is also the revocation authority. */
#include "base/role.h"
#include "schemes/daa/members.h"
#include "schemes/v-ldaa/attestation.h"
#include "schemes/v-ldaa/credential.h"
#include "schemes/v-ldaa/endorsement.h"
#include "schemes/v-ldaa/revocation.h"

enum { ISSUER_MEMBER_LIMIT = 20000, ISSUER_PENDING_LIMIT = 1024 };

typedef struct {
    uint8_t id[MEMBER_ID_BYTES];
    uint8_t tag[VL_TAG_BYTES]; /* zeros until it joins */
} vl_member;

typedef struct {
    vl_session session;
    size_t member; /* members are never removed, so the index holds */
} vl_pending_join;

typedef struct {
    vl_party party;
    trapdoor door;
    int64_t *order_key;
    zk_buffer members;
    zk_buffer pending;
} vl_issuer;

static zk_status issuer_init(void *state, zk_call *call, zk_bytes params) {
    vl_issuer *issuer = state;
    vl_party *party = &issuer->party;
    ZK_TRY(vl_party_init(party, call, params));
    trapdoor_start(&issuer->door, &party->ring, party->set.recipe.gadget);
    issuer->order_key = ring_take_short(&party->ring, 2);
    return ZK_OK;
}

static void issuer_release(void *state) {
    vl_issuer *issuer = state;
    zk_buffer_free(&issuer->members);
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
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields fields;
    ZK_TRY(vl_parse(&party->set, call, VL_ENDORSEMENT_KEY, call->input[0], &fields));
    ZK_TRY(vl_read_elements(party, call, ring_take_elements(&party->ring, 1), call->input[0]));
    *entry = (vl_member){0};
    member_id_of(entry->id, call->input[0]);
    return ZK_OK;
}

static vl_member *find_member(const vl_issuer *issuer, const vl_member *entry) {
    return zk_buffer_find(&issuer->members, sizeof *entry, entry->id, sizeof entry->id);
}

static zk_status issuer_admit(void *state, zk_call *call) {
    vl_issuer *issuer = state;
    vl_member entry;
    ZK_TRY(read_member(&issuer->party, call, &entry));
    if (find_member(issuer, &entry) != NULL) return ZK_OK;
    bool has_room = issuer->members.len / sizeof entry < ISSUER_MEMBER_LIMIT;
    ZK_REQUIRE(has_room, ZK_LIMIT, "an issuer admits at most 20,000 endorsement keys");
    return vl_append(call, &issuer->members, zk_view(&entry, sizeof entry));
}

static zk_status issuer_members(void *state, zk_call *call) {
    const vl_issuer *issuer = state;
    for (size_t at = 0; at < issuer->members.len; at += sizeof(vl_member)) {
        const vl_member *member = (const vl_member *)(issuer->members.data + at);
        member_write(call, member->id, !zk_is_zero(member->tag, sizeof member->tag));
    }
    return zk_send(call, "members");
}

/* This is what stops a vehicle from holding many identities. */
static zk_status check_not_joined(zk_call *call, const vl_member *member) {
    ZK_CHECK(zk_is_zero(member->tag, sizeof member->tag), "one-credential-per-tpm");
    return ZK_OK;
}

static zk_status issuer_request(void *state, zk_call *call) {
    vl_issuer *issuer = state;
    const vl_party *party = &issuer->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_member entry;
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(read_member(party, call, &entry));
    const vl_member *member = find_member(issuer, &entry);
    ZK_CHECK(member != NULL, "admitted");
    ZK_TRY(check_not_joined(call, member));

    /* Joins that nobody finishes must not fill the memory, so the oldest gives way. */
    vl_pending_join *join;
    if (issuer->pending.len == ISSUER_PENDING_LIMIT * sizeof *join) {
        zk_buffer_remove(&issuer->pending, issuer->pending.data, sizeof *join);
    }
    join = zk_buffer_extend(&issuer->pending, sizeof *join);
    ZK_ALLOCATED(join);
    join->member = (size_t)(member - (const vl_member *)issuer->members.data);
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

/* Two preimages under one tag would give a short vector of its lattice. A member who has not joined holds the tag 0,
 * and there is at least one, so that is never drawn. */
static vl_tag draw_unused_tag(vl_issuer *issuer) {
    const vl_member *members = (const vl_member *)issuer->members.data;
    size_t count = issuer->members.len / sizeof *members;
    for (;;) {
        vl_tag tag;
        tag.i0 = coins_below(&issuer->party.coins, issuer->party.ring.q);
        tag.i1 = coins_below(&issuer->party.coins, issuer->party.ring.q);
        size_t at = 0;
        while (at < count && !zk_equal(members[at].tag, &tag, sizeof tag)) at++;
        if (at == count) return tag;
    }
}

static zk_status send_credential(vl_party *party, zk_call *call, const vl_issuer *issuer, const vl_session *session,
                                 vl_tag tag, const int64_t *target) {
    zk_mark("Preimage Sampling", 0, 0);
    int64_t *s = ring_take_short(&party->ring, party->set.k + 2);
    vl_sample_credential(party, &issuer->door, s, tag, target);
    vl_show_credential(party, call, tag, s);

    zk_mark("Issuer Response", 0, 0);
    uint8_t *credential = vl_encode_credential(party, tag, s);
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
    vl_member *member = (vl_member *)issuer->members.data + join->member;
    ZK_TRY(check_not_joined(call, member));
    ZK_CHECK(vl_session_sealed(&join->session, "request-mac", call->input[0]), "request-mac");

    bool holds;
    int64_t *target = ring_take_elements(&party->ring, 1);
    ring_add_multiple(target, party->group.u, party->ring.element_words, 1);
    ZK_TRY(add_proven_key(party, call, target, &request, REQUEST_U_HOST, &holds));
    ZK_CHECK(holds, "host-proof");
    ZK_TRY(add_proven_key(party, call, target, &request, REQUEST_U_TPM, &holds));
    ZK_CHECK(holds, "tpm-proof");

    vl_tag tag = draw_unused_tag(issuer);
    memcpy(member->tag, &tag, sizeof tag);
    zk_status status = send_credential(party, call, issuer, &join->session, tag, target);
    zk_buffer_remove(&issuer->pending, join, sizeof *join);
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
    zk_write_list(call, "members", &issuer->members);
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
    return zk_read_list(call, saved, &issuer->members, sizeof(vl_member));
}

static const zk_step_type ISSUER_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, issuer_generate_key},
    {"publicKey", "Key Export", 0, 0, issuer_public_key},
    {"admit", "Admission", 1, 1, issuer_admit},
    {"members", "Key Export", 0, 0, issuer_members},
    {"request", "Issuer Request", 1, 1, issuer_request},
    {"issue", "Issuer Response", 1, 1, issuer_issue},
    {"order", "Certificate Check", 1, 1, issuer_order},
    {"confirm", "Confirmation Check", 2, 2, issuer_confirm},
};

const zk_role_type VL_ISSUER = {
    .name = "issuer",
    .state_size = sizeof(vl_issuer),
    .steps = ISSUER_STEPS,
    .step_count = ZK_COUNT(ISSUER_STEPS),
    .init = issuer_init,
    .release = issuer_release,
    .save = issuer_save,
    .load = issuer_load,
};
