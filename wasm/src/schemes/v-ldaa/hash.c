#include "schemes/v-ldaa/hash.h"

enum { STREAM_BLOCK_BYTES = 4096 };

void vl_hash_length(zk_stream *hash, size_t len) {
    uint32_t little_endian = (uint32_t)len;
    zk_stream_absorb(hash, &little_endian, sizeof little_endian);
}

void vl_hash_add(zk_stream *hash, const zk_bytes *pieces, size_t count) {
    size_t len = 0;
    for (size_t i = 0; i < count; i++) len += pieces[i].len;
    vl_hash_length(hash, len);
    for (size_t i = 0; i < count; i++) zk_stream_absorb(hash, pieces[i].data, pieces[i].len);
}

void vl_hash_start(zk_stream *hash, const char *label) {
    zk_stream_start(hash, ZK_SHAKE256);
    vl_hash_add(hash, VL_PIECES(zk_text("V-LDAA/"), zk_text(label)));
}

void vl_hash_finish(zk_stream *hash, uint8_t out[VL_DIGEST_BYTES]) {
    zk_stream_finish(hash);
    zk_stream_read(hash, out, VL_DIGEST_BYTES);
    zk_wipe(hash, sizeof *hash);
}

void vl_hash(uint8_t out[VL_DIGEST_BYTES], const char *label, const zk_bytes *arguments, size_t count) {
    zk_stream hash;
    vl_hash_start(&hash, label);
    for (size_t i = 0; i < count; i++) vl_hash_add(&hash, &arguments[i], 1);
    vl_hash_finish(&hash, out);
}

void vl_stream_start(vl_stream *stream, const char *label, const zk_bytes *arguments, size_t count) {
    *stream = (vl_stream){0};
    vl_hash(stream->seed, label, arguments, count);
}

ZK_NOINLINE static void squeeze_more(vl_stream *stream) {
    if (stream->unsqueezed == 0) {
        vl_hash_start(&stream->block, "block");
        vl_hash_add(&stream->block, VL_PIECES(vl_digest_view(stream->seed)));
        vl_hash_add(&stream->block, VL_PIECES(zk_view(&stream->counter, sizeof stream->counter)));
        zk_stream_finish(&stream->block);
        stream->counter++;
        stream->unsqueezed = STREAM_BLOCK_BYTES;
    }
    zk_stream_refill_pair(&stream->block, NULL);
    stream->ready = zk_view(stream->block.ready.data, zk_min(stream->block.ready.len, stream->unsqueezed));
    stream->unsqueezed -= stream->ready.len;
}

uint8_t vl_stream_byte(vl_stream *stream) {
    if (stream->ready.len == 0) squeeze_more(stream);
    stream->ready.len--;
    return *stream->ready.data++;
}

uint64_t vl_stream_bits(vl_stream *stream, unsigned bits) {
    uint64_t value = 0;
    if (stream->ready.len >= 8) {
        value = zk_load_le64(stream->ready.data);
        zk_skip(&stream->ready, (bits + 7) / 8);
    } else {
        for (unsigned at = 0; at < bits; at += 8) value |= (uint64_t)vl_stream_byte(stream) << at;
    }
    return bits < 64 ? value & (((uint64_t)1 << bits) - 1) : value;
}

void vl_stream_element(vl_stream *stream, const wide_ring *ring, int64_t *out) {
    unsigned low_bits = ring->q_bits < 64 ? ring->q_bits : 64;
    for (size_t i = 0; i < ring->d;) {
        uint128 value = vl_stream_bits(stream, low_bits);
        if (ring->q_bits > 64) value |= (uint128)vl_stream_bits(stream, ring->q_bits - 64) << 64;
        if (value < ring->q) ring_set(ring, out, i++, value);
    }
}

void vl_stream_small(vl_stream *stream, int64_t *out, size_t words, unsigned most) {
    int64_t span = 2 * (int64_t)most;
    int64_t mask = ((int64_t)1 << bit_length((uint64_t)span)) - 1;
    for (size_t i = 0; i < words;) {
        int64_t value = vl_stream_byte(stream) & mask;
        out[i] = value - most;
        i += value <= span;
    }
}
