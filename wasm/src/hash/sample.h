/* Unbiased sampling from a stream, by rejection. The time taken depends on the values drawn. */
#pragma once

#include "hash/stream.h"

/* The largest bound that is served from two bytes; larger ones take four. */
enum { ZK_SHORT_BOUND = 4096 };

/* A uniform number in [0, bound). It reads a word even when bound is 1. */
uint32_t zk_sample_below(zk_stream *stream, uint32_t bound);

/* Leaves `count` distinct numbers below n at the start of `order`, which has room for n. */
void zk_sample_distinct(zk_stream *stream, uint16_t *order, uint16_t n, uint16_t count);
