/* Natural numbers half as long again as the longest modulus, as plain values. An output may be an operand. It is
 * constant time, but for what has _vartime in its name. */
#pragma once

#include "base/secret.h"
#include "bigint/natural.h"
#include "hash/stream.h"

enum { BIG_WORDS = NAT_MAX_WORDS, BIG_BITS = 32 * BIG_WORDS, BIG_BYTES = 4 * BIG_WORDS };

typedef struct {
    uint32_t word[BIG_WORDS]; /* lowest first */
} big;

extern const big BIG_ONE;

ZK_INLINE size_t big_bit_length(const big *a) {
    return nat_bit_length(a->word, BIG_WORDS);
}

ZK_INLINE size_t big_public_length(const big *a) {
    return nat_public_length(a->word, BIG_WORDS);
}

/* Each caller says why the number is public. */
ZK_INLINE void big_declassify(const big *a) {
    zk_declassify(a, sizeof *a);
}

ZK_INLINE uint32_t big_bits(const big *a, size_t start, unsigned count) {
    return nat_bits(a->word, BIG_WORDS, start, count);
}

ZK_INLINE void big_set_bit(big *a, size_t bit) {
    a->word[bit / 32] |= UINT32_C(1) << bit % 32;
}

ZK_INLINE bool big_is_odd(const big *a) {
    return (a->word[0] & 1) != 0;
}

ZK_INLINE bool big_is_zero(const big *a) {
    return zk_is_zero((const uint8_t *)a, sizeof *a);
}

ZK_INLINE bool big_less(const big *a, const big *b) {
    return nat_less(a->word, b->word, BIG_WORDS);
}

/* Reads all of both numbers, wherever they differ. */
ZK_INLINE bool big_equal(const big *a, const big *b) {
    return zk_equal(a, b, sizeof *a);
}

/* Big-endian bytes, at most BIG_BYTES of them. */
ZK_INLINE void big_from_bytes(big *out, const uint8_t *in, size_t len) {
    nat_from_bytes(out->word, BIG_WORDS, in, len);
}

ZK_INLINE void big_to_bytes(uint8_t *out, size_t len, const big *a) {
    nat_to_bytes(out, len, a->word);
}

/* These five work modulo 2^BIG_BITS. */
void big_add(big *out, const big *a, const big *b);
void big_sub(big *out, const big *a, const big *b);
void big_mul(big *out, const big *a, const big *b);
void big_add_product(big *out, const big *addend, const big *a, const big *b);
void big_shift_left(big *out, const big *a, size_t bits);

void big_shift_right(big *out, const big *a, size_t bits);

/* Reduces modulo 2^bits. */
void big_truncate(big *a, size_t bits);

/* In these three the divisor is not zero. */
void big_mod(big *out, const big *a, const big *divisor);
void big_divide_vartime(big *quotient, big *remainder, const big *a, const big *divisor);
uint32_t big_mod_word_vartime(const big *a, uint32_t divisor);

/* a - b modulo m, for any a and b. */
void big_sub_mod(big *out, const big *a, const big *b, const big *m);

/* Uniform in [0, 2^bits), and in [1, bound) for a bound above 1. */
void big_random(big *out, size_t bits, zk_stream *rng);
void big_random_nonzero_below(big *out, const big *bound, zk_stream *rng);
