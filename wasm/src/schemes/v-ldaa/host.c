/* The host: the computer around the TPM. It holds the other half of the platform's secret, so that a stolen TPM is not
 * enough to attest, and keeps the credential and the latest certificate. */
#include "base/role.h"
#include "schemes/daa/random_basename.h"
#include "schemes/v-ldaa/blind_sign.h"
#include "schemes/v-ldaa/credential.h"
#include "schemes/v-ldaa/endorsement.h"

/* The stage says which message the host waits for. */
typedef enum {
    HOST_IDLE,
    HOST_AWAITS_CHALLENGE,
    HOST_AWAITS_REQUEST,
    HOST_AWAITS_PSEUDONYM,
    HOST_AWAITS_SHARE,
    HOST_AWAITS_SIGNATURE,
} host_stage;

typedef struct {
    vl_party party;
    host_stage stage;
    bool awaits_credential; /* a further Join leaves this set, since the issuer gives only one credential */
    bool joined;
    zk_buffer endorsement_key;
    int64_t *tpm_public; /* u_T */
    vl_tag tag;
    vl_draft draft; /* e_H and s stay in its witness */
    zk_buffer certificate;
    uint8_t certificate_id[VL_DIGEST_BYTES];
    zk_buffer short_signature; /* the latest, or only its start while the TPM signs */
} vl_host;

static zk_status host_init(void *state, zk_call *call, zk_bytes params) {
    vl_host *host = state;
    ZK_TRY(vl_party_init(state, call, params));
    host->tpm_public = ring_take_elements(&host->party.ring, 1);
    vl_draft_start(&host->party, &host->draft);
    return ZK_OK;
}

static void host_release(void *state) {
    vl_host *host = state;
    zk_buffer_free(&host->endorsement_key);
    zk_buffer_free(&host->draft.bytes);
    zk_buffer_free(&host->certificate);
    zk_buffer_free(&host->short_signature);
    vl_party_release(state);
}

static int64_t *host_secret(const vl_host *host) {
    return host->draft.witness + vl_places_of(&host->party).host_key;
}

static int64_t *host_credential(const vl_host *host) {
    return host->draft.witness + vl_places_of(&host->party).s;
}

/* Computes u_H, unreduced, in scratch space. */
static int64_t *host_public(const vl_host *host) {
    int64_t *key = ring_take_elements(&host->party.ring, 1);
    ring_add_dot(&host->party.ring, key, 1, host->party.group.a_host, host_secret(host), 2, 0);
    return key;
}

static zk_status host_require_stage(const vl_host *host, zk_call *call, host_stage expected) {
    ZK_REQUIRE(host->stage == expected, ZK_OUT_OF_ORDER, "it is not waiting for that message");
    return ZK_OK;
}

static zk_status host_trust(void *state, zk_call *call) {
    vl_host *host = state;
    bool is_new = !host->party.group.present;
    ZK_TRY(vl_trust(&host->party, call, call->input[0]));
    if (!is_new) return ZK_OK;
    zk_mark("Key Generation", 0, 0);
    coins_ternary(&host->party.coins, host_secret(host), 2 * host->party.ring.d);
    vl_show(&host->party, call, "eH", host_secret(host), 2);
    return ZK_OK;
}

static zk_status host_attach(void *state, zk_call *call) {
    vl_host *host = state;
    ZK_REQUIRE(host->endorsement_key.len == 0, ZK_OUT_OF_ORDER, "it already has a TPM");
    ZK_TRY(vl_check_endorsement_key(&host->party, call, call->input[0]));
    return zk_append(call, &host->endorsement_key, call->input[0]);
}

static zk_status host_start_join(void *state, zk_call *call) {
    vl_host *host = state;
    ZK_TRY(vl_require_group(&host->party, call));
    ZK_REQUIRE(host->endorsement_key.len > 0, ZK_OUT_OF_ORDER, "it has no TPM yet");
    ZK_REQUIRE(!host->joined, ZK_OUT_OF_ORDER, "it has joined already, and a TPM gets one credential");
    host->stage = HOST_AWAITS_CHALLENGE;
    return vl_send(&host->party.set, call, VL_ENDORSEMENT_KEY, VL_PIECES(zk_contents(&host->endorsement_key)));
}

