/* The TPM: it holds the endorsement key and half of the platform's secret, and erases that half when an order names
 * one of its pseudonyms. It keeps nothing between the attempts of an attestation. */
#include "base/role.h"
#include "schemes/v-ldaa/endorsement.h"
#include "schemes/v-ldaa/revocation.h"
#include "schemes/v-ldaa/tpm_key.h"

typedef struct {
    vl_party party;
    bool endorsed;
    bool revoked;
    bool joining;
    int64_t *endorsement_secret;
    vl_tpm_key key; /* the TPM makes this key when it trusts an issuer */
    vl_session session;
} vl_tpm;

static zk_status tpm_init(void *state, zk_call *call, zk_bytes params) {
    vl_tpm *tpm = state;
    tpm->party.is_tpm = true;
    ZK_TRY(vl_party_init(state, call, params));
    tpm->endorsement_secret = ring_take_short(&tpm->party.ring, 2);
    vl_tpm_key_start(&tpm->party, &tpm->key);
    return ZK_OK;
}

static zk_status tpm_endorsement_key(void *state, zk_call *call) {
    const vl_tpm *tpm = state;
    SCRATCH_FRAME(tpm->party.ring.scratch);
    ZK_REQUIRE(tpm->endorsed, ZK_OUT_OF_ORDER, "it has no endorsement key yet");
    zk_bytes key = vl_endorsement_key(&tpm->party, tpm->endorsement_secret);
    return vl_send(&tpm->party.set, call, VL_ENDORSEMENT_KEY, &key, 1);
}

static zk_status tpm_generate_key(void *state, zk_call *call) {
    vl_tpm *tpm = state;
    ZK_REQUIRE(!tpm->endorsed, ZK_OUT_OF_ORDER, "it already has an endorsement key");
    coins_ternary(&tpm->party.coins, tpm->endorsement_secret, 2 * tpm->party.ring.d);
    tpm->endorsed = true;
    vl_show(&tpm->party, call, "x", tpm->endorsement_secret, 2);
    return tpm_endorsement_key(state, call);
}

static zk_status tpm_trust(void *state, zk_call *call) {
    vl_tpm *tpm = state;
    bool is_new = !tpm->party.group.present;
    ZK_TRY(vl_trust(&tpm->party, call, call->input[0]));
    if (!is_new) return ZK_OK;
    zk_mark("Key Generation", 0, 0);
    vl_tpm_key_generate(&tpm->party, &tpm->key, call->rng);
    vl_show(&tpm->party, call, "eT", tpm->key.secret, 2);
    if (zk_inspected(call)) zk_show("nk", ZK_AS_BYTES, tpm->key.noise_key, sizeof tpm->key.noise_key);
    return ZK_OK;
}

/* Forgets the issuer and the key that it made for it. A TPM that has obeyed an order stays stopped. */
static zk_status tpm_distrust(void *state, zk_call *call) {
    vl_tpm *tpm = state;
    vl_tpm_key_erase(&tpm->party, &tpm->key, call->rng);
    tpm->party.group.present = false;
    tpm->joining = false;
    return ZK_OK;
}

static zk_status tpm_require_key(const vl_tpm *tpm, zk_call *call) {
    ZK_TRY(vl_require_group(&tpm->party, call));
    ZK_CHECK(!tpm->revoked, "not-erased");
    return ZK_OK;
}

static zk_status tpm_read_command(const vl_tpm *tpm, zk_call *call, vl_message kind, vl_fields *command) {
    ZK_TRY(tpm_require_key(tpm, call));
    return vl_parse(&tpm->party.set, call, kind, call->input[0], command);
}

