#include "calls.h"

#include <time.h>

#include "heap.h"

bool take_call(zk_bytes *from, framed_call *call) {
    if (from->len < CALL_HEADER_BYTES) return false;
    size_t len = zk_min(zk_load_le32(from->data + 2), from->len - CALL_HEADER_BYTES);
    *call = (framed_call){from->data[0], from->data[1], zk_view(from->data + CALL_HEADER_BYTES, len)};
    zk_skip(from, CALL_HEADER_BYTES + len);
    return true;
}

static void check_reply(const zk_call *reply, zk_status status) {
    demand(status <= ZK_NO_MEMORY, "a call ends with a known status");
    demand(status == ZK_OK || strlen(reply->name) > 0, "a refusal says why");
    if (status != ZK_OK) return;
    const zk_field *fields = (const zk_field *)reply->fields.data;
    size_t end = 0;
    for (size_t i = 0; i < reply->fields.len / sizeof *fields; i++) {
        demand(fields[i].end >= end && fields[i].name != NULL, "fields are named and in order");
        end = fields[i].end;
    }
    demand(end == reply->message.len, "fields cover their message");
}

static zk_status run_operation(zk_slot *slot, uint8_t operation) {
    if (operation == 'c') return zk_create(slot);
    if (operation == 'v') return zk_save(slot);
    return operation == 'l' ? zk_load(slot) : zk_step(slot);
}

zk_status make_call(zk_slot *slot, framed_call call) {
    uint8_t *request = zk_request(slot, call.request.len);
    if (request == NULL) return ZK_NO_MEMORY;
    if (call.request.len > 0) memcpy(request, call.request.data, call.request.len);
    zk_status status = run_operation(slot, call.operation);
    check_reply(&slot->call, status);
    return status;
}

double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}
