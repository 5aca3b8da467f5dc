/* The issuer, which is also the authority that signs the group's files. It gives a credential to each TPM key that it
 * has admitted. A key may fetch one again, since all of its credentials have the same pseudonyms. */
#include "pairing/show.h"
#include "schemes/daa/admission.h"
#include "schemes/daa/rogue_list.h"
#include "schemes/epid/join.h"
#include "schemes/epid/signature.h"

typedef struct {
    uint8_t tpk[G1_BYTES];
    uint8_t has_joined;
} epid_admitted;

typedef struct {
    daa_admission admission;
    epid_group group;
    scalar gamma;
    uint8_t authority[P256_SEED_BYTES];
    rogue_list rogues;
    uint32_t version;
    zk_buffer entries; /* B and K of each revoked signature */
} epid_issuer;

static zk_status issuer_init(void *state, zk_call *call, zk_bytes params) {
    epid_issuer *issuer = state;
    members_start(&issuer->admission.members, G1_BYTES, sizeof(epid_admitted));
    rogue_list_start(&issuer->rogues, SCALAR_BYTES, params);
    return ZK_OK;
}

static void issuer_release(void *state) {
    epid_issuer *issuer = state;
    admission_release(state);
    zk_list_free(&issuer->rogues.keys);
    zk_buffer_free(&issuer->entries);
}

