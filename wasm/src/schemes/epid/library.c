/* The role behind `load`, which lives for one call. It takes the plain form and the split one, and it takes keys and
 * lists either bare or in Intel's signed files. */
#include "base/params.h"
#include "schemes/epid/join.h"
#include "schemes/epid/verifier.h"

typedef struct {
    epid_verifier verifier;
    epid_hash hash;
    bool has_signature_list;
} epid_library;

/* The parameter `hash` overrides the gid, as Intel's own tests do. */
static zk_status library_init(void *state, zk_call *call, zk_bytes params) {
    epid_library *library = state;
    uint16_t hash;
    library->hash = zk_param_number(params, "hash", 0, EPID_HASHES - 1, &hash) ? hash : EPID_HASHES;
    return epid_verifier_init(state, call, params);
}

/* The file's own signature is its maker's affair: the caller trusts the key in it. */
static zk_status read_authority(epid_group *group, zk_call *call, zk_bytes file) {
    uint8_t parameters[2][P256_PARAMETER_BYTES];
    ZK_TRY(epid_unwrap_file(call, &file, EPID_AUTHORITY_FILE));
    ZK_TRY(zk_read(call, &file, group->authorities[0], P256_POINT_BYTES));
    ZK_TRY(zk_read_all(call, file, parameters[0], P256_PARAMETER_BYTES));
    p256_write_parameters(parameters[1]);
    ZK_CHECK(zk_equal(parameters[0], parameters[1], P256_PARAMETER_BYTES), "authority");
    group->authority_count = 1;
    return ZK_OK;
}

/* Inputs: the group's key, and the authority's file. With that file, everything must be signed by it. Without it, the
 * authority is whoever signed the key's file. */
static zk_status library_trust(void *state, zk_call *call) {
    epid_library *library = state;
    epid_group *group = &library->verifier.group;
    const zk_bytes *authority = zk_optional_input(call, 1);
    zk_bytes key = call->input[0];
    ZK_REQUIRE(!group->present, ZK_OUT_OF_ORDER, "it already has a key");
    group->authority_count = 0;
    library->verifier.bareness = authority == NULL ? EPID_BARE_ALWAYS : EPID_BARE_NEVER;
    if (authority != NULL) {
        ZK_TRY(read_authority(group, call, *authority));
        ZK_CHECK(key.len != EPID_KEY_BYTES, "authority");
        ZK_TRY(epid_open_file(group, call, &key, EPID_KEY_FILE));
    } else if (key.len > EPID_KEY_BYTES + P256_SIGNATURE_BYTES) {
        ZK_TRY(epid_unwrap_file(call, &key, EPID_KEY_FILE));
        ZK_TRY(epid_find_signers(call, group->authorities, call->input[0]));
        group->authority_count = 2;
    }
    return epid_trust(group, call, key, library->hash);
}

static zk_status library_take_list(void *state, zk_call *call) {
    epid_library *library = state;
    ZK_TRY(epid_take_list(state, call));
    library->has_signature_list = true;
    return ZK_OK;
}

