/* The plain form's chip, which is the whole member: it holds f and the credential, and computes the pairing too. */
#include "pairing/show.h"
#include "schemes/epid/member.h"

const epid_form EPID_FORM = EPID_PLAIN;

const zk_role_type *const zk_module_roles[] = {&EPID_ISSUER,   &EPID_TPM,     &EPID_HOST,
                                               &EPID_VERIFIER, &EPID_LIBRARY, NULL};

typedef struct {
    epid_member member;
    bool has_key;
    scalar f;
} plain_tpm;

static void tpm_release(void *state) {
    plain_tpm *tpm = state;
    zk_buffer_free(&tpm->member.revoked.encoded);
}

/* An issuer that knew h1 as a multiple of some basename's point could turn the pseudonyms under that into F. */
static zk_status tpm_trust(void *state, zk_call *call) {
    plain_tpm *tpm = state;
    epid_group *group = &tpm->member.group;
    g1_point h1;
    ZK_TRY(epid_trust_input(group, call));
    ZK_TRY(epid_h1_of(call, &h1, &group->h2));
    bool is_hashed = fp_equal(&h1.x, &group->base_of_f[EPID_PLAIN].x);
    group->present = is_hashed;
    ZK_CHECK(is_hashed, "hashed-base");
    return ZK_OK;
}

static zk_status tpm_distrust(void *state, zk_call *call) {
    plain_tpm *tpm = state;
    tpm_release(tpm);
    zk_wipe(&tpm->member, sizeof tpm->member);
    return ZK_OK;
}

