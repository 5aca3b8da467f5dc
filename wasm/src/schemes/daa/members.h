/* What every issuer does with its list of members. It names each by SHA3-256 of the key that it admitted. */
#pragma once

#include "base/list.h"

enum { MEMBER_ID_BYTES = 32, LONGEST_MEMBER_BYTES = 192 };

void member_id_of(uint8_t id[MEMBER_ID_BYTES], zk_bytes key);

/* A record is the member's key, or that key's id if `key_len` is MEMBER_ID_BYTES. The rest is zeros until it joins. */
void members_start(zk_list *members, size_t key_len, size_t record_len);

/* Refuses a key that was never admitted. `record` holds that key, and receives the rest. */
ZK_MUST_USE zk_status members_find(const zk_list *members, zk_call *call, void *record);

/* The step "members". Its input is the index of the first to list, in four big-endian bytes. */
ZK_MUST_USE zk_status members_send_page(const zk_list *members, zk_call *call);

/* Adds a record to the joins that are under way, or returns NULL if memory is full. Joins that nobody finishes must not
 * fill the memory, so the oldest gives way once there are `most`. */
ZK_MUST_USE void *pending_join_add(zk_buffer *pending, size_t record_len, size_t most);

/* This list holds the credentials that a party of `play` has sent, and whose receipt it has not seen. A record starts
 * with a member's id. */
void undelivered_start(zk_list *undelivered, size_t record_len);
