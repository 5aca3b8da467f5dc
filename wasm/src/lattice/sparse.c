#include "lattice/sparse.h"

#include "base/tally.h"
#include "base/vector.h"
#include "hash/sample.h"

void sparse_draw(uint16_t *exponents, uint16_t n, uint16_t weight, zk_stream *stream) {
    zk_sample_distinct_vartime(stream, exponents, n, weight);
}

void sparse_draw_signed(uint16_t *exponents, uint16_t n, uint16_t weight, zk_stream *stream) {
    sparse_draw(exponents, n, weight, stream);
    uint8_t signs = 0;
    for (size_t k = 0; k < weight; k++, signs >>= 1) {
        if (k % 8 == 0) zk_stream_read(stream, &signs, 1);
        exponents[k] = (uint16_t)(exponents[k] + (signs & 1) * n);
    }
}

void sparse_expand(int16_t *out, size_t n, const uint16_t *exponents, size_t weight) {
    memset(out, 0, n * sizeof *out);
    for (size_t k = 0; k < weight; k++) out[exponents[k] & (n - 1)] = exponents[k] < n ? 1 : -1;
}

/* A variant is the weight times 2^13, plus the degree. */
ZK_OPERATION(sparse_products, "Sparse product") {
    size_t n = variant % (1 << 13);
    size_t weight = variant >> 13;
    int8_t a[SPARSE_MAX_DEGREE] = {0};
    int8_t product[SPARSE_MAX_DEGREE];
    uint16_t exponents[INT8_MAX] = {0};
    while (times-- > 0) {
        zk_fill_arbitrary(exponents, weight * sizeof *exponents, times);
        for (size_t k = 0; k < weight; k++) exponents[k] &= (uint16_t)(2 * n - 1);
        sparse_multiply(product, a, n, exponents, weight);
        ZK_KEEP(product);
    }
}

#if ZK_SIMD

/* In a, -a, a laid end to end, every x^e * a is a window. Four vectors are summed at a time. */
void sparse_multiply(int8_t *out, const int8_t *a, size_t n, const uint16_t *exponents, size_t weight) {
    ZK_TALLY_VARIANT(sparse_products, weight << 13 | n);
    int8_t cycle[3 * SPARSE_MAX_DEGREE];
    for (size_t i = 0; i < n; i += 16) {
        zk_u8x16 run = *(const zk_u8x16 *)(a + i);
        *(zk_u8x16 *)(cycle + i) = run;
        *(zk_u8x16 *)(cycle + n + i) = -run;
        *(zk_u8x16 *)(cycle + 2 * n + i) = run;
    }
    for (size_t i = 0; i < n; i += 64) {
        zk_u8x16 sums[4] = {{0}};
        for (size_t k = 0; k < weight; k++) {
            const zk_u8x16 *window = (const zk_u8x16 *)(cycle + 2 * n + i - exponents[k]);
            ZK_UNROLL
            for (size_t part = 0; part < 4; part++) sums[part] += window[part];
        }
        memcpy(out + i, sums, sizeof sums);
    }
    zk_wipe(cycle, 3 * n);
}

#else

static void add_or_subtract_run(int8_t *out, const int8_t *a, size_t count, bool subtract) {
    if (subtract) {
        for (size_t i = 0; i < count; i++) out[i] = (int8_t)(out[i] - a[i]);
    } else {
        for (size_t i = 0; i < count; i++) out[i] = (int8_t)(out[i] + a[i]);
    }
}

void sparse_multiply(int8_t *out, const int8_t *a, size_t n, const uint16_t *exponents, size_t weight) {
    ZK_TALLY_VARIANT(sparse_products, weight << 13 | n);
    memset(out, 0, n);
    for (size_t k = 0; k < weight; k++) {
        bool negative = exponents[k] >= n;
        size_t shift = exponents[k] & (n - 1);
        add_or_subtract_run(out + shift, a, n - shift, negative);
        add_or_subtract_run(out, a + n - shift, shift, !negative);
    }
}

#endif
