#include "heap.h"

#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>

/* The build sets this to the module's limit in WebAssembly. */
#ifndef FUZZ_MEMORY_MIB
#define FUZZ_MEMORY_MIB 16
#endif

enum { MOST_BLOCKS = 1024 };

typedef struct {
    void *data;
    size_t size;
    bool captured;
    const struct piece *pieces; /* only a block in an image has pieces */
} block;

/* A run of a block's bytes. A role may poison the others, as scratch.c does, and those are zeros. */
typedef struct piece {
    const struct piece *next;
    size_t start;
    size_t len;
    uint8_t content[];
} piece;

struct heap_image {
    size_t count;
    block blocks[];
};

static block live[MOST_BLOCKS];
static size_t live_count;
static size_t live_bytes;
static unsigned until_failure;

void demand(bool holds, const char *rule) {
    if (holds) return;
    (void)fprintf(stderr, "SUMMARY: broken rule: %s\n", rule);
    abort();
}

void *fuzz_calloc(size_t count, size_t size) {
    size_t bytes = count * size;
    bool fails = until_failure == 1;
    if (until_failure > 0) until_failure--;
    if (fails) return NULL;
    if (bytes > ((size_t)FUZZ_MEMORY_MIB << 20) - live_bytes) return NULL;
    void *data = calloc(count, size);
    demand(data != NULL && live_count < MOST_BLOCKS, "a role holds few blocks");
    live[live_count++] = (block){.data = data, .size = bytes};
    live_bytes += bytes;
    return data;
}

/* A captured block is only poisoned, which lets ASan see a use after this all the same. */
static void release(size_t index) {
    block gone = live[index];
    live[index] = live[--live_count];
    live_bytes -= gone.size;
    if (gone.captured) {
        ASAN_POISON_MEMORY_REGION(gone.data, gone.size);
    } else {
        free(gone.data);
    }
}

/* Without the sanitizers this is vectorised, and it runs over megabytes for each input. */
__attribute__((no_sanitize("address", "undefined"))) static bool is_wiped(const uint8_t *data, size_t size) {
    uint8_t any = 0;
    for (size_t i = 0; i < size; i++) any |= data[i];
    return any == 0;
}

void fuzz_free(void *data) {
    size_t index = 0;
    while (index < live_count && live[index].data != data) index++;
    demand(index < live_count, "only a live block is freed");
    demand(is_wiped(data, live[index].size), "a block is wiped before it is freed");
    release(index);
}

static bool is_poisoned(const uint8_t *byte) {
#if __has_feature(address_sanitizer)
    return __asan_address_is_poisoned(byte);
#else
    return byte == NULL;
#endif
}

static const piece *copy_pieces(const uint8_t *data, size_t size) {
    const piece *pieces = NULL;
    for (size_t start = 0, end = 0; start < size; start = end) {
        bool poisoned = is_poisoned(data + start);
        while (end < size && is_poisoned(data + end) == poisoned) end++;
        if (poisoned) continue;
        piece *copy = malloc(sizeof *copy + end - start);
        demand(copy != NULL, "the harness has memory");
        *copy = (piece){pieces, start, end - start};
        memcpy(copy->content, data + start, copy->len);
        pieces = copy;
    }
    return pieces;
}

static void put_back(block kept) {
    uint8_t *data = kept.data;
    ASAN_UNPOISON_MEMORY_REGION(data, kept.size);
    memset(data, 0, kept.size);
    ASAN_POISON_MEMORY_REGION(data, kept.size);
    for (const piece *copy = kept.pieces; copy != NULL; copy = copy->next) {
        ASAN_UNPOISON_MEMORY_REGION(data + copy->start, copy->len);
        memcpy(data + copy->start, copy->content, copy->len);
    }
    live[live_count++] = kept;
    live_bytes += kept.size;
}

heap_image *heap_capture(void) {
    heap_image *image = malloc(sizeof *image + live_count * sizeof(block));
    demand(image != NULL, "the harness has memory");
    image->count = live_count;
    for (size_t i = 0; i < live_count; i++) {
        live[i].captured = true;
        image->blocks[i] = live[i];
        image->blocks[i].pieces = copy_pieces(live[i].data, live[i].size);
    }
    return image;
}

void heap_restore(const heap_image *image) {
    while (live_count > 0) release(live_count - 1);
    for (size_t i = 0; image != NULL && i < image->count; i++) put_back(image->blocks[i]);
}

void heap_fail_at(unsigned allocation) {
    until_failure = allocation;
}

bool heap_is_empty(void) {
    return live_count == 0;
}
