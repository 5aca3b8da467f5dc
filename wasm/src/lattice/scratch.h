/* Working memory for polynomials too large for the stack: one block, taken and given back in stack order. */
#pragma once

#include "base/memory.h"

typedef struct {
    uint8_t *block;
    size_t size;
    size_t used;
} scratch_space;

typedef struct {
    scratch_space *space;
    size_t used;
} scratch_frame;

ZK_MUST_USE bool scratch_open(scratch_space *space, size_t size);
void scratch_close(scratch_space *space);

/* Zeroed memory. Sizes follow from parameters alone, never from input, so running out is a bug and traps. */
void *scratch_take(scratch_space *space, size_t size);

void scratch_leave(const scratch_frame *frame);

/* Whatever is taken after this is wiped and given back when the enclosing block ends, by any exit. */
#define SCRATCH_FRAME(space) SCRATCH_FRAME_AT(space, __LINE__)
#define SCRATCH_FRAME_AT(space, line) SCRATCH_FRAME_NAMED(space, line)
#define SCRATCH_FRAME_NAMED(space, line) \
    const scratch_frame frame_##line __attribute__((cleanup(scratch_leave), unused)) = {(space), (space)->used}
