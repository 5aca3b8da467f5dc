/* CROSS's one primitive: SHAKE128 of some data and a tag. Nearly all calls are independent of their neighbours, so a
 * queue runs them two at a time. */
#pragma once

#include "hash/stream.h"
#include "schemes/cross/sets.h"

/* A digest's tag is this much higher than that of a stream. */
enum { CROSS_DIGEST_TAG = 32768 };

/* All zeros is an empty queue. */
typedef struct {
    zk_stream stream[2];
    uint8_t *out[2];
    size_t len;
    size_t waiting;
} cross_queue;

/* Reads the parts at once, and writes `len` bytes by the next flush. Calls between flushes have the same `len`. */
void cross_enqueue(cross_queue *queue, uint8_t *out, size_t len, size_t tag, const zk_bytes *parts, size_t count);

/* Also wipes the queue. */
void cross_flush(cross_queue *queue);

#define CROSS_PARTS(...) (zk_bytes[]){__VA_ARGS__}, ZK_COUNT(((zk_bytes[]){__VA_ARGS__}))

/* One call by itself. */
void cross_expand(uint8_t *out, size_t len, size_t tag, const zk_bytes *parts, size_t count);

ZK_INLINE void cross_hash(uint8_t out[CROSS_DIGEST_BYTES], const zk_bytes *parts, size_t count) {
    cross_expand(out, CROSS_DIGEST_BYTES, CROSS_DIGEST_TAG, parts, count);
}

/* Absorbs the tag, and ends the input. */
void cross_finish(zk_stream *stream, size_t tag);