static zk_status host_forward_request(void *state, zk_call *call) {
    vl_host *host = state;
    vl_party *party = &host->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields challenge;
    ZK_TRY(host_require_stage(host, call, HOST_AWAITS_CHALLENGE));
    ZK_TRY(vl_parse(&party->set, call, VL_JOIN_CHALLENGE, call->input[0], &challenge));
    uint8_t sid[VL_DIGEST_BYTES];
    vl_session_id(sid, zk_contents(&host->endorsement_key), call->input[0]);
    int64_t *key = host_public(host);
    zk_bytes encoded = vl_encode(party, key, 1);
    vl_claim claim = vl_key_claim(party, "join-host", vl_digest_view(sid), party->group.a_host, key);
    zk_bytes proof = vl_prove(party, call, &claim, host_secret(host));
    host->stage = HOST_AWAITS_REQUEST;
    return vl_send(&party->set, call, VL_JOIN_COMMAND, VL_PIECES(call->input[0], encoded, proof));
}

static zk_status host_forward_response(void *state, zk_call *call) {
    vl_host *host = state;
    const wide_ring *ring = &host->party.ring;
    SCRATCH_FRAME(ring->scratch);
    vl_fields request;
    int64_t *tpm_public = ring_take_elements(ring, 1);
    ZK_TRY(host_require_stage(host, call, HOST_AWAITS_REQUEST));
    ZK_TRY(vl_parse(&host->party.set, call, VL_JOIN_REQUEST, call->input[0], &request));
    ZK_TRY(vl_read_elements(&host->party, call, tpm_public, request.at[REQUEST_U_TPM]));
    memcpy(host->tpm_public, tpm_public, ring->element_words * sizeof *tpm_public);
    host->stage = HOST_IDLE;
    host->awaits_credential = true;
    return vl_relay(&host->party.set, call, VL_JOIN_REQUEST);
}

/* The issuer samples once, so the host waits for as long as it takes the credential to arrive whole. */
static zk_status host_require_request_sent(const vl_host *host, zk_call *call) {
    ZK_REQUIRE(host->awaits_credential, ZK_OUT_OF_ORDER, "it is not waiting for that message");
    return ZK_OK;
}

static zk_status host_forward_credential(void *state, zk_call *call) {
    const vl_host *host = state;
    ZK_TRY(host_require_request_sent(host, call));
    return vl_relay(&host->party.set, call, VL_SEALED_CREDENTIAL);
}

static zk_status keep_credential(vl_host *host, zk_call *call, zk_bytes credential) {
    const vl_party *party = &host->party;
    SCRATCH_FRAME(party->ring.scratch);
    int64_t *target = host_public(host);
    ring_add_multiple(target, party->group.u, party->ring.element_words, 1);
    ring_add_multiple(target, host->tpm_public, party->ring.element_words, 1);
    ZK_TRY(vl_check_credential(party, call, credential, target, &host->tag, host_credential(host)));
    host->awaits_credential = false;
    host->joined = true;
    host->stage = HOST_IDLE;
    return ZK_OK;
}

static zk_status host_finish_join(void *state, zk_call *call) {
    ZK_TRY(host_require_request_sent(state, call));
    return keep_credential(state, call, call->input[0]);
}

/* Input: the basename. Without one the host draws a name that it will never use again, so that nothing links. */
static zk_status host_start_create(void *state, zk_call *call) {
    vl_host *host = state;
    const zk_bytes *given = zk_optional_input(call, 0);
    uint8_t drawn[RANDOM_BASENAME_BYTES];
    ZK_REQUIRE(host->joined, ZK_OUT_OF_ORDER, "it has not joined");
    ZK_REQUIRE(given == NULL || !basename_is_random(*given), ZK_BAD_ARGUMENT,
               "that basename was drawn for a certificate that must stay unlinkable");
    host->stage = HOST_IDLE;
    if (given == NULL) random_basename_draw(drawn, call->rng);
    ZK_TRY(vl_draft_name(call, &host->draft, given != NULL ? *given : zk_view(drawn, sizeof drawn)));
    host->stage = HOST_AWAITS_PSEUDONYM;
    return vl_send(&host->party.set, call, VL_PSEUDONYM_COMMAND, VL_PIECES(vl_draft_basename(&host->draft)));
}

static zk_status open_attempt(vl_host *host, zk_call *call) {
    vl_party *party = &host->party;
    vl_draft *draft = &host->draft;
    SCRATCH_FRAME(party->ring.scratch);
    vl_draw_masks(party, draft->masks, party->set.host, VL_HOST_BLOCKS);
    zk_bytes share = vl_draft_attempt(party, draft);
    zk_bytes command[] = {vl_draft_basename(draft), vl_digest_view(draft->host_digest), share};
    host->stage = HOST_AWAITS_SHARE;
    return vl_send(&party->set, call, VL_ATTEST_COMMAND, command, ZK_COUNT(command));
}

