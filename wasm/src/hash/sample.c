#include "hash/sample.h"

ZK_INLINE uint32_t read_word_for(zk_stream *stream, uint32_t bound) {
    ZK_ASSERT(bound > 0);
    bool is_short = bound <= ZK_SHORT_BOUND;
    uint8_t bytes[4];
    zk_stream_read(stream, bytes, is_short ? 2 : 4);
    return is_short ? zk_load_le16(bytes) : zk_load_le32(bytes);
}

uint32_t zk_sample_below(zk_stream *stream, uint32_t bound) {
    uint32_t largest_kept = zk_largest_kept_word(bound);
    for (;;) {
        uint32_t word = read_word_for(stream, bound);
        if (zk_declassified(word <= largest_kept)) return zk_remainder(word, bound); /* a refused word is not used */
    }
}

uint32_t zk_sample_below_vartime(zk_stream *stream, uint32_t bound) {
    uint32_t largest_word = bound <= ZK_SHORT_BOUND ? UINT16_MAX : UINT32_MAX;
    for (;;) {
        uint32_t word = read_word_for(stream, bound);
        uint32_t value = word % bound;
        if (word - value <= largest_word - (bound - 1)) return value;
    }
}

void zk_sample_distinct_vartime(zk_stream *stream, uint16_t *order, uint16_t n, uint16_t count) {
    ZK_VECTOR_LOOP(8)
    for (size_t i = 0; i < n; i++) order[i] = (uint16_t)i;
    for (uint16_t i = 0; i < count; i++) {
        uint16_t j = (uint16_t)(i + zk_sample_below_vartime(stream, (uint32_t)(n - i)));
        uint16_t chosen = order[j];
        order[j] = order[i];
        order[i] = chosen;
    }
}