static zk_status tpm_public_key(void *state, zk_call *call) {
    const plain_tpm *tpm = state;
    g1_point tpk;
    ZK_REQUIRE(tpm->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    g1_mul(&tpk, &tpm->f, &g1_generator);
    g1_write(call, "tpk", &tpk);
    return zk_send(call, "tpm-key");
}

static zk_status tpm_generate_key(void *state, zk_call *call) {
    plain_tpm *tpm = state;
    ZK_REQUIRE(!tpm->has_key, ZK_OUT_OF_ORDER, "it already has a key");
    scalar_random(&tpm->f, call->rng);
    scalar_show(call, "tsk", &tpm->f);
    tpm->has_key = true;
    return tpm_public_key(tpm, call);
}

static zk_status tpm_leak_secret(void *state, zk_call *call) {
    const plain_tpm *tpm = state;
    ZK_REQUIRE(tpm->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    scalar_write(call, "f", &tpm->f);
    return zk_send(call, "leaked-key");
}

static zk_status require_keys(const plain_tpm *tpm, zk_call *call) {
    ZK_REQUIRE(tpm->member.group.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(tpm->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    return ZK_OK;
}

/* One proof of f. */
typedef struct {
    scalar r;
    g1_point L;
    g1_point E;
    epid_text text;
    epid_challenge challenge;
    scalar s;
} key_proof;

static void commit_on(key_proof *proof, zk_call *call, const g1_point *for_L, const g1_point *for_E) {
    scalar_random(&proof->r, call->rng);
    scalar_show(call, "r", &proof->r);
    g1_mul(&proof->L, &proof->r, for_L);
    g1_mul(&proof->E, &proof->r, for_E);
}

static void answer(key_proof *proof, const plain_tpm *tpm, const epid_message *message) {
    epid_hash_with_message(&proof->challenge.c, &tpm->member.group, &proof->text, message);
    proof->challenge.e = proof->challenge.c;
    scalar_add_product(&proof->s, &proof->r, &proof->challenge.e, &tpm->f);
    zk_wipe(&proof->r, sizeof proof->r);
}

static zk_status tpm_respond(void *state, zk_call *call) {
    const plain_tpm *tpm = state;
    const epid_group *group = &tpm->member.group;
    uint8_t nonce[EPID_NONCE_BYTES];
    ZK_TRY(require_keys(tpm, call));
    ZK_TRY(zk_read_all(call, call->input[0], nonce, sizeof nonce));

    epid_join_request request = {.form = EPID_PLAIN};
    key_proof proof;
    g1_point tpk;
    g1_mul(&tpk, &tpm->f, &g1_generator);
    g1_mul(&request.F, &tpm->f, &group->base_of_f[EPID_PLAIN]);
    commit_on(&proof, call, &group->base_of_f[EPID_PLAIN], &g1_generator);
    epid_bound_nonce(nonce, nonce, &tpk, &proof.E);
    epid_join_text(&proof.text, group, &request, &proof.L, nonce);
    answer(&proof, tpm, &(epid_message){0});
    request.challenge = proof.challenge;
    request.s = proof.s;

    epid_text response = {.len = G1_BYTES};
    g1_to_bytes(response.data, &tpk);
    epid_add_join_request(&response, group, &request);
    return epid_send_join_response(call, epid_bytes_of(&response), "member-proof");
}

static zk_status tpm_open(void *state, zk_call *call) {
    plain_tpm *tpm = state;
    g1_point F;
    ZK_TRY(require_keys(tpm, call));
    g1_mul(&F, &tpm->f, &tpm->member.group.base_of_f[EPID_PLAIN]);
    return epid_member_join(&tpm->member, call, &F);
}

static zk_status choose_base(const plain_tpm *tpm, zk_call *call, zk_bytes *command, g1_point *B) {
    uint8_t counter[EPID_COUNTER_BYTES];
    uint32_t marked_len;
    zk_bytes basename;
    ZK_TRY(zk_read_be32(call, command, &marked_len));
    if (marked_len == 0) {
        scalar k;
        scalar_random(&k, call->rng);
        g1_mul(B, &k, &g1_generator);
        zk_wipe(&k, sizeof k); /* it would turn K into the admitted key */
        return ZK_OK;
    }
    ZK_TRY(zk_read_view(call, command, &basename, marked_len - 1));
    return epid_base_of(&tpm->member, call, B, counter, basename);
}

static zk_status sign_command(const plain_tpm *tpm, zk_call *call, epid_signing *signing) {
    const epid_member *member = &tpm->member;
    epid_basic *basic = &signing->basic;
    epid_message message = {.rest = call->input[0]};
    key_proof proof;
    ZK_TRY(choose_base(tpm, call, &message.rest, &basic->B));
    ZK_TRY(zk_read_view(call, &message.rest, &message.nonce, EPID_NONCE_BYTES));
    g1_mul(&basic->K, &tpm->f, &basic->B);
    commit_on(&proof, call, &basic->B, &member->group.base_of_f[EPID_PLAIN]);
    epid_open_basic(signing, call, member, &proof.L, &proof.E, &proof.text);
    answer(&proof, tpm, &message);
    ZK_TRY(epid_close_basic(signing, call, member, &proof.challenge, &proof.s));

    if (member->revoked.list.count > 0) zk_mark("Non-revocation Proof", 0, 0);
    for (size_t i = 0; i < member->revoked.list.count; i++) {
        g1_point power;
        ZK_TRY(epid_read_entry(call, &member->revoked.list, i, signing->entry));
        g1_mul(&power, &tpm->f, &signing->entry[0]);
        commit_on(&proof, call, &basic->B, &signing->entry[0]);
        epid_open_entry(signing, call, &power, &proof.L, &proof.E, &proof.text);
        answer(&proof, tpm, &message);
        ZK_TRY(epid_close_entry(signing, call, &proof.challenge, &proof.s));
    }
    return epid_finish_signing(signing, call, "member-signature");
}

static zk_status tpm_attest(void *state, zk_call *call) {
    const plain_tpm *tpm = state;
    epid_signing signing = {0};
    ZK_REQUIRE(tpm->member.joined, ZK_OUT_OF_ORDER, "it has not joined");
    zk_status status = sign_command(tpm, call, &signing);
    epid_end_signing(&signing);
    return status;
}

static void tpm_save(const void *state, zk_call *call) {
    const plain_tpm *tpm = state;
    zk_write_flag(call, "hasKey", tpm->has_key);
    scalar_write(call, "f", &tpm->f);
    epid_member_save(&tpm->member, call);
}

static zk_status tpm_load(void *state, zk_call *call, zk_bytes *saved) {
    plain_tpm *tpm = state;
    ZK_TRY(zk_read_flag(call, saved, &tpm->has_key));
    ZK_TRY(scalar_read(call, saved, &tpm->f));
    return epid_member_load(&tpm->member, call, saved);
}

static const zk_step_type TPM_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, tpm_generate_key},
    {"publicKey", "Key Export", 0, 0, tpm_public_key},
    {"leakSecret", "Key Export", 0, 0, tpm_leak_secret},
    {"trust", "Key Check", 1, 1, tpm_trust},
    {"distrust", "Key Check", 0, 0, tpm_distrust},
    {"respond", "Join Proof", 1, 1, tpm_respond},
    {"open", "Credential Check", 1, 1, tpm_open},
    {"takeList", "List Check", 1, 1, epid_member_take_list},
    {"attest", "Basic Signature", 1, 1, tpm_attest},
};

const zk_role_type EPID_TPM = {
    ZK_ROLE("tpm", plain_tpm, TPM_STEPS),
    .release = tpm_release,
    .save = tpm_save,
    .load = tpm_load,
};
