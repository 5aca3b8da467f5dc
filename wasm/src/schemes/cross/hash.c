#include "schemes/cross/hash.h"

void cross_finish(zk_stream *stream, size_t tag) {
    uint16_t suffix = (uint16_t)tag;
    zk_stream_absorb(stream, &suffix, sizeof suffix);
    zk_stream_finish(stream);
}

static void run_waiting(cross_queue *queue) {
    if (queue->waiting == 0) return;
    zk_stream *second = queue->waiting == 2 ? &queue->stream[1] : NULL;
    zk_stream_read_pair(&queue->stream[0], queue->out[0], second, queue->out[1], queue->len);
    queue->waiting = 0;
}

void cross_enqueue(cross_queue *queue, uint8_t *out, size_t len, size_t tag, const zk_bytes *parts, size_t count) {
    ZK_ASSERT(queue->waiting == 0 || len == queue->len);
    zk_stream *stream = &queue->stream[queue->waiting];
    zk_stream_start(stream, ZK_SHAKE128);
    for (size_t i = 0; i < count; i++) zk_stream_absorb(stream, parts[i].data, parts[i].len);
    cross_finish(stream, tag);
    queue->out[queue->waiting++] = out;
    queue->len = len;
    if (queue->waiting == 2) run_waiting(queue);
}

void cross_flush(cross_queue *queue) {
    run_waiting(queue);
    zk_wipe(queue, sizeof *queue);
}

void cross_expand(uint8_t *out, size_t len, size_t tag, const zk_bytes *parts, size_t count) {
    cross_queue queue = {0};
    cross_enqueue(&queue, out, len, tag, parts, count);
    cross_flush(&queue);
}
