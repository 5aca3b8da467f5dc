/* Hashing to scalars, G1 and G2. Start with curve_hash_start, and add arguments as in hash/tagged.h. */
#pragma once

#include "hash/tagged.h"
#include "pairing/groups.h"

/* 16 bytes more than the modulus, so that the remainder's bias is below 2^-128. */
enum { CURVE_HASH_BYTES = CURVE_BYTES + 16 };

/* Adds the curve's name after the tag. */
void curve_hash_start(zk_sha256 *hash, const char *tag);

void curve_hash_add_scalar(zk_sha256 *hash, const scalar *k);

/* Adds the points, joined, as one argument. */
enum { CURVE_HASH_MAX_POINTS = 5 };
void curve_hash_add_points(zk_sha256 *hash, const g1_point *points, size_t count);

void curve_hash_to_scalar(zk_sha256 *hash, scalar *out);

/* Tries x after x until one is on the curve, so `data` must be public. To G1 of a BLS curve it is RFC 9380's hash
 * with SHA-256 instead, under the tag itself. */
void curve_hash_to_g1_vartime(g1_point *out, const char *tag, zk_bytes data);
void curve_hash_to_g2_vartime(g2_point *out, const char *tag, zk_bytes data);
