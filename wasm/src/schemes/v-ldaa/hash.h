/* H(label; x1, x2, ...) is SHAKE256 of "V-LDAA/label" and the arguments, each after its length. Everything that two
 * roles must draw alike comes from a stream that such a hash seeds. */
#pragma once

#include "hash/stream.h"
#include "lattice/wide_ring.h"

enum { VL_DIGEST_BYTES = 32, VL_LENGTH_BYTES = 4 };

/* Some byte strings as two arguments: where they are, and how many. */
#define VL_PIECES(...) (const zk_bytes[]){__VA_ARGS__}, sizeof((const zk_bytes[]){__VA_ARGS__}) / sizeof(zk_bytes)

ZK_INLINE zk_bytes vl_digest_view(const uint8_t digest[VL_DIGEST_BYTES]) {
    return zk_view(digest, VL_DIGEST_BYTES);
}

/* A hash may be copied until it is finished, to reuse what it has absorbed. */
void vl_hash_start(zk_stream *hash, const char *label);

/* Announces an argument, which the caller then absorbs. */
void vl_hash_length(zk_stream *hash, size_t len);

/* Adds one argument, which is these pieces joined. */
void vl_hash_add(zk_stream *hash, const zk_bytes *pieces, size_t count);

void vl_hash_finish(zk_stream *hash, uint8_t out[VL_DIGEST_BYTES]);

/* The whole hash, with each piece as an argument. */
void vl_hash(uint8_t out[VL_DIGEST_BYTES], const char *label, const zk_bytes *arguments, size_t count);

/* Blocks H("block"; seed, counter) of 4096 bytes, each squeezed only as far as it is read. */
typedef struct {
    uint8_t seed[VL_DIGEST_BYTES];
    uint32_t counter;
    zk_stream block;
    size_t unsqueezed;
    zk_bytes ready;
} vl_stream;

void vl_stream_start(vl_stream *stream, const char *label, const zk_bytes *arguments, size_t count);
uint8_t vl_stream_byte(vl_stream *stream);

/* The low `bits` of as few little-endian bytes as hold them, up to 64. */
uint64_t vl_stream_bits(vl_stream *stream, unsigned bits);

void vl_stream_element(vl_stream *stream, const wide_ring *ring, int64_t *out);

/* `words` integers from -most to most. */
void vl_stream_small(vl_stream *stream, int64_t *out, size_t words, unsigned most);