static zk_status tpm_respond(void *state, zk_call *call) {
    vl_tpm *tpm = state;
    vl_party *party = &tpm->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields command;
    ZK_REQUIRE(tpm->endorsed, ZK_OUT_OF_ORDER, "it has no endorsement key yet");
    ZK_TRY(tpm_read_command(tpm, call, VL_JOIN_COMMAND, &command));
    ZK_TRY(vl_enter_session(party, call, &tpm->session, tpm->endorsement_secret, command.at[JOIN_CT]));
    tpm->joining = true;

    zk_bytes sid = vl_digest_view(tpm->session.id);
    int64_t *public_key = ring_take_elements(&party->ring, 1);
    ring_add_dot(&party->ring, public_key, 1, party->group.a_tpm, tpm->key.secret, 2, 0);
    zk_bytes encoded = vl_encode(party, public_key, 1);
    vl_claim claim = vl_key_claim(party, "join-tpm", sid, party->group.a_tpm, public_key);
    zk_bytes proof = vl_prove(party, call, &claim, tpm->key.secret);

    uint8_t mac[VL_DIGEST_BYTES];
    zk_bytes request[] = {sid, vl_span(&command, JOIN_U_HOST, JOIN_HOST_Z), encoded, proof, vl_digest_view(mac)};
    vl_session_mac(&tpm->session, mac, "request-mac", request, ZK_COUNT(request) - 1);
    return vl_send(&party->set, call, VL_JOIN_REQUEST, request, ZK_COUNT(request));
}

/* The session outlasts a refusal, so that a credential that was damaged on the way can be delivered again. */
static zk_status tpm_open(void *state, zk_call *call) {
    vl_tpm *tpm = state;
    SCRATCH_FRAME(tpm->party.ring.scratch);
    vl_fields sealed;
    ZK_REQUIRE(tpm->joining, ZK_OUT_OF_ORDER, "it is not joining");
    ZK_TRY(tpm_read_command(tpm, call, VL_SEALED_CREDENTIAL, &sealed));
    ZK_CHECK(vl_session_sealed(&tpm->session, "credential-mac", call->input[0]), "credential-mac");
    size_t len = sealed.at[0].len;
    uint8_t *credential = memcpy(scratch_take(&tpm->party.scratch, len), sealed.at[0].data, len);
    vl_session_crypt(&tpm->session, credential, len);
    zk_wipe(&tpm->session, sizeof tpm->session);
    tpm->joining = false;
    return vl_send(&tpm->party.set, call, VL_CREDENTIAL, VL_PIECES(zk_view(credential, len)));
}

static zk_status tpm_pseudonym(void *state, zk_call *call) {
    vl_tpm *tpm = state;
    vl_party *party = &tpm->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields command;
    ZK_TRY(tpm_read_command(tpm, call, VL_PSEUDONYM_COMMAND, &command));
    vl_derive_pseudonym(party, &tpm->key, command.at[0]);
    vl_show(party, call, "e′", tpm->key.secret + 2 * party->ring.d, 1);
    zk_bytes pseudonym = vl_revocable_pseudonym(party, call, &tpm->key, command.at[0]);
    return vl_send(&party->set, call, VL_PSEUDONYM, &pseudonym, 1);
}

static zk_status tpm_attest(void *state, zk_call *call) {
    vl_tpm *tpm = state;
    vl_party *party = &tpm->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields command;
    int64_t *share = ring_take_elements(&party->ring, 1);
    ZK_TRY(tpm_read_command(tpm, call, VL_ATTEST_COMMAND, &command));
    ZK_TRY(vl_read_elements(party, call, share, command.at[ATTEST_SHARE]));
    vl_recall_pseudonym(party, &tpm->key, command.at[ATTEST_BSN]);
    zk_bytes reply = vl_attest(party, call, &tpm->key, command.at[ATTEST_BSN], command.at[ATTEST_DIGEST], share);
    return vl_send(&party->set, call, VL_ATTEST_SHARE, &reply, 1);
}

static void time_signing(vl_work work) {
    if (work == VL_SAMPLING) zk_mark("Error Sampling", 0, 0);
    if (work == VL_MULTIPLYING) zk_mark("Multiplication", 0, 0);
    if (work == VL_HASHING) zk_mark("Hashing", 0, 0);
    if (work == VL_REJECTING) zk_mark("Rejection Sampling", 0, 0);
}

