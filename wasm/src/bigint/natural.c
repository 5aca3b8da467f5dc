#include "bigint/natural.h"

#include "base/secret.h"

void nat_from_bytes(uint32_t *out, size_t words, const uint8_t *in, size_t len) {
    ZK_ASSERT(len <= 4 * words);
    memset(out, 0, words * sizeof *out);
    for (size_t i = 0; i < len; i++) out[i / 4] |= (uint32_t)in[len - 1 - i] << 8 * (i % 4);
}

void nat_to_bytes(uint8_t *out, size_t len, const uint32_t *in) {
    for (size_t i = 0; i < len; i++) out[len - 1 - i] = (uint8_t)(in[i / 4] >> 8 * (i % 4));
}

size_t nat_bit_length(const uint32_t *a, size_t words) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < words; i++) {
        uint32_t is_used = zk_mask((a[i] | (0 - a[i])) >> 31);
        length = (length & ~is_used) | ((32 * i + 32 - (uint32_t)__builtin_clz(a[i] | 1)) & is_used);
    }
    return length;
}

size_t nat_public_length(const uint32_t *a, size_t words) {
    return zk_declassified_number((uint32_t)nat_bit_length(a, words));
}

bool nat_less(const uint32_t *a, const uint32_t *b, size_t words) {
    int64_t difference = 0;
    for (size_t i = 0; i < words; i++) difference = (difference >> 32) + a[i] - b[i];
    return (uint64_t)difference >> 63;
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
    return (uint64_t)difference >> 63;
}

bool nat_add_if(uint32_t mask, uint32_t *a, const uint32_t *b, size_t words) {
    uint64_t sum = 0;
    for (size_t i = 0; i < words; i++) {
        sum = (sum >> 32) + a[i] + (b[i] & mask);
        a[i] = (uint32_t)sum;
    }
    return sum >> 32 != 0;
}

void nat_sub_if(uint32_t mask, uint32_t *a, const uint32_t *b, size_t words) {
    int64_t difference = 0;
    for (size_t i = 0; i < words; i++) {
        difference = (difference >> 32) + a[i] - (b[i] & mask);
        a[i] = (uint32_t)difference;
    }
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

/* (2^64 - 1) / divisor, for a divisor above 2^31 and at most 2^32. A processor's own division is not constant time. */
static uint64_t reciprocal_of(uint64_t divisor) {
    uint64_t rest = INT32_MAX;
    uint64_t quotient = 0;
    for (unsigned bit = 0; bit < 33; bit++) {
        rest = 2 * rest + 1;
        uint32_t fits = ~zk_mask((uint32_t)((rest - divisor) >> 63));
        rest -= divisor & zk_widen_mask(fits);
        quotient = 2 * quotient + (fits & 1);
    }
    return quotient;
}

/* Long division, with a reciprocal of the divisor's top word d >= 2^31 in place of dividing. For a window whose top
 * word is h <= d, the true digit is below (h + 1) 2^32 / d, and the guess is above h 2^32 / (d + 1) - 2. So it is never
 * too large and at most 5 too small, which taking off 4, 2 and 1 times the divisor makes up for. */
void nat_mod(uint32_t *out, const uint32_t *a, size_t a_words, const uint32_t *modulus, size_t words) {
    ZK_ASSERT(words > 0 && words <= a_words && a_words <= NAT_MAX_WORDS && modulus[words - 1] != 0);
    uint32_t rest[NAT_MAX_WORDS + 1];
    uint32_t multiples[3][NAT_MAX_WORDS + 1];
    uint32_t product[NAT_MAX_WORDS + 1];
    unsigned shift = (unsigned)(32 * words - nat_public_length(modulus, words)) % 32;
    shift_up(rest, a, a_words, shift);
    shift_up(multiples[0], modulus, words, shift);
    for (unsigned i = 1; i < ZK_COUNT(multiples); i++) shift_up(multiples[i], multiples[0], words, i);
    uint64_t reciprocal = reciprocal_of((uint64_t)multiples[0][words - 1] + 1);

    for (size_t at = a_words - words + 1; at-- > 0;) {
        uint32_t *window = rest + at;
        memset(product, 0, words * sizeof *product);
        product[words] = add_multiple(product, multiples[0], (uint32_t)(window[words] * reciprocal >> 32), words);
        nat_sub(window, window, product, words + 1);
        for (size_t i = ZK_COUNT(multiples); i-- > 0;) {
            nat_sub_if(~zk_mask(nat_less(window, multiples[i], words + 1)), window, multiples[i], words + 1);
        }
    }
    for (size_t i = 0; i < words; i++) out[i] = (uint32_t)(((uint64_t)rest[i + 1] << 32 | rest[i]) >> shift);
    zk_wipe(rest, (a_words + 1) * sizeof *rest);
    zk_wipe(product, (words + 1) * sizeof *product);
    for (size_t i = 0; i < ZK_COUNT(multiples); i++) zk_wipe(multiples[i], (words + 1) * sizeof *product);
}
