/* What the rogue lists of the classical schemes share: their limit, and how a pseudonym is named for a look-up. */
#pragma once

#include "schemes/daa/members.h"

enum { MOST_ROGUE_KEYS = 100000, ROGUE_KEYS_PER_REPORT = 256 };

typedef struct {
    zk_list keys;
    bool is_lent;
} rogue_list;

ZK_INLINE void rogue_list_start(rogue_list *list, size_t key_len, zk_bytes params) {
    list->keys.shape =
        (zk_list_shape){"rogues", "the rogue list holds at most 100,000 keys", key_len, key_len, MOST_ROGUE_KEYS};
    list->is_lent = zk_lists_are_lent(params);
}

/* A role whose lists are lent calls this in place of a search. See zk_report_suspect in base/list.h. */
ZK_INLINE void rogue_report(zk_bytes pseudonym, zk_bytes subject) {
    uint8_t digest[MEMBER_ID_BYTES];
    member_id_of(digest, pseudonym);
    zk_report_suspect(digest, subject.data, subject.len);
}

/* Writes one record of the message "pseudonyms": the digest that `rogue_report` gives for the same pseudonym. */
ZK_INLINE void rogue_write_pseudonym(zk_call *call, zk_bytes pseudonym) {
    uint8_t digest[MEMBER_ID_BYTES];
    member_id_of(digest, pseudonym);
    zk_write(call, "digest", digest, sizeof digest);
}
