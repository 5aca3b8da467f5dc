#include "schemes/epid/files.h"

enum { EMPTY_LIST_BYTES = EPID_GID_BYTES + 8 };

void epid_start_file(zk_call *call, epid_file_type type) {
    zk_write(call, "type", (uint8_t[]){2, 0, 0, (uint8_t)type}, EPID_FILE_HEADER_BYTES);
}

zk_status epid_send_file(zk_call *call, const uint8_t authority[P256_SEED_BYTES], const char *name) {
    uint8_t digest[SHA256_BYTES];
    uint8_t signature[P256_SIGNATURE_BYTES];
    ZK_REQUIRE(!call->out_of_memory, ZK_NO_MEMORY, "its memory is full");
    zk_sha256_of(digest, zk_contents(&call->message));
    p256_sign(signature, authority, digest, call->rng);
    zk_write(call, "r,s", signature, sizeof signature);
    return zk_send(call, name);
}

zk_status epid_unwrap_file(zk_call *call, zk_bytes *file, epid_file_type type) {
    uint8_t header[EPID_FILE_HEADER_BYTES];
    zk_bytes rest = *file;
    ZK_TRY(zk_read(call, &rest, header, sizeof header));
    ZK_CHECK(zk_equal(header, (uint8_t[]){2, 0, 0, (uint8_t)type}, sizeof header), "file-type");
    ZK_TRY(zk_read_view(call, &rest, file, rest.len - zk_min(rest.len, P256_SIGNATURE_BYTES)));
    return zk_expect_length(call, rest, P256_SIGNATURE_BYTES);
}

zk_status epid_find_signers(zk_call *call, uint8_t keys[2][P256_POINT_BYTES], zk_bytes file) {
    uint8_t digest[SHA256_BYTES];
    size_t len = file.len - P256_SIGNATURE_BYTES;
    zk_sha256_of(digest, zk_view(file.data, len));
    ZK_CHECK(p256_recover(keys, file.data + len, digest), "authority");
    return ZK_OK;
}

static bool is_authority(const epid_group *group, zk_call *call, const uint8_t key[P256_POINT_BYTES]) {
    for (size_t i = 0; i < group->authority_count; i++) {
        if (zk_equal(key, group->authorities[i], P256_POINT_BYTES)) return true;
    }
    g1_point h2;
    if (group->authority_count > 0 || epid_h2_of(call, &h2, group->bytes, key) != ZK_OK) return false;
    return fp_equal(&h2.x, &group->h2.x);
}

zk_status epid_open_file(const epid_group *group, zk_call *call, zk_bytes *file, epid_file_type type) {
    uint8_t keys[2][P256_POINT_BYTES] = {0};
    zk_bytes whole = *file;
    ZK_TRY(epid_unwrap_file(call, file, type));
    ZK_TRY(epid_find_signers(call, keys, whole));
    ZK_CHECK(is_authority(group, call, keys[0]) || is_authority(group, call, keys[1]), "authority");
    return ZK_OK;
}

zk_status epid_read_entries(zk_call *call, zk_bytes from, epid_list *list, size_t entry_len) {
    uint32_t count;
    ZK_TRY(zk_read_be32(call, &from, &list->version));
    ZK_TRY(zk_read_be32(call, &from, &count));
    list->count = from.len / entry_len;
    list->entries = from.data;
    ZK_CHECK(count == list->count && from.len % entry_len == 0, "length");
    return ZK_OK;
}

zk_status epid_read_list(const epid_group *group, zk_call *call, zk_bytes encoded, epid_file_type type, bool takes_bare,
                         epid_list *list) {
    size_t entry_len = type == EPID_KEYS_FILE     ? SCALAR_BYTES
                       : type == EPID_GROUPS_FILE ? EPID_GID_BYTES
                                                  : EPID_ENTRY_BYTES;
    bool is_bare = encoded.len % EPID_GID_BYTES == EMPTY_LIST_BYTES % EPID_GID_BYTES;
    ZK_CHECK(takes_bare || !is_bare, "authority");
    if (!is_bare) ZK_TRY(epid_open_file(group, call, &encoded, type));
    if (type != EPID_GROUPS_FILE) ZK_TRY(epid_expect_gid(group, call, &encoded));
    return epid_read_entries(call, encoded, list, entry_len);
}

