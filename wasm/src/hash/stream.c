#include "hash/stream.h"

enum { SHAKE_SUFFIX = 0x1F, SHA3_SUFFIX = 0x06, LAST_PADDING_BIT = 0x80, GENERATOR_TAG = 0xFE };

static uint8_t block_bytes(zk_sponge_kind kind) {
    if (kind == ZK_SHAKE128) return 168;
    return kind == ZK_SHA3_512 ? 72 : SHAKE256_BLOCK_BYTES;
}

void zk_stream_start(zk_stream *stream, zk_sponge_kind kind) {
    ZK_UNROLL
    for (unsigned i = 0; i < KECCAK_LANES; i++) stream->state[i] = 0;
    stream->rate = block_bytes(kind);
    stream->suffix = kind == ZK_SHAKE128 || kind == ZK_SHAKE256 ? SHAKE_SUFFIX : SHA3_SUFFIX;
    stream->absorbed = 0;
    stream->is_blank = true;
    stream->ready = zk_view(NULL, 0);
    stream->refill = NULL;
}

/* Moves bytes of `data` into the current block. True if that filled it, so that it must be permuted. */
ZK_INLINE bool fill_block(zk_stream *stream, zk_bytes *data) {
    if (data->len == 0) return false;
    size_t count = zk_min(data->len, (size_t)(stream->rate - stream->absorbed));
    uint8_t *space = (uint8_t *)stream->state + stream->absorbed;
    if (stream->is_blank) {
        zk_copy(space, data->data, count); /* reading back what was just stored in pieces would stall */
    } else {
        zk_xor(space, data->data, count);
    }
    zk_skip(data, count);
    stream->absorbed = (uint8_t)(stream->absorbed + count);
    if (stream->absorbed < stream->rate) return false;
    stream->absorbed = 0;
    stream->is_blank = false;
    return true;
}

void zk_stream_absorb(zk_stream *stream, const void *data, size_t len) {
    zk_bytes rest = zk_view(data, len);
    while (fill_block(stream, &rest)) zk_keccak_permute(stream->state);
}

void zk_stream_absorb_pair(zk_stream *first, zk_bytes first_data, zk_stream *second, zk_bytes second_data) {
    for (;;) {
        bool first_full = fill_block(first, &first_data);
        bool second_full = second != NULL && fill_block(second, &second_data);
        if (first_full && second_full) {
            zk_keccak_permute_pair(first->state, second->state);
        } else if (first_full || second_full) {
            zk_keccak_permute(first_full ? first->state : second->state);
        } else {
            return;
        }
    }
}

void zk_stream_absorb_drawing_ahead(zk_stream *stream, zk_bytes data, zk_stream *source, uint8_t *ahead) {
    ZK_ASSERT(source->refill == NULL);
    size_t len = source->ready.len;
    if (len > 0) memmove(ahead, source->ready.data, len);
    for (; fill_block(stream, &data); len += source->rate) {
        zk_keccak_permute_pair(stream->state, source->state);
        zk_copy(ahead + len, source->state, source->rate);
    }
    source->ready = zk_view(ahead, len);
}

/* The last permutation waits for the first read, where it can be paired. */
void zk_stream_finish(zk_stream *stream) {
    uint8_t *block = (uint8_t *)stream->state;
    block[stream->absorbed] ^= stream->suffix;
    block[stream->rate - 1] ^= LAST_PADDING_BIT;
}

void zk_stream_refill_pair(zk_stream *first, zk_stream *second) {
    if (first->refill != NULL) {
        first->refill(first);
        if (second != NULL) second->refill(second);
        return;
    }
    first->ready = zk_view(first->state, first->rate);
    if (second == NULL) {
        zk_keccak_permute(first->state);
        return;
    }
    second->ready = zk_view(second->state, second->rate);
    zk_keccak_permute_pair(first->state, second->state);
}

static void take_ready(zk_stream *stream, uint8_t *out, size_t len) {
    zk_copy(out, stream->ready.data, len);
    zk_skip(&stream->ready, len);
}

void zk_stream_read_pair(zk_stream *first, void *first_out, zk_stream *second, void *second_out, size_t len) {
    ZK_ASSERT(second == NULL || (first->rate == second->rate && first->ready.len == second->ready.len));
    for (size_t done = 0; done < len;) {
        if (first->ready.len == 0) zk_stream_refill_pair(first, second);
        size_t count = zk_min(len - done, first->ready.len);
        take_ready(first, (uint8_t *)first_out + done, count);
        if (second != NULL) take_ready(second, (uint8_t *)second_out + done, count);
        done += count;
    }
}

void zk_stream_read(zk_stream *stream, void *out, size_t len) {
    if (len > 0 && len <= stream->ready.len) {
        take_ready(stream, out, len);
    } else {
        zk_stream_read_pair(stream, out, NULL, NULL, len);
    }
}

void zk_rng_start(zk_stream *rng, const uint8_t seed[ZK_SEED_BYTES], zk_bytes preloaded) {
    uint8_t tag = GENERATOR_TAG;
    zk_stream_start(rng, ZK_SHAKE256);
    zk_stream_absorb(rng, &tag, 1);
    zk_stream_absorb(rng, seed, ZK_SEED_BYTES);
    zk_stream_finish(rng);
    rng->ready = preloaded;
}

/* The next read permutes, so this is how a duplex sponge takes input. */
void zk_rng_stir(zk_stream *rng, const uint8_t fresh[ZK_SEED_BYTES]) {
    ZK_ASSERT(rng->refill == NULL);
    zk_xor((uint8_t *)rng->state, fresh, ZK_SEED_BYTES);
    rng->ready = zk_view(NULL, 0);
}
