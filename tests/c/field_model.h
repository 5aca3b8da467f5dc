/* A curve's field in the compiler's big integers, with samples at the edges of the stated ranges. */
#pragma once

#include "pairing/fp.h"
#include "tests/c/check.h"

typedef _BitInt(64 * CURVE_WORDS + 256) big;

static big p;
static big q;
static big montgomery_r;
static zk_stream coins;

static big residue(big a, big modulus) {
    return (a % modulus + modulus) % modulus;
}

static big of_words(const uint32_t *words, size_t count) {
    big value = 0;
    memcpy(&value, words, count * sizeof *words);
    return value;
}

static big of_fp(const fp *a) {
    big value = 0;
    for (size_t i = FP_LIMBS; i-- > 0;) value = value * (FP_LIMB_MASK + 1) + a->limb[i];
    return value;
}

static fp to_fp(big value) {
    fp a;
    for (size_t i = 0; i < FP_LIMBS; i++, value >>= FP_LIMB_BITS) {
        a.limb[i] = (int32_t)(i + 1 < FP_LIMBS ? value & FP_LIMB_MASK : value);
    }
    return a;
}

static big random_below(big bound) {
    uint32_t words[2 * CURVE_WORDS];
    zk_stream_read(&coins, words, sizeof words);
    return of_words(words, ZK_COUNT(words)) % bound;
}

enum { SAMPLES = 14 };

/* The first few are extreme: the bounds, multiples of p, and limbs that are all ones. */
static big sample_of_size(size_t index, int size) {
    big bound = size * p - 1;
    big ones = ((big)1 << (32 * CURVE_WORDS - 8)) - 1;
    const big edges[] = {0, 1, -1, p - 1, -p + 1, bound, -bound, (bound - ones) | ones, -bound | ones, (size - 1) * p};
    return index < ZK_COUNT(edges) ? edges[index] : random_below(2 * bound) - bound;
}

static void check_reduced_to(const fp *result, big times_r) {
    big value = of_fp(result);
    CHECK(-2 * p <= value && value <= 2 * p);
    CHECK(residue(value * montgomery_r - times_r, p) == 0);
    for (size_t i = 0; i + 1 < FP_LIMBS; i++) CHECK(result->limb[i] >= 0 && result->limb[i] <= FP_LIMB_MASK);
}

static void start_field_model(void) {
    p = of_fp(&FP_P);
    q = of_words((const uint32_t[])CURVE_Q_WORDS, SCALAR_WORDS);
    montgomery_r = ((big)1 << FP_LIMB_BITS * FP_LIMBS) % p;
    start_test_stream(&coins, 0);
}
