/* Scalars and points in messages. Arithmetic only ever sees what these readers accepted.
 *
 *   scalar  CURVE_BYTES bytes, big-endian, below q
 *   G1      02 (y even) or 03, then x
 *   G2      x and y, each with its real part first
 *
 * The identity encodes as zeros, so that it can be hashed. No reader accepts it. */
#pragma once

#include "base/call.h"
#include "pairing/groups.h"

enum { G1_BYTES = 1 + CURVE_BYTES, G2_BYTES = 4 * CURVE_BYTES };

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
