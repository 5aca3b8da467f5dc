#include "base/memory.h"

#include <stdlib.h>

#include "base/bytes.h"

enum { FIRST_BUFFER_CAPACITY = 256 };

#ifdef __wasm__

/* For the benchmark. Each role has an instance of its own, and no step reads these. */
static size_t allocated_bytes;
static size_t most_allocated_bytes;

static void note_allocation(size_t gained, size_t lost) {
    allocated_bytes += gained - lost;
    if (allocated_bytes > most_allocated_bytes) most_allocated_bytes = allocated_bytes;
}

size_t ZK_EXPORT(zk_heap_peak)(void) {
    return most_allocated_bytes;
}

#else
#define note_allocation(gained, lost) ((void)0)
#endif

void *zk_alloc(size_t size) {
    void *block = calloc(size > 0 ? size : 1, 1);
    note_allocation(block != NULL ? size : 0, 0);
    return block;
}

void zk_free(void *block, size_t size) {
    if (block == NULL) return;
    note_allocation(0, size);
    zk_wipe(block, size);
    free(block);
}

/* Not realloc, which would leave a copy of any secret behind. */
static bool grow_buffer(zk_buffer *buffer, size_t needed) {
    size_t capacity = needed + needed / 2 + FIRST_BUFFER_CAPACITY;
#ifdef ZK_CORTEX_M0
    /* A piece that more than doubles a buffer is seldom followed by much, and a chip has no RAM to spare. */
    if (needed > 2 * buffer->len) capacity = needed + FIRST_BUFFER_CAPACITY;
#endif
    uint8_t *data = zk_alloc(capacity);
    if (data == NULL) return false;
    if (buffer->data != NULL) memcpy(data, buffer->data, buffer->len);
    zk_free(buffer->data, buffer->capacity);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void *zk_buffer_extend(zk_buffer *buffer, size_t len) {
    if (len > SIZE_MAX / 2 - buffer->len) return NULL;
    size_t needed = buffer->len + len;
    if ((buffer->data == NULL || needed > buffer->capacity) && !grow_buffer(buffer, needed)) return NULL;
    buffer->len = needed;
    return buffer->data + needed - len;
}

void zk_buffer_remove(zk_buffer *buffer, void *start, size_t len) {
    uint8_t *rest = (uint8_t *)start + len;
    memmove(start, rest, (size_t)(buffer->data + buffer->len - rest));
    buffer->len -= len;
    zk_wipe(buffer->data + buffer->len, len);
}

void *zk_buffer_find(const zk_buffer *buffer, size_t record_len, const void *key, size_t key_len) {
    for (size_t at = 0; at < buffer->len; at += record_len) {
        if (memcmp(buffer->data + at, key, key_len) == 0) return buffer->data + at;
    }
    return NULL;
}

void zk_buffer_free(zk_buffer *buffer) {
    zk_free(buffer->data, buffer->capacity);
    *buffer = (zk_buffer){0};
}
