#include "bigint/big.h"

const big BIG_ONE = {{1}};

static size_t used_words(const big *a) {
    return (big_public_length(a) + 31) / 32;
}

void big_add(big *out, const big *a, const big *b) {
    nat_add(out->word, a->word, b->word, BIG_WORDS);
}

void big_sub(big *out, const big *a, const big *b) {
    nat_sub(out->word, a->word, b->word, BIG_WORDS);
}

void big_mul(big *out, const big *a, const big *b) {
    big product = {0};
    for (size_t i = 0; i < BIG_WORDS; i++) {
        uint64_t sum = 0;
        for (size_t k = i; k < BIG_WORDS; k++) {
            sum = (sum >> 32) + (uint64_t)a->word[i] * b->word[k - i] + product.word[k];
            product.word[k] = (uint32_t)sum;
        }
    }
    *out = product;
    zk_wipe(&product, sizeof product);
}

void big_add_product(big *out, const big *addend, const big *a, const big *b) {
    big product;
    big_mul(&product, a, b);
    big_add(out, addend, &product);
    zk_wipe(&product, sizeof product);
}

/* Word `at` of a number that has zeros at both ends. An index that wrapped below 0 is past the end too. */
static uint64_t word_or_zero(const big *a, size_t at) {
    return at < BIG_WORDS ? a->word[at] : 0;
}

void big_shift_left(big *out, const big *a, size_t bits) {
    for (size_t i = BIG_WORDS; i-- > 0;) {
        uint64_t pair = word_or_zero(a, i - bits / 32) << 32 | word_or_zero(a, i - bits / 32 - 1);
        out->word[i] = (uint32_t)(pair >> (32 - bits % 32));
    }
}

void big_shift_right(big *out, const big *a, size_t bits) {
    for (size_t i = 0; i < BIG_WORDS; i++) {
        uint64_t pair = word_or_zero(a, i + bits / 32 + 1) << 32 | word_or_zero(a, i + bits / 32);
        out->word[i] = (uint32_t)(pair >> bits % 32);
    }
}

void big_truncate(big *a, size_t bits) {
    if (bits >= BIG_BITS) return;
    a->word[bits / 32] &= (UINT32_C(1) << bits % 32) - 1;
    for (size_t i = bits / 32 + 1; i < BIG_WORDS; i++) a->word[i] = 0;
}

void big_mod(big *out, const big *a, const big *divisor) {
    size_t words = used_words(divisor);
    nat_mod(out->word, a->word, BIG_WORDS, divisor->word, words);
    big_truncate(out, 32 * words);
}

/* One step of long division: takes the largest multiple of the divisor out of words + 1 words. The
 * divisor's top bit is set and a zero word follows it, so the first guess is at most 2 too large. */
static uint32_t take_quotient_word(uint32_t *rest, const uint32_t *divisor, size_t words) {
    uint64_t guess = ((uint64_t)rest[words] << 32 | rest[words - 1]) / divisor[words - 1];
    if (guess > UINT32_MAX) guess = UINT32_MAX;
    uint64_t owed = 0;
    for (size_t i = 0; i <= words; i++) {
        owed += guess * divisor[i];
        bool borrow = rest[i] < (uint32_t)owed;
        rest[i] -= (uint32_t)owed;
        owed = (owed >> 32) + borrow;
    }
    for (bool negative = owed != 0; negative; guess--) negative = !nat_add(rest, rest, divisor, words + 1);
    return (uint32_t)guess;
}

/* Shifts by less than a word, with room for what leaves at the top. */
static void widen(uint32_t out[BIG_WORDS + 1], const big *a, size_t shift) {
    for (size_t i = 0; i <= BIG_WORDS; i++) {
        out[i] = (uint32_t)((word_or_zero(a, i) << 32 | word_or_zero(a, i - 1)) >> (32 - shift));
    }
}

void big_divide_vartime(big *quotient, big *remainder, const big *a, const big *divisor) {
    size_t words = used_words(divisor);
    size_t a_words = used_words(a);
    size_t shift = 32 * words - big_bit_length(divisor);
    uint32_t rest[BIG_WORDS + 1];
    uint32_t scaled[BIG_WORDS + 1];
    ZK_ASSERT(words > 0);
    widen(rest, a, shift);
    widen(scaled, divisor, shift);
    *quotient = (big){0};
    for (size_t top = a_words; top >= words && words > 0; top--) {
        quotient->word[top - words] = take_quotient_word(rest + top - words, scaled, words);
    }
    memcpy(remainder->word, rest, sizeof remainder->word);
    big_shift_right(remainder, remainder, shift);
    zk_wipe(rest, sizeof rest);
    zk_wipe(scaled, sizeof scaled);
}

uint32_t big_mod_word_vartime(const big *a, uint32_t divisor) {
    uint64_t rest = 0;
    for (size_t i = used_words(a); i-- > 0;) rest = (rest << 32 | a->word[i]) % divisor;
    return (uint32_t)rest;
}

void big_sub_mod(big *out, const big *a, const big *b, const big *m) {
    big subtracted;
    big_mod(&subtracted, b, m);
    big_mod(out, a, m);
    nat_add_if(zk_mask(nat_sub(out->word, out->word, subtracted.word, BIG_WORDS)), out->word, m->word, BIG_WORDS);
    zk_wipe(&subtracted, sizeof subtracted);
}

void big_random(big *out, size_t bits, zk_stream *rng) {
    uint8_t bytes[BIG_BYTES];
    size_t len = (bits + 7) / 8;
    zk_stream_read(rng, bytes, len);
    big_from_bytes(out, bytes, len);
    big_truncate(out, bits);
    zk_wipe(bytes, len);
}

void big_random_nonzero_below(big *out, const big *bound, zk_stream *rng) {
    size_t bits = big_public_length(bound);
    for (bool is_kept = false; !is_kept;) {
        big_random(out, bits, rng);
        is_kept =
            zk_declassified(big_less(out, bound)) && !zk_declassified(big_is_zero(out)); /* no refused one is used */
    }
}
