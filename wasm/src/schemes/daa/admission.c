#include "schemes/daa/admission.h"

#include "schemes/daa/join_nonce.h"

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

    join_nonce join;
    memcpy(join.key, record, G1_BYTES);
    return join_nonce_send(&admission->pending, call, &join, sizeof join);
}

zk_status admission_take_nonce(daa_admission *admission, zk_call *call, const uint8_t key[G1_BYTES],
                               uint8_t nonce[DAA_NONCE_BYTES]) {
    join_nonce join = {0};
    memcpy(join.key, key, G1_BYTES);
    ZK_TRY(join_nonce_take(&admission->pending, call, &join, sizeof join));
    memcpy(nonce, join.nonce, DAA_NONCE_BYTES);
    return ZK_OK;
}

void admission_release(void *state) {
    daa_admission *admission = state;
    zk_list_free(&admission->members);
    zk_buffer_free(&admission->pending);
}
