/* The generator of Fischer and Stern (1996) with (n, r, w) = (1024, 512, 100). A step reads its state as
 * the rank of a word of weight w, and takes that word's syndrome: 58 bytes of new state and 6 of output.
 * Not constant time. */
#pragma once

#include "hash/stream.h"

enum { FISCHER_STERN_LENGTH = 1024, FISCHER_STERN_WEIGHT = 100, FISCHER_STERN_STATE_BYTES = 58 };

/* A table of binomials, 4 MB, makes a step ten times as fast as deriving each from the one before. */
typedef struct {
    uint64_t columns[FISCHER_STERN_LENGTH][8];
    uint8_t width[FISCHER_STERN_WEIGHT + 1];       /* words in C(j, t), for each t */
    uint64_t *binomials[FISCHER_STERN_WEIGHT + 1]; /* for each t, C(0, t) to C(n - 1, t), lowest word first */
    size_t binomial_bytes;
} fischer_stern_tables;

/* `matrix` has the 1024 columns, of 64 bytes each. False if there is no memory for the tables. */
ZK_MUST_USE bool fischer_stern_build_tables(fischer_stern_tables *tables, const uint8_t *matrix);
void fischer_stern_release(fischer_stern_tables *tables);

/* Makes `stream` ready to be read. */
void fischer_stern_start(zk_stream *stream, const fischer_stern_tables *tables,
                         const uint8_t seed[FISCHER_STERN_STATE_BYTES]);