static zk_status require_group(const epid_library *library, zk_call *call) {
    ZK_REQUIRE(library->verifier.group.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    return ZK_OK;
}

/* Inputs: signature, message, basename. With no list of signatures, their proofs are passed over, as Intel's verifier
 * does. */
static zk_status library_verify(void *state, zk_call *call) {
    const epid_library *library = state;
    const epid_verifier *verifier = &library->verifier;
    daa_claim claim = {.signature = call->input[0], .message = call->input[1], .basename = zk_optional_input(call, 2)};
    epid_signature signature = {.form = epid_form_of(claim.signature)};
    daa_pseudonym pseudonym;
    ZK_TRY(require_group(library, call));
    ZK_TRY(epid_check_signer(verifier, call, &claim, &signature, &pseudonym));
    if (library->has_signature_list) {
        ZK_TRY(epid_check_against_list(call, &verifier->group, &signature, &(epid_message){.rest = claim.message},
                                       &verifier->revoked.list));
    }
    zk_write(call, pseudonym.field, pseudonym.bytes, pseudonym.len);
    return zk_send(call, "pseudonym");
}

/* Inputs: a pseudonym, and the verifier's own list, which is for one B. */
static zk_status library_screen_pseudonym(void *state, zk_call *call) {
    const epid_library *library = state;
    zk_bytes pseudonym = call->input[0];
    zk_bytes encoded = call->input[1];
    zk_bytes B;
    epid_list list;
    ZK_TRY(require_group(library, call));
    ZK_REQUIRE(pseudonym.len == EPID_ENTRY_BYTES, ZK_BAD_ARGUMENT, "a pseudonym has 128 bytes");
    ZK_TRY(epid_expect_gid(&library->verifier.group, call, &encoded));
    ZK_TRY(zk_read_view(call, &encoded, &B, EPID_POINT_BYTES));
    ZK_TRY(epid_read_entries(call, encoded, &list, EPID_POINT_BYTES));
    for (size_t i = 0; i < list.count && zk_equal(B.data, pseudonym.data, B.len); i++) {
        ZK_CHECK(!zk_equal(list.entries + i * EPID_POINT_BYTES, pseudonym.data + B.len, EPID_POINT_BYTES),
                 "revoked-pseudonym");
    }
    return ZK_OK;
}

static zk_status check_issuer_key(const epid_group *group, zk_call *call, zk_bytes encoded, scalar *gamma) {
    epid_text text = {0};
    g2_point w;
    zk_classify(encoded.data, encoded.len);
    bool decodes = epid_expect_gid(group, call, &encoded) == ZK_OK && scalar_read_all(call, encoded, gamma) == ZK_OK;
    ZK_CHECK(decodes, "key-pair");
    epid_twist_generator(&w);
    g2_mul(&w, gamma, &w);
    epid_add_twist_point(&text, &w);
    zk_declassify(text.data, text.len); /* it is the public key */
    ZK_CHECK(zk_equal(text.data, group->bytes + EPID_KEY_BYTES - G2_BYTES, G2_BYTES), "key-pair");
    return ZK_OK;
}

/* Inputs: a request and its nonce. With the issuer's key as well, it sends the credential. Otherwise it sends F. */
static zk_status library_join(void *state, zk_call *call) {
    const epid_library *library = state;
    const epid_group *group = &library->verifier.group;
    epid_join_request request = {.form = call->input[0].len > EPID_ENTRY_BYTES ? EPID_SPLIT : EPID_PLAIN};
    ZK_TRY(require_group(library, call));
    ZK_REQUIRE(call->input[1].len == EPID_NONCE_BYTES, ZK_BAD_ARGUMENT, "the nonce must have 32 bytes");
    ZK_TRY(epid_read_join_request(call, call->input[0], group, &request));
    ZK_TRY(epid_check_join_request(call, group, &request, call->input[1].data));
    if (call->input_count == 2) {
        zk_write(call, "F", call->input[0].data, EPID_POINT_BYTES);
        return zk_send(call, "output");
    }
    scalar gamma = {{1}};
    zk_status status = check_issuer_key(group, call, call->input[2], &gamma);
    if (status == ZK_OK) status = epid_send_credential(call, group, &gamma, &request.F);
    zk_wipe(&gamma, sizeof gamma);
    return status;
}

/* Input: a member's key. It sends a byte that is 1 if the key is of the split form. */
static zk_status library_check_member_key(void *state, zk_call *call) {
    const epid_library *library = state;
    const epid_group *group = &library->verifier.group;
    zk_bytes encoded = call->input[0];
    epid_credential credential;
    g1_point F[EPID_FORMS];
    scalar f;
    ZK_TRY(require_group(library, call));
    zk_classify(encoded.data, encoded.len);
    ZK_TRY(epid_read_credential(call, &encoded, group, &credential));
    ZK_TRY(scalar_read_all(call, encoded, &f));
    for (size_t form = 0; form < EPID_FORMS; form++) g1_mul(&F[form], &f, &group->base_of_f[form]);
    zk_wipe(&f, sizeof f);
    bool is_split = epid_check_credential(call, group, &credential, &F[EPID_PLAIN]) != ZK_OK;
    if (is_split) ZK_TRY(epid_check_credential(call, group, &credential, &F[EPID_SPLIT]));
    zk_write_flag(call, "split", is_split);
    return zk_send(call, "output");
}

/* These two steps serve the known answers. */
static zk_status library_hash_to_point(void *state, zk_call *call) {
    const epid_library *library = state;
    uint8_t counter[EPID_COUNTER_BYTES];
    epid_text text = {0};
    g1_point point;
    ZK_TRY(epid_hash_to_point_vartime(call, &point, counter, library->hash % EPID_HASHES, call->input[0]));
    epid_add_point(&text, &point);
    zk_write(call, "point", text.data, text.len);
    return zk_send(call, "output");
}

static zk_status library_pair(void *state, zk_call *call) {
    zk_bytes encoded = call->input[0];
    epid_text text = {0};
    pairing_lines lines;
    g1_point P;
    g2_point Q;
    fp12 value;
    ZK_TRY(epid_read_point(call, &encoded, &P));
    ZK_TRY(epid_read_twist_point(call, &encoded, &Q));
    pairing_prepare(&lines, &Q);
    pairing_product(&value, &(pairing_term){&P, &lines}, 1);
    epid_add_pairing(&text, &value);
    zk_write(call, "e", text.data, text.len);
    return zk_send(call, "output");
}

/* Its state is empty, since nothing in it is the caller's to keep. */
static void library_save(const void *state, zk_call *call) {
}

static const zk_step_type LIBRARY_STEPS[] = {
    {"trust", "Key Check", 1, 2, library_trust},
    {"takeKeys", "List Check", 1, 1, epid_take_keys},
    {"takeGroups", "List Check", 1, 1, epid_take_groups},
    {"takeList", "List Check", 1, 1, library_take_list},
    {"verify", "Verify", 2, 3, library_verify},
    {"screenPseudonym", "Rogue List", 2, 2, library_screen_pseudonym},
    {"join", "Issuer Response", 2, 3, library_join},
    {"checkMemberKey", "Credential Check", 1, 1, library_check_member_key},
    {"hashToPoint", "Verify", 1, 1, library_hash_to_point},
    {"pair", "Verify", 1, 1, library_pair},
};

const zk_role_type EPID_LIBRARY = {
    ZK_ROLE("library", epid_library, LIBRARY_STEPS),
    .init = library_init,
    .save = library_save,
    .release = epid_verifier_release,
};
