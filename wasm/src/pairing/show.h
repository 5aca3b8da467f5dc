/* Hands scalars and points to an inspected run, as they would be sent. */
#pragma once

#include "pairing/codec.h"

static inline void scalar_show(const zk_call *call, const char *name, const scalar *k) {
    if (!zk_inspected(call)) return;
    uint8_t bytes[SCALAR_BYTES];
    scalar_to_bytes(bytes, k);
    zk_show(name, ZK_AS_BYTES, bytes, sizeof bytes);
}

static inline void g1_show(const zk_call *call, const char *name, const g1_point *point) {
    if (!zk_inspected(call)) return;
    uint8_t bytes[G1_BYTES];
    g1_to_bytes(bytes, point);
    zk_show(name, ZK_AS_BYTES, bytes, sizeof bytes);
}
