/* Unbiased sampling from a stream, by rejection. Whether a word is refused says nothing of the words that are kept, so
 * that may show in the time. */
#pragma once

#include "base/secret.h"
#include "hash/stream.h"

/* The largest bound that is served from two bytes; larger ones take four. */
enum { ZK_SHORT_BOUND = 4096 };

/* word % bound, for a bound below 2^31. Only the bound is divided, and the quotient is right or one too small. */
ZK_INLINE uint32_t zk_remainder(uint32_t word, uint32_t bound) {
    uint32_t rest = word - (uint32_t)((uint64_t)word * (UINT32_MAX / bound) >> 32) * bound;
    return rest - (bound & ~zk_mask_if_less(rest, bound));
}

/* A word is kept only if the whole run of `bound` words that it lies in exists. */
ZK_INLINE uint32_t zk_largest_kept_word(uint32_t bound) {
    uint32_t largest = bound <= ZK_SHORT_BOUND ? UINT16_MAX : UINT32_MAX;
    return largest - (largest - (bound - 1)) % bound;
}

/* A uniform number in [0, bound), for a bound below 2^31. It reads a word even when bound is 1. */
uint32_t zk_sample_below(zk_stream *stream, uint32_t bound);

/* The same for a public stream, and for any bound. */
uint32_t zk_sample_below_vartime(zk_stream *stream, uint32_t bound);

/* Leaves `count` distinct numbers below n at the start of `order`, which has room for n. */
void zk_sample_distinct_vartime(zk_stream *stream, uint16_t *order, uint16_t n, uint16_t count);