zk_status epid_read_entry(zk_call *call, const epid_list *list, size_t index, g1_point entry[2]) {
    zk_bytes encoded = zk_view(list->entries + index * EPID_ENTRY_BYTES, EPID_ENTRY_BYTES);
    ZK_TRY(epid_read_point(call, &encoded, &entry[0]));
    return epid_read_point(call, &encoded, &entry[1]);
}

zk_status epid_check_version(zk_call *call, const epid_list *offered, const epid_list *held) {
    bool is_same = offered->version == held->version && offered->count == held->count &&
                   (held->count == 0 || zk_equal(offered->entries, held->entries, held->count * EPID_ENTRY_BYTES));
    ZK_CHECK(offered->version > held->version || is_same, "list-version");
    return ZK_OK;
}

zk_status epid_take_signatures(epid_signature_list *held, const epid_group *group, zk_call *call, zk_bytes encoded,
                               epid_bareness bareness) {
    ZK_REQUIRE(group->present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    if (encoded.len > 0 && encoded.len == held->encoded.len && zk_equal(encoded.data, held->encoded.data, encoded.len))
        return ZK_OK;
    bool is_first = encoded.len == EMPTY_LIST_BYTES && zk_is_zero(encoded.data + EPID_GID_BYTES, 8);
    epid_signature_list taken = {0};
    ZK_TRY(epid_read_list(group, call, encoded, EPID_SIGNATURES_FILE,
                          bareness == EPID_BARE_ALWAYS || (is_first && bareness == EPID_BARE_IF_FIRST), &taken.list));
    ZK_CHECK(taken.list.count <= EPID_MOST_REVOKED_SIGNATURES, "list-size");
    if (held->encoded.len > 0) ZK_TRY(epid_check_version(call, &taken.list, &held->list));
    for (size_t i = 0; i < taken.list.count; i++) {
        g1_point entry[2];
        ZK_TRY(epid_read_entry(call, &taken.list, i, entry));
    }
    if (is_first) return ZK_OK;
    ZK_TRY(zk_append(call, &taken.encoded, encoded));
    taken.list.entries = taken.encoded.data + (taken.list.entries - encoded.data);
    zk_buffer_free(&held->encoded);
    *held = taken;
    return ZK_OK;
}

zk_status epid_send_signatures(const epid_signature_list *held, const epid_group *group, zk_call *call) {
    ZK_REQUIRE(group->present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    bool is_signed = held->encoded.len > 0;
    if (is_signed) epid_start_file(call, EPID_SIGNATURES_FILE);
    zk_write(call, "gid", group->bytes, EPID_GID_BYTES);
    zk_write_be32(call, "version", held->list.version);
    zk_write_be32(call, "count", (uint32_t)held->list.count);
    if (held->list.count > 0) zk_write(call, "entries", held->list.entries, held->list.count * EPID_ENTRY_BYTES);
    if (is_signed)
        zk_write(call, "r,s", held->encoded.data + held->encoded.len - P256_SIGNATURE_BYTES, P256_SIGNATURE_BYTES);
    return zk_send(call, "revoked-signatures");
}

zk_status epid_read_published(zk_call *call, zk_bytes *saved, zk_buffer *list, size_t record_len) {
    zk_declassify(saved->data, zk_min(saved->len, 4)); /* it is the length */
    ZK_TRY(zk_read_list(call, saved, list, record_len));
    zk_declassify(list->data, list->len);
    return ZK_OK;
}

void epid_signatures_save(const epid_signature_list *held, zk_call *call) {
    zk_write_list(call, "revokedSignatures", &held->encoded);
}

zk_status epid_signatures_load(epid_signature_list *held, const epid_group *group, zk_call *call, zk_bytes *saved) {
    zk_buffer encoded = {0};
    zk_status status = epid_read_published(call, saved, &encoded, 1);
    if (status == ZK_OK && encoded.len > 0)
        status = epid_take_signatures(held, group, call, zk_contents(&encoded), EPID_BARE_NEVER);
    zk_buffer_free(&encoded);
    return status;
}
