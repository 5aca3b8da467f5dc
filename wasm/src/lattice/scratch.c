#include "lattice/scratch.h"

#include "base/bytes.h"

/* The sanitizer sees one block, so it is told which parts are in use. */
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

/* A cache line. The gap after each piece also keeps equal-sized polynomials out of each other's cache sets. */
enum { SCRATCH_ALIGNMENT = 64 };

bool scratch_open(scratch_space *space, size_t size) {
    space->block = zk_alloc(size);
    if (space->block == NULL) return false;
    space->size = size;
    space->used = -(uintptr_t)space->block % SCRATCH_ALIGNMENT;
    ASAN_POISON_MEMORY_REGION(space->block, size);
    return true;
}

void scratch_close(scratch_space *space) {
    ASAN_UNPOISON_MEMORY_REGION(space->block, space->size);
    zk_free(space->block, space->size);
    *space = (scratch_space){0};
}

void *scratch_take(scratch_space *space, size_t size) {
    size_t padded = (size / SCRATCH_ALIGNMENT + 1) * SCRATCH_ALIGNMENT;
    if (padded > space->size - space->used) __builtin_trap();
    uint8_t *piece = space->block + space->used;
    space->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

void scratch_leave(const scratch_frame *frame) {
    uint8_t *start = frame->space->block + frame->used;
    size_t size = frame->space->used - frame->used;
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    zk_wipe(start, size);
    ASAN_POISON_MEMORY_REGION(start, size);
    frame->space->used = frame->used;
}
