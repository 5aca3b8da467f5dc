/* expand_message of RFC 9380: start, absorb the message, and finish with a tag. */
#pragma once

#include "hash/sha256.h"
#include "hash/stream.h"

typedef enum { ZK_EXPAND_SHA256, ZK_EXPAND_SHAKE256 } zk_expand_kind;

enum { ZK_EXPAND_MOST_BYTES = 255 * SHA256_BYTES };

typedef struct {
    zk_expand_kind kind;
    union {
        zk_sha256 sha256;
        zk_stream shake;
    };
} zk_expander;

void zk_expand_start(zk_expander *expander, zk_expand_kind kind);
void zk_expand_absorb(zk_expander *expander, const void *data, size_t len);

/* A tag of more than 255 bytes is hashed first, as the RFC says. It also wipes the expander. */
void zk_expand_finish(zk_expander *expander, zk_bytes tag, uint8_t *out, size_t len);

void zk_expand(uint8_t *out, size_t len, zk_expand_kind kind, zk_bytes tag, zk_bytes message);
