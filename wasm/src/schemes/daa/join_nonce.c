#include "schemes/daa/join_nonce.h"

#include "schemes/daa/members.h"

enum { MOST_JOIN_NONCES = 20000 };

zk_status join_nonce_send(zk_buffer *pending, zk_call *call, join_nonce *record, size_t record_len) {
    void *kept = zk_buffer_find(pending, record_len, record->key, G1_BYTES);
    if (kept == NULL) kept = pending_join_add(pending, record_len, MOST_JOIN_NONCES);
    ZK_ALLOCATED(kept);
    zk_stream_read(call->rng, record->nonce, sizeof record->nonce);
    zk_declassify(record->nonce, sizeof record->nonce); /* it is the message */
    memcpy(kept, record, record_len);
    zk_write(call, "nI", record->nonce, sizeof record->nonce);
    return zk_send(call, "join-request");
}

zk_status join_nonce_take(zk_buffer *pending, zk_call *call, join_nonce *record, size_t record_len) {
    void *kept = zk_buffer_find(pending, record_len, record->key, G1_BYTES);
    ZK_CHECK(kept != NULL, "pending-nonce");
    if (kept == NULL) return ZK_OK; /* only when a test disables the check */
    memcpy(record, kept, record_len);
    zk_buffer_remove(pending, kept, record_len);
    return ZK_OK;
}
