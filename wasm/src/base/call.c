#include "base/call.h"

void zk_write(zk_call *call, const char *field, const void *data, size_t len) {
    uint8_t *space = zk_buffer_extend(&call->message, len);
    zk_field *record = zk_buffer_extend(&call->fields, sizeof *record);
    if (space == NULL || record == NULL) {
        call->out_of_memory = true;
        return;
    }
    if (len > 0) zk_copy(space, data, len);
    *record = (zk_field){field, call->message.len};
}

void zk_write_flag(zk_call *call, const char *field, bool flag) {
    uint8_t byte = flag;
    zk_write(call, field, &byte, 1);
}

void zk_write_be32(zk_call *call, const char *field, uint32_t number) {
    uint8_t bytes[4];
    zk_store_be32(bytes, number);
    zk_write(call, field, bytes, sizeof bytes);
}

zk_status zk_add_field(zk_call *call, uint8_t **space, const char *field, size_t len) {
    *space = zk_buffer_extend(&call->message, len);
    ZK_ALLOCATED(*space);
    zk_write(call, field, NULL, 0);
    return ZK_OK;
}

zk_status zk_expect_length(zk_call *call, zk_bytes message, size_t len) {
    ZK_CHECK(message.len == len, "length");
    ZK_REQUIRE(message.len >= len, ZK_BAD_ARGUMENT, "with its length unchecked, a message is too short to read");
    return ZK_OK;
}

zk_status zk_read(zk_call *call, zk_bytes *from, void *out, size_t len) {
    ZK_CHECK(from->len >= len, "length");
    size_t present = zk_min(len, from->len); /* less than len only when a test disables the check */
    if (present < len) memset(out, 0, len);
    zk_copy(out, from->data, present);
    zk_skip(from, present);
    return ZK_OK;
}

zk_status zk_read_flag(zk_call *call, zk_bytes *from, bool *flag) {
    uint8_t byte;
    ZK_TRY(zk_read(call, from, &byte, 1));
    zk_declassify(&byte, 1); /* a flag says which steps a role will take */
    ZK_REQUIRE(byte <= 1, ZK_BAD_STATE, "a flag is neither 0 nor 1");
    *flag = byte == 1;
    return ZK_OK;
}

zk_status zk_read_be32(zk_call *call, zk_bytes *from, uint32_t *number) {
    uint8_t bytes[4];
    ZK_TRY(zk_read(call, from, bytes, sizeof bytes));
    *number = zk_load_be32(bytes);
    return ZK_OK;
}

zk_status zk_read_view(zk_call *call, zk_bytes *from, zk_bytes *view, size_t len) {
    ZK_CHECK(len <= from->len, "length");
    *view = zk_view(from->data, zk_min(len, from->len));
    zk_skip(from, view->len);
    return ZK_OK;
}

zk_status zk_read_end(zk_call *call, zk_bytes from) {
    ZK_CHECK(from.len == 0, "length");
    return ZK_OK;
}

zk_status zk_read_all(zk_call *call, zk_bytes from, void *out, size_t len) {
    ZK_TRY(zk_read(call, &from, out, len));
    return zk_read_end(call, from);
}

void zk_write_list(zk_call *call, const char *field, const zk_buffer *list) {
    zk_write_be32(call, field, (uint32_t)list->len);
    zk_write(call, field, list->data, list->len);
}

zk_status zk_read_list(zk_call *call, zk_bytes *from, zk_buffer *list, size_t record_len) {
    uint32_t len;
    ZK_TRY(zk_read_be32(call, from, &len));
    ZK_REQUIRE(len <= from->len && len % record_len == 0, ZK_BAD_STATE, "a list has a wrong length");
    void *records = zk_buffer_extend(list, (size_t)len);
    ZK_ALLOCATED(records);
    return zk_read(call, from, records, (size_t)len);
}

zk_status zk_append(zk_call *call, zk_buffer *buffer, zk_bytes bytes) {
    uint8_t *end = zk_buffer_extend(buffer, bytes.len);
    ZK_ALLOCATED(end);
    memcpy(end, bytes.data, bytes.len);
    return ZK_OK;
}
