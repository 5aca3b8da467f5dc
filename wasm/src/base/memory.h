/* The only source of memory whose size is not known at compile time. It wipes every block that it releases. */
#pragma once

#include "base/platform.h"

/* Zeroed memory, or NULL. */
ZK_MUST_USE void *zk_alloc(size_t size);

/* Wipes and releases a block. NULL is allowed. */
void zk_free(void *block, size_t size);

/* Bytes that grow at the end. All zeros is an empty buffer. */
typedef struct {
    uint8_t *data;
    size_t len;
    size_t capacity;
} zk_buffer;

/* Adds `len` bytes and returns them, or NULL with the buffer unchanged. */
ZK_MUST_USE void *zk_buffer_extend(zk_buffer *buffer, size_t len);

/* Removes `len` bytes at `start`, closing the gap. */
void zk_buffer_remove(zk_buffer *buffer, void *start, size_t len);

/* In a buffer of equal records, finds the first that starts with `key`. */
void *zk_buffer_find(const zk_buffer *buffer, size_t record_len, const void *key, size_t key_len);

void zk_buffer_free(zk_buffer *buffer);
