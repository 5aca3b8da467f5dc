/* What the C tests share. Each is a program that ends with status 0 if every CHECK held. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "hash/stream.h"

#define CHECK(condition) \
    do { \
        if (!(condition)) { \
            (void)fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition); \
            abort(); \
        } \
    } while (0)

/* The same label gives the same bytes. */
static inline void start_test_stream(zk_stream *stream, size_t label) {
    zk_stream_start(stream, ZK_SHAKE256);
    zk_stream_absorb(stream, &label, sizeof label);
    zk_stream_finish(stream);
}
