#include "schemes/daa/members.h"

enum {
    MOST_MEMBERS = 1000000,
    MEMBERS_PER_PAGE = 8192, /* schemes/shared/members.ts has the same number */
    MOST_UNDELIVERED_BYTES = 128 * 1024 * 1024,
};

void member_id_of(uint8_t id[MEMBER_ID_BYTES], zk_bytes key) {
    zk_stream hash;
    zk_stream_start(&hash, ZK_SHA3_256);
    zk_stream_absorb(&hash, key.data, key.len);
    zk_stream_finish(&hash);
    zk_stream_read(&hash, id, MEMBER_ID_BYTES);
}

void members_start(zk_list *members, size_t key_len, size_t record_len) {
    ZK_ASSERT(record_len <= LONGEST_MEMBER_BYTES);
    members->shape =
        (zk_list_shape){"members", "an issuer admits at most 1,000,000 TPMs", key_len, record_len, MOST_MEMBERS};
}

zk_status members_find(const zk_list *members, zk_call *call, void *record) {
    ZK_CHECK(zk_list_find(members, record, record), "admitted");
    return ZK_OK;
}

zk_status members_send_page(const zk_list *members, zk_call *call) {
    const zk_bytes *first = zk_optional_input(call, 0);
    ZK_REQUIRE(first == NULL || first->len == 4, ZK_BAD_ARGUMENT, "the index must have four bytes");
    size_t key_len = members->shape.key_len;
    size_t size = zk_list_size(members);
    size_t start = zk_min(first != NULL ? zk_load_be32(first->data) : 0, size);
    for (size_t at = start; at < zk_min(start + MEMBERS_PER_PAGE, size); at++) {
        uint8_t record[LONGEST_MEMBER_BYTES];
        uint8_t id[MEMBER_ID_BYTES];
        zk_list_read(members, at, 1, record);
        if (key_len != sizeof id) member_id_of(id, zk_view(record, key_len));
        zk_write(call, "id", key_len != sizeof id ? id : record, sizeof id);
        zk_write_flag(call, "joined", !zk_is_zero(record + key_len, members->shape.record_len - key_len));
    }
    return zk_send(call, "members");
}

void *pending_join_add(zk_buffer *pending, size_t record_len, size_t most) {
    if (pending->len == most * record_len) zk_buffer_remove(pending, pending->data, record_len);
    return zk_buffer_extend(pending, record_len);
}

void undelivered_start(zk_list *undelivered, size_t record_len) {
    undelivered->shape = (zk_list_shape){"undelivered", "it keeps at most 128 MiB of undelivered credentials",
                                         MEMBER_ID_BYTES, record_len, MOST_UNDELIVERED_BYTES / record_len};
}