static zk_status host_commit(void *state, zk_call *call) {
    vl_host *host = state;
    vl_party *party = &host->party;
    SCRATCH_FRAME(party->ring.scratch);
    ZK_TRY(host_require_stage(host, call, HOST_AWAITS_PSEUDONYM));
    host->stage = HOST_IDLE;
    vl_draft_draw_opening(party, &host->draft);
    vl_show(party, call, "r", host->draft.witness, party->set.k * VL_OPENING_POLYS);
    ZK_TRY(vl_draft_commit(party, call, &host->draft, call->input[0], vl_tag_multiples(party, host->tag), 0));
    return open_attempt(host, call);
}

/* Leaves the responses in place of the masks. */
static bool host_may_respond(vl_host *host, zk_bytes share) {
    vl_party *party = &host->party;
    SCRATCH_FRAME(party->ring.scratch);
    const int64_t *shifts = vl_draft_shifts(party, &host->draft, share);
    return vl_respond(party, host->draft.masks, shifts, party->set.host, VL_HOST_BLOCKS);
}

static zk_status host_certificate(void *state, zk_call *call) {
    const vl_host *host = state;
    ZK_REQUIRE(host->certificate.len > 0, ZK_OUT_OF_ORDER, "it has no certificate yet");
    return vl_send(&host->party.set, call, VL_CERTIFICATE, VL_PIECES(zk_contents(&host->certificate)));
}

/* Sends the certificate, or the command of a further attempt. */
static zk_status host_respond(void *state, zk_call *call) {
    vl_host *host = state;
    vl_party *party = &host->party;
    vl_draft *draft = &host->draft;
    ZK_TRY(host_require_stage(host, call, HOST_AWAITS_SHARE));
    host->stage = HOST_IDLE; /* masks answer one challenge at most */
    ZK_TRY(vl_draft_check_share(party, call, draft, call->input[0], host->tpm_public));
    if (!host_may_respond(host, call->input[0])) return open_attempt(host, call);
    ZK_TRY(vl_draft_finish(party, call, draft, call->input[0], draft->masks));
    zk_wipe(draft->witness, vl_places_of(party).host_key * sizeof *draft->witness); /* r would open the tag */

    zk_mark("Certificate Check", 0, 0);
    vl_fields fields;
    ZK_TRY(vl_parse(&party->set, call, VL_CERTIFICATE, zk_contents(&draft->bytes), &fields));
    ZK_TRY(vl_check_certificate(party, call, &fields, draft->nym, (vl_certificate_timers){0}));
    zk_buffer older = host->certificate;
    host->certificate = draft->bytes;
    draft->bytes = older;
    vl_certificate_id(host->certificate_id, zk_contents(&host->certificate));
    return host_certificate(host, call);
}

/* Inputs: the message, and a certificate if it is not to be the latest. */
static zk_status host_start_sign(void *state, zk_call *call) {
    vl_host *host = state;
    const vl_set *set = &host->party.set;
    const zk_bytes *given = zk_optional_input(call, 1);
    ZK_TRY(vl_require_group(&host->party, call));
    ZK_REQUIRE(given != NULL || host->certificate.len > 0, ZK_OUT_OF_ORDER, "it has no certificate yet");
    ZK_REQUIRE(!host->awaits_credential, ZK_OUT_OF_ORDER, "it is waiting for its credential");
    vl_fields certificate;
    uint8_t id[VL_DIGEST_BYTES];
    ZK_TRY(vl_parse(set, call, VL_CERTIFICATE, given != NULL ? *given : zk_contents(&host->certificate), &certificate));
    memcpy(id, host->certificate_id, sizeof id);
    if (given != NULL) vl_certificate_id(id, *given);

    host->stage = HOST_IDLE;
    host->short_signature.len = 0;
    ZK_TRY(zk_append(call, &host->short_signature, certificate.at[CERT_BSN]));
    ZK_TRY(zk_append(call, &host->short_signature, vl_digest_view(id)));
    uint8_t mu[VL_DIGEST_BYTES];
    vl_signed_digest(mu, id, call->input[0]);
    host->stage = HOST_AWAITS_SIGNATURE;
    return vl_send(set, call, VL_SIGN_COMMAND, VL_PIECES(certificate.at[CERT_BSN], vl_digest_view(mu)));
}

static zk_status host_finish_sign(void *state, zk_call *call) {
    vl_host *host = state;
    ZK_TRY(host_require_stage(host, call, HOST_AWAITS_SIGNATURE));
    host->stage = HOST_IDLE;
    ZK_TRY(vl_relay(&host->party.set, call, VL_SIGNATURE));
    return zk_append(call, &host->short_signature, call->input[0]);
}

