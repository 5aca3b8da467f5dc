/* The row of products in row.S, on which the integers' kernel and the field's inversion are built. */
#pragma once

#include "base/platform.h"

/* Adds a * factor to `sum`, over `words` words, and returns the next word. */
uint32_t add_row(uint32_t *sum, const uint32_t *a, uint32_t factor, size_t words);
