/* Discrete Gaussians by a table of tail probabilities. A narrow one has no guide: its whole table is scanned, in
 * constant time. With a guide, the time depends on the values drawn.
 *
 * The build writes the tables: a module that asks for gaussian_4_51.h gets GAUSSIAN_4_51, for sigma = 4.51. */
#pragma once

#include "hash/stream.h"

enum { GAUSSIAN_GUIDE_BITS = 10 };

typedef struct {
    const ZK_FLASH uint64_t *tails; /* entry k is floor(2^63 Pr[|x| > k]), down to the first zero */
    const ZK_FLASH uint16_t *guide; /* by the top bits of 63: the least magnitude that they can give */
    uint16_t largest;               /* the largest magnitude */
} gaussian_table;

/* Each value takes 8 bytes. Its magnitude counts the tails above their low 63 bits, and the last bit is its sign. */
void gaussian_draw(int16_t *out, size_t count, const gaussian_table *table, zk_stream *stream);
