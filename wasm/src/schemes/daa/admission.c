#include "schemes/daa/admission.h"

enum { MOST_PENDING_NONCES = 20000 };

typedef struct {
    uint8_t key[G1_BYTES];
    uint8_t nonce[DAA_NONCE_BYTES];
} pending_nonce;

static zk_status read_member(zk_call *call, uint8_t record[LONGEST_MEMBER_BYTES]) {
    g1_point key;
    ZK_TRY(g1_read_all(call, call->input[0], &key));
    memset(record, 0, LONGEST_MEMBER_BYTES);
    g1_to_bytes(record, &key);
    return ZK_OK;
}

zk_status admission_admit(void *state, zk_call *call) {
    daa_admission *admission = state;
    uint8_t record[LONGEST_MEMBER_BYTES];
    ZK_TRY(read_member(call, record));
    return zk_list_add(&admission->members, call, record);
}

zk_status admission_send_members(void *state, zk_call *call) {
    const daa_admission *admission = state;
    return members_send_page(&admission->members, call);
}

zk_status admission_request(void *state, zk_call *call) {
    daa_admission *admission = state;
    uint8_t record[LONGEST_MEMBER_BYTES];
    ZK_REQUIRE(admission->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(read_member(call, record));
    ZK_TRY(members_find(&admission->members, call, record));

    pending_nonce *join = zk_buffer_find(&admission->pending, sizeof *join, record, G1_BYTES);
    if (join == NULL) join = pending_join_add(&admission->pending, sizeof *join, MOST_PENDING_NONCES);
    ZK_ALLOCATED(join);
    memcpy(join->key, record, G1_BYTES);
    zk_stream_read(call->rng, join->nonce, sizeof join->nonce);
    zk_declassify(join->nonce, sizeof join->nonce); /* it is the message */
    zk_write(call, "nI", join->nonce, sizeof join->nonce);
    return zk_send(call, "join-request");
}

zk_status admission_take_nonce(daa_admission *admission, zk_call *call, const uint8_t key[G1_BYTES],
                               uint8_t nonce[DAA_NONCE_BYTES]) {
    pending_nonce *join = zk_buffer_find(&admission->pending, sizeof *join, key, G1_BYTES);
    memset(nonce, 0, DAA_NONCE_BYTES);
    ZK_CHECK(join != NULL, "pending-nonce");
    if (join == NULL) return ZK_OK; /* only when a test disables the check */
    memcpy(nonce, join->nonce, DAA_NONCE_BYTES);
    zk_buffer_remove(&admission->pending, join, sizeof *join);
    return ZK_OK;
}

void admission_release(void *state) {
    daa_admission *admission = state;
    zk_list_free(&admission->members);
    zk_buffer_free(&admission->pending);
}
