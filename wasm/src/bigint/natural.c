#include "bigint/natural.h"

#include "base/bytes.h"

void nat_from_bytes(uint32_t *out, size_t words, const uint8_t *in, size_t len) {
    ZK_ASSERT(len <= 4 * words);
    memset(out, 0, words * sizeof *out);
    for (size_t i = 0; i < len; i++) out[i / 4] |= (uint32_t)in[len - 1 - i] << 8 * (i % 4);
}

void nat_to_bytes(uint8_t *out, size_t len, const uint32_t *in) {
    for (size_t i = 0; i < len; i++) out[len - 1 - i] = (uint8_t)(in[i / 4] >> 8 * (i % 4));
}

size_t nat_bit_length(const uint32_t *a, size_t words) {
    while (words > 0 && a[words - 1] == 0) words--;
    return words == 0 ? 0 : 32 * words + 32 - (size_t)__builtin_clzll(a[words - 1]);
}

bool nat_less(const uint32_t *a, const uint32_t *b, size_t words) {
    while (words-- > 0) {
        if (a[words] != b[words]) return a[words] < b[words];
    }
    return false;
}

uint32_t nat_bits(const uint32_t *a, size_t words, size_t start, unsigned count) {
    size_t at = start / 32;
    uint64_t low = at < words ? a[at] : 0;
    uint64_t high = at + 1 < words ? a[at + 1] : 0;
    return (uint32_t)((high << 32 | low) >> start % 32) & ((UINT32_C(1) << count) - 1);
}

bool nat_add(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t words) {
    uint64_t sum = 0;
    for (size_t i = 0; i < words; i++) {
        sum = (sum >> 32) + a[i] + b[i];
        out[i] = (uint32_t)sum;
    }
    return sum >> 32 != 0;
}

bool nat_sub(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t words) {
    int64_t difference = 0;
    for (size_t i = 0; i < words; i++) {
        difference = (difference >> 32) + a[i] - b[i];
        out[i] = (uint32_t)difference;
    }
    return difference < 0;
}

/* out += a * factor, over `words` words; returns the next word. (2^32 - 1)^2 + 2 (2^32 - 1) < 2^64. */
static uint32_t add_multiple(uint32_t *out, const uint32_t *a, uint32_t factor, size_t words) {
    uint64_t sum = 0;
    for (size_t i = 0; i < words; i++) {
        sum = (sum >> 32) + (uint64_t)a[i] * factor + out[i];
        out[i] = (uint32_t)sum;
    }
    return (uint32_t)(sum >> 32);
}

void nat_mul(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t words) {
    memset(out, 0, words * sizeof *out);
    for (size_t i = 0; i < words; i++) out[words + i] = add_multiple(out + i, a, b[i], words);
}

/* Writes words + 1 words. */
static void shift_up(uint32_t *out, const uint32_t *a, size_t words, unsigned shift) {
    memset(out, 0, words * sizeof *out);
    out[words] = add_multiple(out, a, UINT32_C(1) << shift, words);
}

/* Long division (Knuth's algorithm D). With the divisor's top bit set, the digit guessed from the top
 * words is never too small and at most 2 too large. */
void nat_mod(uint32_t *out, const uint32_t *a, size_t a_words, const uint32_t *modulus, size_t words) {
    ZK_ASSERT(words > 0 && words <= a_words && a_words <= NAT_MAX_WORDS && modulus[words - 1] != 0);
    uint32_t rest[NAT_MAX_WORDS + 1];
    uint32_t divisor[NAT_MAX_WORDS + 1];
    uint32_t product[NAT_MAX_WORDS + 1];
    unsigned shift = (unsigned)(32 * words - nat_bit_length(modulus, words)) % 32;
    shift_up(rest, a, a_words, shift);
    shift_up(divisor, modulus, words, shift);

    for (size_t at = a_words - words + 1; at-- > 0;) {
        uint32_t *window = rest + at;
        uint64_t guess = ((uint64_t)window[words] << 32 | window[words - 1]) / divisor[words - 1];
        memset(product, 0, words * sizeof *product);
        product[words] = add_multiple(product, divisor, guess > UINT32_MAX ? UINT32_MAX : (uint32_t)guess, words);
        bool negative = nat_sub(window, window, product, words + 1);
        while (negative) negative = !nat_add(window, window, divisor, words + 1);
    }
    for (size_t i = 0; i < words; i++) out[i] = (uint32_t)(((uint64_t)rest[i + 1] << 32 | rest[i]) >> shift);
    zk_wipe(rest, sizeof rest);
    zk_wipe(product, sizeof product);
}
