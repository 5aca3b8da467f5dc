#include "hash/expand.h"

enum { MOST_TAG_BYTES = 255 };

static void start_bare(zk_expander *expander, zk_expand_kind kind) {
    expander->kind = kind;
    if (kind == ZK_EXPAND_SHA256) {
        zk_sha256_start(&expander->sha256);
    } else {
        zk_stream_start(&expander->shake, ZK_SHAKE256);
    }
}

void zk_expand_start(zk_expander *expander, zk_expand_kind kind) {
    static const uint8_t EMPTY_BLOCK[SHA256_BLOCK_BYTES] = {0};
    start_bare(expander, kind);
    if (kind == ZK_EXPAND_SHA256) zk_expand_absorb(expander, EMPTY_BLOCK, sizeof EMPTY_BLOCK);
}

void zk_expand_absorb(zk_expander *expander, const void *data, size_t len) {
    if (len == 0) return;
    if (expander->kind == ZK_EXPAND_SHA256) {
        zk_sha256_absorb(&expander->sha256, data, len);
    } else {
        zk_stream_absorb(&expander->shake, data, len);
    }
}

/* SHA-256 gives its 32 bytes, whatever the length. */
static void squeeze(zk_expander *expander, uint8_t *out, size_t len) {
    if (expander->kind == ZK_EXPAND_SHA256) {
        zk_sha256_finish(&expander->sha256, out);
        return;
    }
    zk_stream_finish(&expander->shake);
    zk_stream_read(&expander->shake, out, len);
    zk_wipe(&expander->shake, sizeof expander->shake);
}

static void squeeze_under_tag(zk_expander *expander, zk_bytes tag, uint8_t *out, size_t len) {
    zk_expand_absorb(expander, tag.data, tag.len);
    zk_expand_absorb(expander, &(uint8_t){(uint8_t)tag.len}, 1);
    squeeze(expander, out, len);
}

static zk_bytes shorten_tag(uint8_t space[SHA256_BYTES], zk_expand_kind kind, zk_bytes tag) {
    static const char PREFIX[] = "H2C-OVERSIZE-DST-";
    if (tag.len <= MOST_TAG_BYTES) return tag;
    zk_expander hash;
    start_bare(&hash, kind);
    zk_expand_absorb(&hash, PREFIX, sizeof PREFIX - 1);
    zk_expand_absorb(&hash, tag.data, tag.len);
    squeeze(&hash, space, SHA256_BYTES);
    return zk_view(space, SHA256_BYTES);
}

void zk_expand_finish(zk_expander *expander, zk_bytes tag, uint8_t *out, size_t len) {
    ZK_ASSERT(len <= ZK_EXPAND_MOST_BYTES);
    uint8_t space[SHA256_BYTES];
    tag = shorten_tag(space, expander->kind, tag);
    zk_expand_absorb(expander, (uint8_t[]){(uint8_t)(len >> 8), (uint8_t)len}, 2);
    if (expander->kind == ZK_EXPAND_SHAKE256) {
        squeeze_under_tag(expander, tag, out, len);
        return;
    }

    uint8_t first[SHA256_BYTES];
    uint8_t block[SHA256_BYTES + 1] = {0}; /* the block before, and then the number of the next */
    zk_expand_absorb(expander, block, 1);
    squeeze_under_tag(expander, tag, first, sizeof first);
    for (size_t at = 0; at < len; at += SHA256_BYTES) {
        zk_xor(block, first, sizeof first);
        block[SHA256_BYTES]++;
        start_bare(expander, ZK_EXPAND_SHA256);
        zk_expand_absorb(expander, block, sizeof block);
        squeeze_under_tag(expander, tag, block, SHA256_BYTES);
        memcpy(out + at, block, zk_min(len - at, SHA256_BYTES));
    }
    zk_wipe(first, sizeof first);
    zk_wipe(block, sizeof block);
}

void zk_expand(uint8_t *out, size_t len, zk_expand_kind kind, zk_bytes tag, zk_bytes message) {
    zk_expander expander;
    zk_expand_start(&expander, kind);
    zk_expand_absorb(&expander, message.data, message.len);
    zk_expand_finish(&expander, tag, out, len);
}
