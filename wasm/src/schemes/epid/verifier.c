#include "schemes/epid/verifier.h"

zk_status epid_verifier_init(void *state, zk_call *call, zk_bytes params) {
    epid_verifier *verifier = state;
    rogue_list_start(&verifier->base.rogues, SCALAR_BYTES, params);
    return ZK_OK;
}

void epid_verifier_release(void *state) {
    epid_verifier *verifier = state;
    daa_verification_release(state);
    zk_buffer_free(&verifier->revoked.encoded);
}

bool daa_has_issuer(const void *state) {
    const epid_verifier *verifier = state;
    return verifier->group.present;
}

static zk_status verifier_trust(void *state, zk_call *call) {
    epid_verifier *verifier = state;
    return epid_trust_input(&verifier->group, call);
}

static zk_status read_given_list(const epid_verifier *verifier, zk_call *call, epid_file_type type, epid_list *list) {
    ZK_REQUIRE(verifier->group.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    return epid_read_list(&verifier->group, call, call->input[0], type, verifier->bareness == EPID_BARE_ALWAYS, list);
}

zk_status epid_take_keys(void *state, zk_call *call) {
    epid_verifier *verifier = state;
    zk_list *keys = &verifier->base.rogues.keys;
    epid_list list;
    size_t fresh = 0;
    ZK_TRY(read_given_list(verifier, call, EPID_KEYS_FILE, &list));
    for (zk_bytes rest = zk_view(list.entries, list.count * SCALAR_BYTES); rest.len > 0;) {
        scalar key;
        fresh += !zk_list_find(keys, rest.data, NULL);
        ZK_TRY(scalar_read(call, &rest, &key));
    }
    ZK_TRY(zk_list_require_room(keys, call, fresh));
    for (size_t i = 0; i < list.count; i++) ZK_TRY(zk_list_add(keys, call, list.entries + i * SCALAR_BYTES));
    return ZK_OK;
}

zk_status epid_take_groups(void *state, zk_call *call) {
    epid_verifier *verifier = state;
    epid_list list;
    ZK_TRY(read_given_list(verifier, call, EPID_GROUPS_FILE, &list));
    for (size_t i = 0; i < list.count; i++) {
        verifier->is_group_revoked |=
            zk_equal(list.entries + i * EPID_GID_BYTES, verifier->group.bytes, EPID_GID_BYTES);
    }
    return ZK_OK;
}

zk_status epid_take_list(void *state, zk_call *call) {
    epid_verifier *verifier = state;
    return epid_take_signatures(&verifier->revoked, &verifier->group, call, call->input[0], verifier->bareness);
}

static zk_status verifier_revoked_signatures(void *state, zk_call *call) {
    const epid_verifier *verifier = state;
    return epid_send_signatures(&verifier->revoked, &verifier->group, call);
}

zk_status epid_check_signer(const epid_verifier *verifier, zk_call *call, const daa_claim *claim,
                            epid_signature *signature, daa_pseudonym *pseudonym) {
    epid_message message = {claim->nonce, claim->message};
    ZK_TRY(epid_check_basic(call, &verifier->group, claim->signature, &message, claim->basename, signature));
    *pseudonym = (daa_pseudonym){.field = "B,K", .len = EPID_ENTRY_BYTES};
    memcpy(pseudonym->bytes, claim->signature.data, pseudonym->len);
    if (verifier->is_linking) return ZK_OK;
    ZK_CHECK(!verifier->is_group_revoked, "revoked-group");
    return rogue_list_check(&verifier->base.rogues, call, &signature->basic.B, &signature->basic.K);
}

zk_status daa_check_signature(const void *state, zk_call *call, const daa_claim *claim, daa_pseudonym *pseudonym) {
    const epid_verifier *verifier = state;
    epid_signature signature = {.form = EPID_FORM};
    ZK_TRY(epid_check_signer(verifier, call, claim, &signature, pseudonym));
    if (verifier->is_linking) return ZK_OK;
    epid_message message = {claim->nonce, claim->message};
    return epid_check_against_list(call, &verifier->group, &signature, &message, &verifier->revoked.list);
}

/* Linking looks at no list, since each of the two signatures was made against the list of its day. */
static zk_status verifier_link(void *state, zk_call *call) {
    epid_verifier *verifier = state;
    verifier->is_linking = true;
    zk_status status = daa_link(state, call);
    verifier->is_linking = false;
    return status;
}

static zk_status verifier_pseudonyms(void *state, zk_call *call) {
    const epid_verifier *verifier = state;
    uint8_t counter[EPID_COUNTER_BYTES];
    g1_point B;
    ZK_TRY(epid_hash_to_point_vartime(call, &B, counter, verifier->group.hash, call->input[0]));
    return rogue_list_send_multiples(&verifier->base.rogues, call, &B);
}

static void verifier_save(const void *state, zk_call *call) {
    const epid_verifier *verifier = state;
    epid_group_save(&verifier->group, call);
    zk_write_flag(call, "isGroupRevoked", verifier->is_group_revoked);
    epid_signatures_save(&verifier->revoked, call);
    zk_list_save(&verifier->base.rogues.keys, call);
}

static zk_status verifier_load(void *state, zk_call *call, zk_bytes *saved) {
    epid_verifier *verifier = state;
    ZK_TRY(epid_group_load(&verifier->group, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &verifier->is_group_revoked));
    ZK_TRY(epid_signatures_load(&verifier->revoked, &verifier->group, call, saved));
    return zk_list_load(&verifier->base.rogues.keys, call, saved);
}

static const zk_step_type VERIFIER_STEPS[] = {
    {"trust", "Key Check", 1, 1, verifier_trust},
    {"challenge", "Nonce", 0, 0, daa_challenge},
    {"verify", "Verify", 2, 3, daa_verify},
    {"verifyWithNonce", "Verify", 3, 4, daa_verify_with_nonce},
    {"link", "Link", 7, 7, verifier_link},
    ROGUE_LIST_STEPS,
    {"pseudonyms", "Rogue List", 1, 1, verifier_pseudonyms},
    {"takeKeys", "List Check", 1, 1, epid_take_keys},
    {"takeGroups", "List Check", 1, 1, epid_take_groups},
    {"takeList", "List Check", 1, 1, epid_take_list},
    {"revokedSignatures", "List Export", 0, 0, verifier_revoked_signatures},
};

const zk_role_type EPID_VERIFIER = {
    ZK_ROLE("verifier", epid_verifier, VERIFIER_STEPS),
    .init = epid_verifier_init,
    .release = epid_verifier_release,
    .save = verifier_save,
    .load = verifier_load,
};
