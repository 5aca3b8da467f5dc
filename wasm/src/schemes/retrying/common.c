#include "schemes/retrying/common.h"

#include "lattice/sparse.h"

enum { MOST_SHOWN = 1024 };

void xof_start(zk_stream *stream, xof_tag tag, const char *label) {
    uint8_t first = (uint8_t)tag;
    zk_stream_start(stream, ZK_SHAKE256);
    zk_stream_absorb(stream, &first, sizeof first);
    zk_stream_absorb(stream, label, strlen(label));
}

void xof_expand(zk_stream *stream, xof_tag tag, const char *label, const uint8_t *seed) {
    xof_start(stream, tag, label);
    if (seed != NULL) zk_stream_absorb(stream, seed, LATTICE_SEED_BYTES);
    zk_stream_finish(stream);
}

void show_tiny(const zk_call *call, const char *name, const int8_t *values, size_t count) {
    if (!zk_inspected(call)) return;
    int16_t widened[MOST_SHOWN];
    for (size_t i = 0; i < count; i++) widened[i] = (int16_t)values[i];
    zk_show(name, ZK_AS_I16, widened, count);
}

void show_sparse(const zk_call *call, const char *name, size_t n, const uint16_t *exponents, size_t weight) {
    if (!zk_inspected(call)) return;
    int16_t coefficients[MOST_SHOWN];
    sparse_expand(coefficients, n, exponents, weight);
    zk_show(name, ZK_AS_I16, coefficients, n);
}
