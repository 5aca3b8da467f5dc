#include "lattice/gaussian.h"

#include "base/tally.h"
#include "base/vector.h"

/* Both numbers are below 2^63, so the top bit of their difference compares them. A table ends with a zero. */
ZK_INLINE unsigned count_tails_above(gaussian_table table, uint64_t uniform) {
    zk_words counts = {0};
    for (size_t k = 0; k < table.largest; k += ZK_VECTOR_WORDS) {
        counts += (uniform - *(const ZK_FLASH zk_words *)&table.tails[k]) >> 63;
    }
#if ZK_SIMD
    return (unsigned)(counts[0] + counts[1]);
#else
    return (unsigned)counts;
#endif
}

ZK_INLINE unsigned search_from_guide(gaussian_table table, uint64_t uniform, uint16_t top) {
    unsigned magnitude = table.guide[(top & INT16_MAX) >> (15 - GAUSSIAN_GUIDE_BITS)];
    magnitude += table.tails[magnitude] > uniform; /* one step without a branch settles nearly every draw */
    while (table.tails[magnitude] > uniform) magnitude++;
    return magnitude;
}

ZK_INLINE int16_t gaussian_from_bytes(gaussian_table table, const uint8_t bytes[8]) {
    uint64_t uniform = zk_load_le64(bytes) & INT64_MAX;
    uint16_t top = zk_load_le16(bytes + 6);
    unsigned magnitude =
        table.guide == NULL ? count_tails_above(table, uniform) : search_from_guide(table, uniform, top);
    unsigned negative = top >> 15;
    return (int16_t)((magnitude ^ (0U - negative)) + negative);
}

enum { GAUSSIAN_COUNTED_RUN = 256 };

/* A variant is the address of a table, which is a constant of the module. */
ZK_OPERATION(gaussian_runs, "256 Gaussian samples") {
    int16_t drawn[GAUSSIAN_COUNTED_RUN];
    zk_stream stream;
    zk_stream_start(&stream, ZK_SHAKE256);
    zk_stream_finish(&stream);
    while (times-- > 0) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        gaussian_draw(drawn, GAUSSIAN_COUNTED_RUN, (const gaussian_table *)variant, &stream);
        ZK_KEEP(drawn);
    }
}

void gaussian_draw(int16_t *out, size_t count, const gaussian_table *table, zk_stream *stream) {
    for (size_t run = 0; run < count / GAUSSIAN_COUNTED_RUN; run++) ZK_TALLY_VARIANT(gaussian_runs, table);
    const int16_t *end = out + count;
    uint8_t bytes[8];
    while (out < end) {
        /* This read fetches a new block if it must. The rest of the block is used where it lies. */
        zk_stream_read(stream, bytes, sizeof bytes);
        *out++ = gaussian_from_bytes(*table, bytes);
        zk_bytes ready = stream->ready;
        for (; out < end && ready.len >= 8; zk_skip(&ready, 8)) *out++ = gaussian_from_bytes(*table, ready.data);
        stream->ready = ready;
    }
    zk_wipe(bytes, sizeof bytes);
}