static zk_status require_key(const epid_issuer *issuer, zk_call *call) {
    ZK_REQUIRE(issuer->admission.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    return ZK_OK;
}

static zk_status write_group_key(const epid_issuer *issuer, zk_call *call) {
    static const epid_field FIELDS[] = {
        {"gid", EPID_GID_BYTES}, {"h1", EPID_POINT_BYTES}, {"h2", EPID_POINT_BYTES}, {"w", G2_BYTES}, {0}};
    ZK_TRY(require_key(issuer, call));
    return epid_write_fields(call, &(zk_bytes){issuer->group.bytes, EPID_KEY_BYTES}, FIELDS);
}

static zk_status issuer_public_key(void *state, zk_call *call) {
    ZK_TRY(write_group_key(state, call));
    return zk_send(call, "public-key");
}

/* h1 and h2 are hashes, so that nobody knows their logarithms. The gid's first two bytes are 0, for SHA-256. */
static zk_status issuer_generate_key(void *state, zk_call *call) {
    epid_issuer *issuer = state;
    ZK_REQUIRE(!issuer->admission.has_key, ZK_OUT_OF_ORDER, "it already has a key");
    uint8_t authority[P256_POINT_BYTES];
    epid_text key = {.len = EPID_GID_BYTES};
    g1_point h[2];
    g2_point w;
    zk_stream_read(call->rng, key.data + 2, EPID_GID_BYTES - 2);
    zk_declassify(key.data, key.len); /* it is the gid */
    zk_stream_read(call->rng, issuer->authority, sizeof issuer->authority);
    scalar_random(&issuer->gamma, call->rng);
    scalar_show(call, "γ", &issuer->gamma);
    p256_public_key(authority, issuer->authority);
    ZK_TRY(epid_h2_of(call, &h[1], key.data, authority));
    ZK_TRY(epid_h1_of(call, &h[0], &h[1]));
    epid_twist_generator(&w);
    g2_mul(&w, &issuer->gamma, &w);
    for (size_t i = 0; i < 2; i++) epid_add_point(&key, &h[i]);
    epid_add_twist_point(&key, &w);
    zk_declassify(key.data, key.len); /* it is the public key */
    ZK_TRY(epid_trust(&issuer->group, call, epid_bytes_of(&key), EPID_HASHES));
    issuer->admission.has_key = true;
    return issuer_public_key(issuer, call);
}

/* Uses the nonce up, whatever the verdict on the proof. */
static zk_status issuer_issue(void *state, zk_call *call) {
    epid_issuer *issuer = state;
    zk_bytes response = call->input[0];
    epid_join_request request = {.form = EPID_FORM};
    epid_admitted member = {0};
    uint8_t nonce[EPID_NONCE_BYTES];
    g1_point tpk;
    g1_point E;
    ZK_TRY(require_key(issuer, call));
    ZK_TRY(g1_read(call, &response, &tpk));
    ZK_TRY(epid_read_join_request(call, response, &issuer->group, &request));
    g1_to_bytes(member.tpk, &tpk);
    ZK_TRY(admission_take_nonce(&issuer->admission, call, member.tpk, nonce));
    g1_recommit_vartime(&E, &request.s, &g1_generator, &request.challenge.e, &tpk);
    epid_bound_nonce(nonce, nonce, &tpk, &E);
    ZK_TRY(epid_check_join_request(call, &issuer->group, &request, nonce));
    ZK_TRY(members_find(&issuer->admission.members, call, &member));
    ZK_TRY(rogue_list_check(&issuer->rogues, call, &g1_generator, &tpk));
    if (zk_list_size(&issuer->rogues.keys) > 0) zk_mark("Issuer Response", 0, 0);
    member.has_joined = true;
    zk_list_replace(&issuer->admission.members, &member);
    return epid_send_credential(call, &issuer->group, &issuer->gamma, &request.F);
}

static zk_status issuer_revoke(void *state, zk_call *call) {
    epid_issuer *issuer = state;
    return rogue_list_add(&issuer->rogues, call, call->input[0]);
}

static zk_status issuer_pseudonyms(void *state, zk_call *call) {
    const epid_issuer *issuer = state;
    return rogue_list_send_multiples(&issuer->rogues, call, &g1_generator);
}

static zk_status issuer_authority(void *state, zk_call *call) {
    const epid_issuer *issuer = state;
    uint8_t content[P256_POINT_BYTES + P256_PARAMETER_BYTES];
    ZK_TRY(require_key(issuer, call));
    p256_public_key(content, issuer->authority);
    p256_write_parameters(content + P256_POINT_BYTES);
    epid_start_file(call, EPID_AUTHORITY_FILE);
    zk_write(call, "key", content, sizeof content);
    return epid_send_file(call, issuer->authority, "authority");
}

static zk_status issuer_group_key_file(void *state, zk_call *call) {
    const epid_issuer *issuer = state;
    epid_start_file(call, EPID_KEY_FILE);
    ZK_TRY(write_group_key(issuer, call));
    return epid_send_file(call, issuer->authority, "group-key");
}

static zk_status start_list(const epid_issuer *issuer, zk_call *call, epid_file_type type, size_t version,
                            size_t count) {
    ZK_TRY(require_key(issuer, call));
    epid_start_file(call, type);
    if (type != EPID_GROUPS_FILE) zk_write(call, "gid", issuer->group.bytes, EPID_GID_BYTES);
    zk_write_be32(call, "version", (uint32_t)version);
    zk_write_be32(call, "count", (uint32_t)count);
    return ZK_OK;
}

/* This list only grows, so its length serves as its version. */
static zk_status issuer_revoked_keys(void *state, zk_call *call) {
    const epid_issuer *issuer = state;
    size_t count = zk_list_size(&issuer->rogues.keys);
    ZK_TRY(start_list(issuer, call, EPID_KEYS_FILE, count, count));
    if (count > 0) {
        uint8_t *entries;
        ZK_TRY(zk_add_field(call, &entries, "entries", count * SCALAR_BYTES));
        zk_list_read(&issuer->rogues.keys, 0, count, entries);
    }
    return epid_send_file(call, issuer->authority, "revoked-keys");
}

static zk_status issuer_revoke_group(void *state, zk_call *call) {
    const epid_issuer *issuer = state;
    ZK_TRY(start_list(issuer, call, EPID_GROUPS_FILE, 1, 1));
    zk_write(call, "entries", issuer->group.bytes, EPID_GID_BYTES);
    return epid_send_file(call, issuer->authority, "revoked-groups");
}

static zk_status issuer_revoked_signatures(void *state, zk_call *call) {
    const epid_issuer *issuer = state;
    ZK_TRY(start_list(issuer, call, EPID_SIGNATURES_FILE, issuer->version, issuer->entries.len / EPID_ENTRY_BYTES));
    if (issuer->entries.len > 0) zk_write(call, "entries", issuer->entries.data, issuer->entries.len);
    return epid_send_file(call, issuer->authority, "revoked-signatures");
}

static zk_status require_room(const epid_issuer *issuer, zk_call *call, size_t count) {
    size_t room = EPID_MOST_REVOKED_SIGNATURES - issuer->entries.len / EPID_ENTRY_BYTES;
    ZK_REQUIRE(count <= room, ZK_LIMIT, "the list holds at most 1,000 signatures");
    return ZK_OK;
}

/* Inputs: signature, nonce, message, basename. The signature must verify, since a made-up entry could single out a
 * platform. */
static zk_status issuer_revoke_signer(void *state, zk_call *call) {
    epid_issuer *issuer = state;
    epid_signature signature = {.form = EPID_FORM};
    epid_message message = {call->input[1], call->input[2]};
    ZK_TRY(require_key(issuer, call));
    ZK_TRY(epid_check_basic(call, &issuer->group, call->input[0], &message, zk_optional_input(call, 3), &signature));
    if (zk_buffer_find(&issuer->entries, EPID_ENTRY_BYTES, call->input[0].data, EPID_ENTRY_BYTES) == NULL) {
        ZK_TRY(require_room(issuer, call, 1));
        ZK_TRY(zk_append(call, &issuer->entries, zk_view(call->input[0].data, EPID_ENTRY_BYTES)));
        issuer->version++;
    }
    return issuer_revoked_signatures(issuer, call);
}

static zk_status adopt_list(epid_issuer *issuer, zk_call *call, const epid_list *list) {
    epid_list own = {issuer->version, issuer->entries.len / EPID_ENTRY_BYTES, issuer->entries.data};
    if (list->version < own.version) return ZK_OK;
    ZK_TRY(epid_check_version(call, list, &own));
    zk_buffer entries = {0};
    ZK_TRY(zk_append(call, &entries, zk_view(list->entries, list->count * EPID_ENTRY_BYTES)));
    zk_buffer_free(&issuer->entries);
    issuer->entries = entries;
    issuer->version = list->version;
    return ZK_OK;
}

/* An issuer that was restored from a backup catches up with a list that it signed later. */
static zk_status issuer_take_list(void *state, zk_call *call) {
    epid_issuer *issuer = state;
    epid_signature_list given = {0};
    zk_status status = epid_take_signatures(&given, &issuer->group, call, call->input[0], EPID_BARE_NEVER);
    if (status == ZK_OK) status = adopt_list(issuer, call, &given.list);
    zk_buffer_free(&given.encoded);
    return status == ZK_OK ? issuer_revoked_signatures(issuer, call) : status;
}

/* Input: a signature. */
static zk_status issuer_pardon_signer(void *state, zk_call *call) {
    epid_issuer *issuer = state;
    zk_bytes signature = call->input[0];
    zk_bytes entry;
    ZK_TRY(zk_read_view(call, &signature, &entry, EPID_ENTRY_BYTES));
    void *listed = zk_buffer_find(&issuer->entries, EPID_ENTRY_BYTES, entry.data, entry.len);
    ZK_CHECK(listed != NULL, "listed");
    if (listed != NULL) {
        zk_buffer_remove(&issuer->entries, listed, EPID_ENTRY_BYTES);
        issuer->version++;
    }
    return issuer_revoked_signatures(issuer, call);
}

/* Input: how many, as four big-endian bytes. This lists entries that belong to nobody, so that the cost of a long list
 * can be measured. */
static zk_status issuer_revoke_random_signers(void *state, zk_call *call) {
    epid_issuer *issuer = state;
    ZK_REQUIRE(call->input[0].len == 4, ZK_BAD_ARGUMENT, "the count must have four bytes");
    uint32_t count = zk_load_be32(call->input[0].data);
    ZK_TRY(require_key(issuer, call));
    ZK_TRY(require_room(issuer, call, count));
    issuer->version++;
    for (uint32_t i = 0; i < count; i++) {
        epid_text entry = {0};
        for (size_t half = 0; half < 2; half++) {
            scalar k;
            g1_point point;
            scalar_random(&k, call->rng);
            g1_mul(&point, &k, &g1_generator);
            epid_add_point(&entry, &point);
        }
        zk_declassify(entry.data, entry.len); /* the list is published */
        ZK_TRY(zk_append(call, &issuer->entries, epid_bytes_of(&entry)));
    }
    return issuer_revoked_signatures(issuer, call);
}

static void issuer_save(const void *state, zk_call *call) {
    const epid_issuer *issuer = state;
    epid_group_save(&issuer->group, call);
    scalar_write(call, "gamma", &issuer->gamma);
    zk_write(call, "authority", issuer->authority, sizeof issuer->authority);
    zk_write_be32(call, "version", issuer->version);
    zk_write_list(call, "revokedSignatures", &issuer->entries);
    zk_list_save(&issuer->admission.members, call);
    zk_list_save(&issuer->rogues.keys, call);
}

static zk_status issuer_load(void *state, zk_call *call, zk_bytes *saved) {
    epid_issuer *issuer = state;
    ZK_TRY(epid_group_load(&issuer->group, call, saved));
    issuer->admission.has_key = issuer->group.present;
    ZK_TRY(scalar_read(call, saved, &issuer->gamma));
    ZK_TRY(zk_read(call, saved, issuer->authority, sizeof issuer->authority));
    ZK_TRY(zk_read_be32(call, saved, &issuer->version));
    ZK_TRY(epid_read_published(call, saved, &issuer->entries, EPID_ENTRY_BYTES));
    zk_declassify(&issuer->version, sizeof issuer->version); /* it is in the list */
    ZK_REQUIRE(issuer->entries.len / EPID_ENTRY_BYTES <= EPID_MOST_REVOKED_SIGNATURES, ZK_BAD_STATE,
               "a list has a wrong length");
    ZK_TRY(zk_list_load(&issuer->admission.members, call, saved));
    return zk_list_load(&issuer->rogues.keys, call, saved);
}

static const zk_step_type ISSUER_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, issuer_generate_key},
    {"publicKey", "Key Export", 0, 0, issuer_public_key},
    ADMISSION_STEPS,
    {"issue", "Issuer Response", 1, 1, issuer_issue},
    {"pseudonyms", "Rogue List", 0, 0, issuer_pseudonyms},
    {"authority", "Key Export", 0, 0, issuer_authority},
    {"groupKeyFile", "Key Export", 0, 0, issuer_group_key_file},
    {"revoke", "Revocation", 1, 1, issuer_revoke},
    {"revokedKeys", "Revocation", 0, 0, issuer_revoked_keys},
    {"revokeGroup", "Revocation", 0, 0, issuer_revoke_group},
    {"revokeSigner", "Revocation", 3, 4, issuer_revoke_signer},
    {"takeList", "List Check", 1, 1, issuer_take_list},
    {"pardonSigner", "Revocation", 1, 1, issuer_pardon_signer},
    {"revokeRandomSigners", "Revocation", 1, 1, issuer_revoke_random_signers},
    {"revokedSignatures", "Revocation", 0, 0, issuer_revoked_signatures},
};

const zk_role_type EPID_ISSUER = {
    ZK_ROLE("issuer", epid_issuer, ISSUER_STEPS),
    .init = issuer_init,
    .release = issuer_release,
    .save = issuer_save,
    .load = issuer_load,
};
