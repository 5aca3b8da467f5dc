/* The heap of the role under test. The core is compiled with `calloc` and `free` renamed to the first two
 * functions, so that a role can be put back into a state that took seconds to reach. */
#pragma once

#include "base/platform.h"

void *fuzz_calloc(size_t count, size_t size);
void fuzz_free(void *data);

typedef struct heap_image heap_image;

/* A copy of every live block. Those blocks keep their addresses for good, since roles point into them. */
heap_image *heap_capture(void);

/* Makes the heap what it was. NULL empties it. */
void heap_restore(const heap_image *image);

/* Lets the allocation with this number fail, counting from 1. With 0, only the memory limit applies. */
void heap_fail_at(unsigned allocation);

bool heap_is_empty(void);

/* Ends the program as a finding, unless `holds`. */
void demand(bool holds, const char *rule);