static zk_status tpm_sign(void *state, zk_call *call) {
    vl_tpm *tpm = state;
    vl_party *party = &tpm->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields command;
    ZK_TRY(tpm_read_command(tpm, call, VL_SIGN_COMMAND, &command));
    vl_recall_pseudonym(party, &tpm->key, command.at[0]);
    vl_claim claim = vl_nym_claim(party, &party->set.sig, "message", command.at[0], command.at[1], tpm->key.nym);
    claim.timer = time_signing;
    zk_bytes signature = vl_prove(party, call, &claim, tpm->key.nym_secret);
    return vl_send(&party->set, call, VL_SIGNATURE, &signature, 1);
}

static zk_status tpm_obey(void *state, zk_call *call) {
    vl_tpm *tpm = state;
    vl_party *party = &tpm->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields order;
    int64_t *named = ring_take_elements(&party->ring, 1);
    ZK_TRY(tpm_require_key(tpm, call));
    ZK_TRY(vl_check_order(party, call, call->input[0], &order, named));
    vl_derive_pseudonym(party, &tpm->key, order.at[ORDER_BSN]);
    if (!zk_equal(named, tpm->key.nym, party->ring.element_words * sizeof *named)) return zk_send(call, "not-named");

    vl_claim claim = vl_confirmation_claim(party, &order, named);
    zk_bytes confirmation = vl_prove(party, call, &claim, tpm->key.nym_secret);
    vl_tpm_key_erase(party, &tpm->key, call->rng);
    tpm->revoked = true;
    return vl_send(&party->set, call, VL_CONFIRMATION, &confirmation, 1);
}

static zk_status tpm_leak_secret(void *state, zk_call *call) {
    const vl_tpm *tpm = state;
    ZK_TRY(tpm_require_key(tpm, call));
    vl_write_ternary(&tpm->party, call, "e0", tpm->key.secret, 1);
    return zk_send(call, "secret");
}

static void tpm_save(const void *state, zk_call *call) {
    const vl_tpm *tpm = state;
    vl_group_save(&tpm->party, call);
    zk_write_flag(call, "endorsed", tpm->endorsed);
    zk_write_flag(call, "revoked", tpm->revoked);
    vl_write_ternary(&tpm->party, call, "x", tpm->endorsement_secret, 2);
    vl_write_ternary(&tpm->party, call, "eT", tpm->key.secret, 2);
    zk_write(call, "nk", tpm->key.noise_key, sizeof tpm->key.noise_key);
}

static zk_status tpm_load(void *state, zk_call *call, zk_bytes *saved) {
    vl_tpm *tpm = state;
    ZK_TRY(vl_group_load(&tpm->party, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &tpm->endorsed));
    ZK_TRY(zk_read_flag(call, saved, &tpm->revoked));
    ZK_TRY(vl_read_ternary(&tpm->party, call, saved, tpm->endorsement_secret, 2));
    ZK_TRY(vl_read_ternary(&tpm->party, call, saved, tpm->key.secret, 2));
    return zk_read(call, saved, tpm->key.noise_key, sizeof tpm->key.noise_key);
}

static const zk_step_type TPM_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, tpm_generate_key},
    {"endorsementKey", "Key Export", 0, 0, tpm_endorsement_key},
    {"trust", "Key Expansion", 1, 1, tpm_trust},
    {"distrust", "Key Generation", 0, 0, tpm_distrust},
    {"respond", "TPM Response", 1, 1, tpm_respond},
    {"open", "TPM Open", 1, 1, tpm_open},
    {"pseudonym", "Revocation Signature", 1, 1, tpm_pseudonym},
    {"attest", "BlindSign", 1, 1, tpm_attest},
    {"sign", "Hashing", 1, 1, tpm_sign},
    {"obey", "Confirmation", 1, 1, tpm_obey},
    {"leakSecret", "Key Export", 0, 0, tpm_leak_secret},
};

const zk_role_type VL_TPM = {
    ZK_ROLE("tpm", vl_tpm, TPM_STEPS),
    .init = tpm_init,
    .release = vl_party_release,
    .stir = vl_party_stir,
    .save = tpm_save,
    .load = tpm_load,
};
