#include "base/list.h"

#include "base/params.h"

#ifdef __wasm__

bool ZK_IMPORT(zk_list_extend)(zk_list *list, const void *records, size_t count);

/* The records belong at this place in the saved state that is being written. */
void ZK_IMPORT(zk_list_write_out)(const zk_list *list, size_t offset);

/* Takes `len` bytes of records from the state that is being loaded, of which memory holds only a window. What follows
 * them is moved to `saved`. False if the state ends before the records do. */
bool ZK_IMPORT(zk_list_read_in)(zk_list *list, zk_bytes *saved, size_t len);

static void write_records(const zk_list *list, zk_call *call) {
    zk_list_write_out(list, call->message.len);
}

void zk_list_free(zk_list *list) {
}

#else

size_t zk_list_size(const zk_list *list) {
    return list->records.len > 0 ? list->records.len / list->shape.record_len : 0;
}

static void *locate_record(const zk_list *list, const void *key) {
    return zk_buffer_find(&list->records, list->shape.record_len, key, list->shape.key_len);
}

bool zk_list_find(const zk_list *list, const void *key, void *record) {
    const void *found = locate_record(list, key);
    if (found != NULL && record != NULL) memcpy(record, found, list->shape.record_len);
    return found != NULL;
}

void zk_list_read(const zk_list *list, size_t start, size_t count, void *records) {
    ZK_ASSERT(start + count <= zk_list_size(list));
    memcpy(records, list->records.data + start * list->shape.record_len, count * list->shape.record_len);
}

void zk_list_replace(zk_list *list, const void *record) {
    void *found = locate_record(list, record);
    if (found != NULL) memcpy(found, record, list->shape.record_len);
}

static bool zk_list_extend(zk_list *list, const void *records, size_t count) {
    void *space = zk_buffer_extend(&list->records, count * list->shape.record_len);
    if (space != NULL && count > 0) memcpy(space, records, count * list->shape.record_len);
    return space != NULL;
}

static bool zk_list_read_in(zk_list *list, zk_bytes *saved, size_t len) {
    if (len > saved->len || !zk_list_extend(list, saved->data, len / list->shape.record_len)) return false;
    zk_skip(saved, len);
    return true;
}

static void write_records(const zk_list *list, zk_call *call) {
    zk_write(call, list->shape.name, list->records.data, list->records.len);
}

void zk_list_free(zk_list *list) {
    zk_buffer_free(&list->records);
}

/* No party runs a native build. The report is read, so that the sanitizers check its bounds. */
void zk_report_suspect(const uint8_t *digest, const void *subject, size_t len) {
    volatile bool is_blank = zk_is_zero(digest, ZK_SEED_BYTES) && zk_is_zero(subject, len);
    (void)is_blank;
}

#endif

zk_status zk_list_require_room(const zk_list *list, zk_call *call, size_t count) {
    size_t most = list->shape.most;
    ZK_REQUIRE(count <= most && zk_list_size(list) <= most - count, ZK_LIMIT, list->shape.when_full);
    return ZK_OK;
}

zk_status zk_list_append(zk_list *list, zk_call *call, const void *records, size_t count) {
    ZK_TRY(zk_list_require_room(list, call, count));
    ZK_REQUIRE(zk_list_extend(list, records, count), ZK_NO_MEMORY, "its memory is full");
    return ZK_OK;
}

zk_status zk_list_add(zk_list *list, zk_call *call, const void *record) {
    return zk_list_find(list, record, NULL) ? ZK_OK : zk_list_append(list, call, record, 1);
}

void zk_list_save(const zk_list *list, zk_call *call) {
    zk_write_be32(call, list->shape.name, (uint32_t)(zk_list_size(list) * list->shape.record_len));
    write_records(list, call);
}

zk_status zk_list_load(zk_list *list, zk_call *call, zk_bytes *saved) {
    uint32_t len;
    ZK_TRY(zk_read_be32(call, saved, &len));
    zk_declassify(&len, sizeof len); /* members and revoked keys are no secrets of the role */
    zk_declassify(saved->data, zk_min(len, saved->len));
    bool fits = len % list->shape.record_len == 0 && len / list->shape.record_len <= list->shape.most;
    ZK_REQUIRE(fits && zk_list_read_in(list, saved, len), ZK_BAD_STATE, "a list has a wrong length");
    return ZK_OK;
}

bool zk_lists_are_lent(zk_bytes params) {
    zk_bytes value;
    return zk_param_text(params, "lent", &value);
}
