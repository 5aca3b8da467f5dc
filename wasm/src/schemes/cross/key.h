/* A key of CROSS: exponents x, whose powers of g have the syndrome s. */
#pragma once

#include "base/call.h"
#include "schemes/cross/vectors.h"

typedef struct {
    const cross_set *set;
    uint8_t secret[CROSS_DIGEST_BYTES];
    uint8_t public_seed[CROSS_DIGEST_BYTES];
    cross_matrix W;
    cross_matrix V;
    cross_vector x; /* only a signer has x, and only a verifier s */
    cross_vector s;
} cross_key;

void cross_derive_key(cross_key *key, const zk_call *call, const uint8_t secret[CROSS_DIGEST_BYTES]);
ZK_MUST_USE zk_status cross_write_public_key(const cross_key *key, zk_call *call);
ZK_MUST_USE zk_status cross_read_public_key(cross_key *key, zk_call *call, zk_bytes encoded);

/* Hands a vector to an inspected run. */
ZK_INLINE void cross_show(const zk_call *call, const char *name, const cross_vector *v, size_t len) {
    if (zk_inspected(call)) zk_show(name, ZK_AS_U32, v, len);
}
