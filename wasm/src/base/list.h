/* A role's long lists: members, revoked keys and orders. Each is records of one length, which start with their key.
 *
 * In WebAssembly the records lie outside the module's memory, with wasm/bindings/record-list.ts, so that a list's
 * length costs a role neither memory nor the time of a search. A native build keeps them on its heap. */
#pragma once

#include "base/call.h"

/* wasm/bindings/list-imports.ts reads this as five 32-bit words. */
typedef struct {
    const char *name;
    const char *when_full; /* a sentence that names the limit */
    size_t key_len;
    size_t record_len;
    size_t most;
} zk_list_shape;

typedef struct {
    zk_list_shape shape;
#ifndef __wasm__
    zk_buffer records;
#endif
} zk_list;

size_t ZK_IMPORT(zk_list_size)(const zk_list *list);

/* Tests whether a record has this key. It is copied to `record`, unless that is NULL. */
bool ZK_IMPORT(zk_list_find)(const zk_list *list, const void *key, void *record);

/* Copies `count` records that exist, from the one at `start` on. */
void ZK_IMPORT(zk_list_read)(const zk_list *list, size_t start, size_t count, void *records);

/* Overwrites the record that has the same key, if there is one. */
void ZK_IMPORT(zk_list_replace)(zk_list *list, const void *record);

ZK_MUST_USE zk_status zk_list_require_room(const zk_list *list, zk_call *call, size_t count);

/* Appends records, without looking for their keys. */
ZK_MUST_USE zk_status zk_list_append(zk_list *list, zk_call *call, const void *records, size_t count);

/* Appends a record, unless its key is listed already. */
ZK_MUST_USE zk_status zk_list_add(zk_list *list, zk_call *call, const void *record);

/* In a saved state a list is its length in bytes, and then its records. */
void zk_list_save(const zk_list *list, zk_call *call);
ZK_MUST_USE zk_status zk_list_load(zk_list *list, zk_call *call, zk_bytes *saved);

void zk_list_free(zk_list *list);

/* A party of `play` lends its role only the records that a step needs. Such a role takes one
 * exchange at a time, and reports each pseudonym in place of searching a revocation list for it. */
bool zk_lists_are_lent(zk_bytes params);

/* Hands the party what its search needs: a pseudonym's SHA3-256, and the input of the role's step "screen". */
void ZK_IMPORT(zk_report_suspect)(const uint8_t *digest, const void *subject, size_t len);
