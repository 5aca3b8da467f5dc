/* X(tag, n; a1, ..., ak), the hash of the DAA schemes: SHA-256 of the tag and the arguments, each after
 * its length, stretched to n bytes by a counter. */
#pragma once

#include "hash/sha256.h"

void zk_tagged_start(zk_sha256 *hash, const char *tag);

/* Adds one argument. */
void zk_tagged_add(zk_sha256 *hash, const void *data, size_t len);

/* Adds opt(value): 00 for NULL, else 01 and the value. So "none" and "empty" differ. */
void zk_tagged_add_optional(zk_sha256 *hash, const zk_bytes *value);

void zk_tagged_finish(zk_sha256 *hash, uint8_t *out, size_t len);
