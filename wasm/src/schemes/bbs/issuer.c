/* The issuer: it signs one commitment for each host whose key it has admitted. The same commitment gets the same
 * credential again, so a host that lost the answer can ask once more. */
#include "pairing/show.h"
#include "schemes/bbs/protocol.h"
#include "schemes/daa/admission.h"

typedef struct {
    uint8_t key[G1_BYTES];
    uint8_t C[G1_BYTES]; /* C is zeros until the host joins */
} bbs_member;

typedef struct {
    daa_admission admission;
    bbs_group group;
    scalar secret;
} bbs_issuer;

static zk_status issuer_init(void *state, zk_call *call, zk_bytes params) {
    bbs_issuer *issuer = state;
    members_start(&issuer->admission.members, G1_BYTES, sizeof(bbs_member));
    return bbs_group_start(&issuer->group, call, params);
}

static void issuer_release(void *state) {
    bbs_issuer *issuer = state;
    admission_release(state);
    bbs_suite_release(&issuer->group.suite);
}

static zk_status issuer_public_key(void *state, zk_call *call) {
    const bbs_issuer *issuer = state;
    ZK_REQUIRE(issuer->admission.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    zk_write(call, "W", issuer->group.key.bytes, G2_BYTES);
    return zk_send(call, "public-key");
}

/* An issuer checks no pairing, so its key needs no lines. */
static void adopt_secret(bbs_issuer *issuer) {
    bbs_derive_public_key(issuer->group.key.bytes, &issuer->secret);
    bbs_bind(&issuer->group.layout, issuer->group.key.bytes, zk_text(""));
    issuer->admission.has_key = true;
}

static zk_status issuer_generate_key(void *state, zk_call *call) {
    bbs_issuer *issuer = state;
    ZK_REQUIRE(!issuer->admission.has_key, ZK_OUT_OF_ORDER, "it already has a key");
    scalar_random(&issuer->secret, call->rng);
    scalar_show(call, "SK", &issuer->secret);
    adopt_secret(issuer);
    return issuer_public_key(issuer, call);
}

/* Uses the nonce up, whatever the verdict on the proofs. */
static zk_status authenticate(bbs_issuer *issuer, zk_call *call, bbs_member *member, zk_bytes *commitment) {
    zk_bytes response = call->input[0];
    uint8_t nonce[DAA_NONCE_BYTES];
    g1_point points[2];
    scalar h;
    scalar s;
    ZK_TRY(g1_read(call, &response, &points[0]));
    ZK_TRY(zk_read_view(call, &response, commitment, BBS_JOIN_COMMITMENT_BYTES));
    ZK_TRY(scalar_read(call, &response, &h));
    ZK_TRY(scalar_read_all(call, response, &s));
    g1_to_bytes(member->key, &points[0]);
    ZK_TRY(admission_take_nonce(&issuer->admission, call, member->key, nonce));

    g1_recommit_vartime(&points[1], &s, &g1_generator, &h, &points[0]);
    bbs_join_challenge(&s, &issuer->group, points, nonce, commitment->data);
    ZK_CHECK(scalar_equal(&s, &h), "join-proof");
    return members_find(&issuer->admission.members, call, member);
}

static zk_status issuer_issue(void *state, zk_call *call) {
    bbs_issuer *issuer = state;
    bbs_member member = {0};
    zk_bytes commitment;
    g1_point C;
    ZK_REQUIRE(issuer->admission.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(authenticate(issuer, call, &member, &commitment));
    ZK_TRY(bbs_check_commitment(call, &issuer->group.layout, commitment, &C));
    /* Another commitment would give the host another pseudonym. */
    ZK_CHECK(zk_is_zero(member.C, G1_BYTES) || zk_equal(member.C, commitment.data, G1_BYTES),
             "one-credential-per-host");
    memcpy(member.C, commitment.data, G1_BYTES);
    zk_list_replace(&issuer->admission.members, &member);

    bbs_signature signature;
    scalar entropy;
    bbs_derive_scalar(&entropy, &issuer->group, &issuer->secret, zk_view(member.key, G1_BYTES),
                      "attestlab/bbs/entropy");
    bbs_sign_blindly(&signature, &issuer->group.layout, &issuer->secret, NULL, &C, &entropy);
    bbs_write_signature(call, &signature);
    scalar_write(call, "entropy", &entropy);
    return zk_send(call, "credential");
}

static void issuer_save(const void *state, zk_call *call) {
    const bbs_issuer *issuer = state;
    zk_write_flag(call, "hasKey", issuer->admission.has_key);
    if (issuer->admission.has_key) scalar_write(call, "secret", &issuer->secret);
    zk_list_save(&issuer->admission.members, call);
}

static zk_status issuer_load(void *state, zk_call *call, zk_bytes *saved) {
    bbs_issuer *issuer = state;
    bool has_key;
    ZK_TRY(zk_read_flag(call, saved, &has_key));
    if (has_key) {
        ZK_TRY(bbs_read_scalar(call, saved, &issuer->secret));
        adopt_secret(issuer);
    }
    return zk_list_load(&issuer->admission.members, call, saved);
}

static const zk_step_type ISSUER_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, issuer_generate_key},
    {"publicKey", "Key Export", 0, 0, issuer_public_key},
    ADMISSION_STEPS,
    {"issue", "Issuer Response", 1, 1, issuer_issue},
};

const zk_role_type BBS_ISSUER = {
    ZK_ROLE("issuer", bbs_issuer, ISSUER_STEPS),
    .init = issuer_init,
    .release = issuer_release,
    .save = issuer_save,
    .load = issuer_load,
};
