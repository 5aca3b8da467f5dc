/* The verifier. The drafts have no revocation, so it keeps no list. */
#include "schemes/bbs/proof.h"
#include "schemes/bbs/protocol.h"

enum { ATTESTATION_PROOF_BYTES = BBS_BARE_PROOF_BYTES + BBS_CREDENTIAL_VALUES * SCALAR_BYTES };

typedef struct {
    daa_verification base;
    bbs_group group;
} bbs_verifier;

static zk_status verifier_init(void *state, zk_call *call, zk_bytes params) {
    bbs_verifier *verifier = state;
    return bbs_group_start(&verifier->group, call, params);
}

static void verifier_release(void *state) {
    bbs_verifier *verifier = state;
    bbs_suite_release(&verifier->group.suite);
}

static zk_status verifier_trust(void *state, zk_call *call) {
    bbs_verifier *verifier = state;
    return bbs_group_trust(&verifier->group, call, call->input[0]);
}

bool daa_has_issuer(const void *state) {
    const bbs_verifier *verifier = state;
    return verifier->group.key.present;
}

/* A signature is the proof, the pseudonym, and without a basename the context that the host drew. */
zk_status daa_check_signature(const void *state, zk_call *call, const daa_claim *claim, daa_pseudonym *pseudonym) {
    const bbs_verifier *verifier = state;
    bbs_presentation presentation = {.header = {claim->nonce, claim->message}};
    bbs_value values[BBS_CREDENTIAL_VALUES] = {0};
    zk_bytes rest = claim->signature;
    zk_bytes proof;
    *pseudonym = (daa_pseudonym){.field = "pseudonym", .len = G1_BYTES};
    ZK_TRY(zk_read_view(call, &rest, &proof, ATTESTATION_PROOF_BYTES));
    ZK_TRY(zk_read(call, &rest, pseudonym->bytes, G1_BYTES));
    ZK_TRY(zk_expect_length(call, rest, claim->basename != NULL ? 0 : RANDOM_BASENAME_BYTES));
    presentation.context = claim->basename != NULL ? *claim->basename : rest;
    ZK_TRY(bbs_check_context(call, presentation.context, claim->basename == NULL));
    const bbs_group *group = &verifier->group;
    return bbs_check_proof(call, &group->layout, &group->key, proof, zk_view(pseudonym->bytes, G1_BYTES), values,
                           &presentation);
}

static void verifier_save(const void *state, zk_call *call) {
    const bbs_verifier *verifier = state;
    bbs_group_save(&verifier->group, call);
}

static zk_status verifier_load(void *state, zk_call *call, zk_bytes *saved) {
    bbs_verifier *verifier = state;
    return bbs_group_load(&verifier->group, call, saved);
}

static const zk_step_type VERIFIER_STEPS[] = {
    {"trust", "Key Check", 1, 1, verifier_trust},
    {"challenge", "Nonce", 0, 0, daa_challenge},
    {"verify", "Verify", 2, 3, daa_verify},
    {"verifyWithNonce", "Verify", 3, 4, daa_verify_with_nonce},
    {"link", "Link", 7, 7, daa_link},
};

const zk_role_type BBS_VERIFIER = {
    ZK_ROLE("verifier", bbs_verifier, VERIFIER_STEPS),
    .init = verifier_init,
    .release = verifier_release,
    .save = verifier_save,
    .load = verifier_load,
};
