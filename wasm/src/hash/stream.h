/* SHAKE and SHA3 (FIPS 202) as streams: start, absorb, finish, then read without end.
 *
 * A stream points into itself once it is read, so it must not be moved. The `_pair` functions advance
 * two streams with the two-way permutation; their second stream may be NULL. */
#pragma once

#include "base/bytes.h"
#include "hash/keccak.h"

enum { ZK_SEED_BYTES = 32, SHAKE256_BLOCK_BYTES = 136 };

typedef enum { ZK_SHAKE128, ZK_SHAKE256, ZK_SHA3_256, ZK_SHA3_512 } zk_sponge_kind;

typedef struct zk_stream {
    uint64_t state[KECCAK_LANES];
    uint8_t rate;     /* bytes in a block */
    uint8_t suffix;   /* the domain bits and the first bit of the padding */
    uint8_t absorbed; /* bytes of the current block */
    bool is_blank;    /* the first block is not full yet, so the rest of it is zeros */
    zk_bytes ready;   /* output that has not been read */

    /* Another generator may stand in for the sponge. It keeps its own state in `state`. */
    void (*refill)(struct zk_stream *stream);
    const void *refill_context;
} zk_stream;

void zk_stream_start(zk_stream *stream, zk_sponge_kind kind);
void zk_stream_absorb(zk_stream *stream, const void *data, size_t len);
void zk_stream_absorb_pair(zk_stream *first, zk_bytes first_data, zk_stream *second, zk_bytes second_data);
void zk_stream_finish(zk_stream *stream);

/* Absorbs, and with each permutation that this takes draws a block of `source` ahead of its reader. `ahead` holds
 * those blocks until they are read: it needs room for what `source` has ready, and a block for each that is filled. */
void zk_stream_absorb_drawing_ahead(zk_stream *stream, zk_bytes data, zk_stream *source, uint8_t *ahead);

/* Replaces `ready` with the next block of output. */
void zk_stream_refill_pair(zk_stream *first, zk_stream *second);

void zk_stream_read(zk_stream *stream, void *out, size_t len);

/* Both streams must be at the same place in blocks of the same size. */
void zk_stream_read_pair(zk_stream *first, void *first_out, zk_stream *second, void *second_out, size_t len);

/* A role's generator: `preloaded`, which must outlive it, and then SHAKE256(0xFE || seed). */
void zk_rng_start(zk_stream *rng, const uint8_t seed[ZK_SEED_BYTES], zk_bytes preloaded);

/* Mixes fresh bytes into a sponge that is being read, and drops the output that it had ready. */
void zk_rng_stir(zk_stream *rng, const uint8_t fresh[ZK_SEED_BYTES]);
