/* Scalars and points in messages. Arithmetic only ever sees what these readers accepted.
 *
 * A scalar has SCALAR_BYTES bytes, big-endian, and is below q. Each family of curves has its own form of points, in
 * codec_bn.inc and codec_bls.inc. The identity has an encoding, so that it can be hashed. No reader accepts it. */
#pragma once

#include "base/call.h"
#include "pairing/groups.h"

enum { G1_BYTES = CURVE_BYTES + !CURVE_IS_BLS, G2_BYTES = (CURVE_IS_BLS ? 2 : 4) * CURVE_BYTES };

void g1_to_bytes(uint8_t out[G1_BYTES], const g1_point *point);
void g2_to_bytes(uint8_t out[G2_BYTES], const g2_point *point);

void scalar_write(zk_call *call, const char *field, const scalar *k);
void g1_write(zk_call *call, const char *field, const g1_point *point);
void g2_write(zk_call *call, const char *field, const g2_point *point);

ZK_MUST_USE zk_status scalar_read(zk_call *call, zk_bytes *from, scalar *out);
ZK_MUST_USE zk_status scalar_read_all(zk_call *call, zk_bytes from, scalar *out);
ZK_MUST_USE zk_status g1_read(zk_call *call, zk_bytes *from, g1_point *out);
ZK_MUST_USE zk_status g2_read(zk_call *call, zk_bytes *from, g2_point *out);

/* For a message that is one point. */
ZK_MUST_USE zk_status g1_read_all(zk_call *call, zk_bytes from, g1_point *out);
