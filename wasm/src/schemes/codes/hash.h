/* Hash(tag, data) and Xof(tag, data) of the code-based schemes. Both are SHAKE256, or in the older sets
 * FSB-160 and the Fischer-Stern generator. In the `_pair` functions the second hash may be NULL. */
#pragma once

#include "base/call.h"
#ifndef __AVR__ /* the table of pi alone is larger than that chip's flash */
#include "schemes/codes/older.h"
#define CODE_HAS_OLDER 1
#else
#define CODE_HAS_OLDER 0
#endif

enum { CODE_MAX_HASH_BYTES = 32 };

/* The first byte of every input. */
typedef enum {
    TAG_MATRIX,
    TAG_KEY,
    TAG_COINS,
    TAG_PERM,
    TAG_MASK,
    TAG_COMMIT,
    TAG_MESSAGE,
    TAG_FIRST,
    TAG_SECOND,
    TAG_CHALLENGE,
    TAG_PARALLEL,
} code_tag;

typedef struct {
    uint16_t digest_bytes;
    struct older_tables *older; /* the sets that use SHAKE leave it NULL */
} code_primitives;

typedef struct {
    const code_primitives *primitives;
    union {
        zk_stream stream;
#if CODE_HAS_OLDER
        fsb_hash fsb;
#endif
    };
} code_hash;

/* Reads the parameters hashBytes and primitives. */
ZK_MUST_USE zk_status code_primitives_init(code_primitives *primitives, zk_call *call, zk_bytes params);

/* Must come before the first hash. */
ZK_MUST_USE zk_status code_primitives_prepare(code_primitives *primitives, zk_call *call);

void code_primitives_release(code_primitives *primitives);

void code_hash_start(code_hash *hash, const code_primitives *primitives, code_tag tag);
void code_xof_start(code_hash *hash, const code_primitives *primitives, code_tag tag);

void code_absorb(code_hash *hash, const void *data, size_t len);

/* Absorbs a last input into each, and writes the digests. */
void code_hash_finish_pair(code_hash *first, zk_bytes first_data, uint8_t *first_digest, code_hash *second,
                           zk_bytes second_data, uint8_t *second_digest);
void code_hash_finish(code_hash *hash, zk_bytes data, uint8_t *digest);

/* The stream lives in `hash`. */
zk_stream *code_xof_finish(code_hash *hash);
