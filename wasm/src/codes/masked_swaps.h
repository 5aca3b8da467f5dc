/* Fisher-Yates swaps on packed elements, in constant time. Step i swaps the elements i and partners[i], which is no
 * lower than i and is below `len`. Every step scans all the words from its own on. */
#pragma once

#include "base/platform.h"

enum { MASKED_SWAPS_MAX_BYTES = 1024 };

typedef struct {
    const uint16_t *partners;
    size_t steps;
    bool backwards;
} swap_list;

/* `packed` has room for `len` elements in whole 64-bit words. */
void masked_swaps_on_bits(uint8_t *packed, size_t len, swap_list swaps);
void masked_swaps_on_bytes(uint8_t *packed, size_t len, swap_list swaps);