static zk_status host_short_signature(void *state, zk_call *call) {
    const vl_host *host = state;
    zk_bytes latest = zk_contents(&host->short_signature);
    vl_fields fields;
    bool is_whole = vl_parse(&host->party.set, call, VL_SHORT_SIGNATURE, latest, &fields) == ZK_OK;
    ZK_REQUIRE(is_whole, ZK_OUT_OF_ORDER, "it has no signature yet");
    return vl_send(&host->party.set, call, VL_SHORT_SIGNATURE, &latest, 1);
}

static zk_status host_forward_order(void *state, zk_call *call) {
    const vl_party *party = state;
    ZK_TRY(vl_require_group(party, call));
    return vl_relay(&party->set, call, VL_ORDER);
}

static zk_status host_forward_confirmation(void *state, zk_call *call) {
    const vl_party *party = state;
    ZK_TRY(vl_require_group(party, call));
    return vl_relay(&party->set, call, VL_CONFIRMATION);
}

static void host_save(const void *state, zk_call *call) {
    const vl_host *host = state;
    const vl_party *party = &host->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_group_save(party, call);
    vl_write_ternary(party, call, "eH", host_secret(host), 2);
    zk_write_list(call, "ek", &host->endorsement_key);
    zk_write_flag(call, "joined", host->joined);
    if (host->joined) {
        zk_write(call, "uT", ring_pack_elements(&party->ring, host->tpm_public, 1).data, party->set.element_bytes);
        const uint8_t *credential = vl_encode_credential(party, host->tag, host_credential(host));
        zk_write(call, "credential", credential, vl_message_bytes(&party->set, VL_CREDENTIAL));
    }
    zk_write_list(call, "certificate", &host->certificate);
    zk_write_list(call, "signature", &host->short_signature);
}

static zk_status load_credential(vl_host *host, zk_call *call, zk_bytes *saved) {
    const vl_party *party = &host->party;
    zk_bytes bytes;
    ZK_REQUIRE(party->group.present, ZK_BAD_STATE, "it has a credential but no issuer");
    ZK_TRY(zk_read_view(call, saved, &bytes, party->set.element_bytes));
    ZK_TRY(vl_read_elements(party, call, host->tpm_public, bytes));
    ZK_TRY(zk_read_view(call, saved, &bytes, vl_message_bytes(&party->set, VL_CREDENTIAL)));
    return keep_credential(host, call, bytes);
}

static zk_status host_load(void *state, zk_call *call, zk_bytes *saved) {
    vl_host *host = state;
    vl_party *party = &host->party;
    bool joined;
    ZK_TRY(vl_group_load(party, call, saved));
    ZK_TRY(vl_read_ternary(party, call, saved, host_secret(host), 2));
    ZK_TRY(zk_read_list(call, saved, &host->endorsement_key, party->set.element_bytes));
    ZK_REQUIRE(host->endorsement_key.len <= party->set.element_bytes, ZK_BAD_STATE, "it has several TPMs");
    ZK_TRY(zk_read_flag(call, saved, &joined));
    if (joined) ZK_TRY(load_credential(host, call, saved));
    ZK_TRY(zk_read_list(call, saved, &host->certificate, 1));
    if (host->certificate.len > 0) {
        vl_fields fields;
        ZK_TRY(vl_parse(&party->set, call, VL_CERTIFICATE, zk_contents(&host->certificate), &fields));
        vl_certificate_id(host->certificate_id, zk_contents(&host->certificate));
    }
    return zk_read_list(call, saved, &host->short_signature, 1);
}

static const zk_step_type HOST_STEPS[] = {
    {"trust", "Key Expansion", 1, 1, host_trust},
    {"attach", "Relay", 1, 1, host_attach},
    {"startJoin", "Relay", 0, 0, host_start_join},
    {"forwardRequest", "Host Response", 1, 1, host_forward_request},
    {"forwardResponse", "Relay", 1, 1, host_forward_response},
    {"forwardCredential", "Relay", 1, 1, host_forward_credential},
    {"finishJoin", "Host Verify", 1, 1, host_finish_join},
    {"startCreate", "Relay", 0, 1, host_start_create},
    {"commit", "BlindSign", 1, 1, host_commit},
    {"respond", "BlindSign", 1, 1, host_respond},
    {"certificate", "Relay", 0, 0, host_certificate},
    {"startSign", "Hashing", 1, 2, host_start_sign},
    {"finishSign", "Relay", 1, 1, host_finish_sign},
    {"shortSignature", "Relay", 0, 0, host_short_signature},
    {"forwardOrder", "Relay", 1, 1, host_forward_order},
    {"forwardConfirmation", "Relay", 1, 1, host_forward_confirmation},
};

const zk_role_type VL_HOST = {
    ZK_ROLE("host", vl_host, HOST_STEPS),
    .init = host_init,
    .release = host_release,
    .stir = vl_party_stir,
    .save = host_save,
    .load = host_load,
};
