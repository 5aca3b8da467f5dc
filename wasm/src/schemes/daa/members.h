/* How every issuer names its members: by SHA3-256 of the key that it admitted. */
#pragma once

#include "base/call.h"

enum { MEMBER_ID_BYTES = 32 };

ZK_INLINE void member_id_of(uint8_t id[MEMBER_ID_BYTES], zk_bytes key) {
    zk_stream hash;
    zk_stream_start(&hash, ZK_SHA3_256);
    zk_stream_absorb(&hash, key.data, key.len);
    zk_stream_finish(&hash);
    zk_stream_read(&hash, id, MEMBER_ID_BYTES);
}

/* One record of the message "members". */
ZK_INLINE void member_write(zk_call *call, const uint8_t id[MEMBER_ID_BYTES], bool has_joined) {
    zk_write(call, "id", id, MEMBER_ID_BYTES);
    zk_write_flag(call, "joined", has_joined);
}
