/* Intel's signed files, and the revocation lists in them. A file is 02 00, its type in two bytes, its content, and the
 * authority's signature on all that. */
#pragma once

#include "schemes/epid/group.h"

typedef enum {
    EPID_KEY_FILE = 0x0C,
    EPID_KEYS_FILE = 0x0D,
    EPID_SIGNATURES_FILE = 0x0E,
    EPID_GROUPS_FILE = 0x0F,
    EPID_AUTHORITY_FILE = 0x11,
} epid_file_type;

enum {
    EPID_FILE_HEADER_BYTES = 4,
    EPID_ENTRY_BYTES = 2 * EPID_POINT_BYTES,
    EPID_MOST_REVOKED_SIGNATURES = 1000, /* schemes/shared/settings.ts has the same number */
};

/* The step's message is the file. Write its content between these two. */
void epid_start_file(zk_call *call, epid_file_type type);
ZK_MUST_USE zk_status epid_send_file(zk_call *call, const uint8_t authority[P256_SEED_BYTES], const char *name);

/* Leaves only the content in `file`, and checks no signature. */
ZK_MUST_USE zk_status epid_unwrap_file(zk_call *call, zk_bytes *file, epid_file_type type);

/* Gives the keys that may have signed a file that `epid_unwrap_file` takes. */
ZK_MUST_USE zk_status epid_find_signers(zk_call *call, uint8_t keys[2][P256_POINT_BYTES], zk_bytes file);

/* Unwraps a file that the group's authority has signed. */
ZK_MUST_USE zk_status epid_open_file(const epid_group *group, zk_call *call, zk_bytes *file, epid_file_type type);

typedef struct {
    uint32_t version;
    size_t count;
    const uint8_t *entries;
} epid_list;

/* Reads a version, a count, and that many entries up to the end. */
ZK_MUST_USE zk_status epid_read_entries(zk_call *call, zk_bytes from, epid_list *list, size_t entry_len);

/* Reads a list of keys, signatures or groups. Its length tells whether it is bare. */
ZK_MUST_USE zk_status epid_read_list(const epid_group *group, zk_call *call, zk_bytes encoded, epid_file_type type,
                                     bool takes_bare, epid_list *list);

/* The newest list of signatures that a role has seen. All zeros is the empty list of version 0. */
typedef struct {
    zk_buffer encoded;
    epid_list list; /* its entries lie in `encoded` */
} epid_signature_list;

/* A bare list has no signature, and this says when one is accepted. A run starts with the empty list of version 0,
 * which nobody has signed. */
typedef enum { EPID_BARE_IF_FIRST, EPID_BARE_NEVER, EPID_BARE_ALWAYS } epid_bareness;

/* Refuses an older version, and the same one with other entries. */
ZK_MUST_USE zk_status epid_check_version(zk_call *call, const epid_list *offered, const epid_list *held);

ZK_MUST_USE zk_status epid_take_signatures(epid_signature_list *held, const epid_group *group, zk_call *call,
                                           zk_bytes encoded, epid_bareness bareness);

ZK_MUST_USE zk_status epid_send_signatures(const epid_signature_list *held, const epid_group *group, zk_call *call);
ZK_MUST_USE zk_status epid_read_entry(zk_call *call, const epid_list *list, size_t index, g1_point entry[2]);

/* Reads a saved list, which the authority has published. */
ZK_MUST_USE zk_status epid_read_published(zk_call *call, zk_bytes *saved, zk_buffer *list, size_t record_len);

void epid_signatures_save(const epid_signature_list *held, zk_call *call);
ZK_MUST_USE zk_status epid_signatures_load(epid_signature_list *held, const epid_group *group, zk_call *call,
                                           zk_bytes *saved);
