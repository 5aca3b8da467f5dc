#include "pairing/scalar.h"

#include "bigint/natural.h"

enum { DOUBLE_WORDS = 2 * CURVE_WORDS };
_Static_assert(2 * CURVE_WORDS <= NAT_MAX_WORDS, "a product of scalars must be reducible");

static const scalar SCALAR_Q = {CURVE_Q_WORDS};
static const scalar SCALAR_ZERO = {{0}};
static const scalar SCALAR_ONE = {{1}};

bool scalar_from_bytes(scalar *out, const uint8_t in[CURVE_BYTES]) {
    nat_from_bytes(out->word, CURVE_WORDS, in, CURVE_BYTES);
    return nat_less(out->word, SCALAR_Q.word, CURVE_WORDS);
}

void scalar_to_bytes(uint8_t out[CURVE_BYTES], const scalar *a) {
    nat_to_bytes(out, CURVE_BYTES, a->word);
}

static void reduce_long_bytes(scalar *out, const uint8_t *in, size_t len, const scalar *modulus) {
    uint32_t words[DOUBLE_WORDS];
    nat_from_bytes(words, DOUBLE_WORDS, in, len);
    nat_mod(out->word, words, DOUBLE_WORDS, modulus->word, CURVE_WORDS);
    zk_wipe(words, sizeof words);
}

void scalar_from_long_bytes(scalar *out, const uint8_t *in, size_t len) {
    reduce_long_bytes(out, in, len, &SCALAR_Q);
}

void scalar_nonzero_from_long_bytes(scalar *out, const uint8_t *in, size_t len) {
    scalar modulus;
    nat_sub(modulus.word, SCALAR_Q.word, SCALAR_ONE.word, CURVE_WORDS);
    reduce_long_bytes(out, in, len, &modulus);
    nat_add(out->word, out->word, SCALAR_ONE.word, CURVE_WORDS);
}

/* Draws big-endian numbers of `bits` bits until one is in [1, q). */
static void draw_scalar(scalar *out, zk_stream *rng, size_t bits) {
    uint8_t bytes[CURVE_BYTES] = {0};
    size_t len = (bits + 7) / 8;
    uint8_t *drawn = bytes + CURVE_BYTES - len;
    do {
        zk_stream_read(rng, drawn, len);
        drawn[0] &= (uint8_t)(0xFF >> (8 * len - bits));
    } while (!scalar_from_bytes(out, bytes) || scalar_is_zero(out));
    zk_wipe(bytes, sizeof bytes);
}

void scalar_random(scalar *out, zk_stream *rng) {
    draw_scalar(out, rng, nat_bit_length(SCALAR_Q.word, CURVE_WORDS));
}

void scalar_random_128(scalar *out, zk_stream *rng) {
    draw_scalar(out, rng, 128);
}

bool scalar_is_zero(const scalar *a) {
    return scalar_equal(a, &SCALAR_ZERO);
}

bool scalar_equal(const scalar *a, const scalar *b) {
    return zk_equal(a, b, sizeof *a);
}

void scalar_add(scalar *out, const scalar *a, const scalar *b) {
    bool carry = nat_add(out->word, a->word, b->word, CURVE_WORDS);
    if (carry || !nat_less(out->word, SCALAR_Q.word, CURVE_WORDS)) {
        nat_sub(out->word, out->word, SCALAR_Q.word, CURVE_WORDS);
    }
}

static void scalar_subtract(scalar *out, const scalar *a, const scalar *b) {
    bool borrow = nat_sub(out->word, a->word, b->word, CURVE_WORDS);
    if (borrow) nat_add(out->word, out->word, SCALAR_Q.word, CURVE_WORDS);
}

void scalar_negate(scalar *out, const scalar *a) {
    scalar_subtract(out, &SCALAR_ZERO, a);
}

/* Divides by 2 modulo q. An even number is simply halved. */
static void scalar_halve(scalar *a) {
    uint32_t above = a->word[0] % 2 == 1 && nat_add(a->word, a->word, SCALAR_Q.word, CURVE_WORDS);
    for (size_t i = CURVE_WORDS; i-- > 0;) {
        uint32_t word = a->word[i];
        a->word[i] = word >> 1 | above << 31;
        above = word;
    }
}

/* The binary Euclidean algorithm. Throughout, rest[i] = factor[i] a modulo q, and rest[1] is odd. */
void scalar_invert_vartime(scalar *out, const scalar *a) {
    scalar rest[2] = {*a, SCALAR_Q};
    scalar factor[2] = {SCALAR_ONE, SCALAR_ZERO};
    while (!scalar_is_zero(&rest[0])) {
        size_t larger = rest[0].word[0] % 2 == 1 && nat_less(rest[0].word, rest[1].word, CURVE_WORDS);
        if (rest[0].word[0] % 2 == 1) {
            scalar_subtract(&rest[larger], &rest[larger], &rest[1 - larger]);
            scalar_subtract(&factor[larger], &factor[larger], &factor[1 - larger]);
        }
        while (rest[larger].word[0] % 2 == 0 && !scalar_is_zero(&rest[larger])) {
            scalar_halve(&rest[larger]);
            scalar_halve(&factor[larger]);
        }
    }
    *out = factor[1];
    zk_wipe(factor, sizeof factor);
}

/* r + c x < q + (q - 1)^2 < q^2 fits the double length. */
void scalar_add_product(scalar *out, const scalar *r, const scalar *c, const scalar *x) {
    uint32_t product[DOUBLE_WORDS];
    uint32_t addend[DOUBLE_WORDS] = {0};
    memcpy(addend, r->word, sizeof r->word);
    nat_mul(product, c->word, x->word, CURVE_WORDS);
    nat_add(product, product, addend, DOUBLE_WORDS);
    nat_mod(out->word, product, DOUBLE_WORDS, SCALAR_Q.word, CURVE_WORDS);
    zk_wipe(product, sizeof product);
    zk_wipe(addend, sizeof addend);
}

void scalar_mul(scalar *out, const scalar *a, const scalar *b) {
    scalar_add_product(out, &SCALAR_ZERO, a, b);
}

/* Subtracts from (k, 0) a nearby point of the lattice {(a, b): a + lambda b = 0}. Its coordinates in the
 * short basis are k times fixed fractions. Negative numbers are in two's complement. */
void scalar_split(scalar_half halves[2], const scalar *k) {
    static const uint32_t FRACTIONS[2][CURVE_WORDS] = CURVE_GLV_FRACTIONS;
    static const uint32_t BASIS[2][2][CURVE_WORDS] = CURVE_GLV_BASIS;
    halves[0] = (scalar_half){*k, false};
    halves[1] = (scalar_half){SCALAR_ZERO, false};
    if (nat_bit_length(k->word, CURVE_WORDS) <= CURVE_HALF_BITS) return;

    uint32_t scaled[DOUBLE_WORDS];
    uint32_t product[DOUBLE_WORDS];
    for (size_t row = 0; row < 2; row++) {
        nat_mul(scaled, k->word, FRACTIONS[row], CURVE_WORDS);
        for (size_t i = 0; i < 2; i++) {
            nat_mul(product, scaled + CURVE_WORDS, BASIS[row][i], CURVE_WORDS);
            nat_sub(halves[i].magnitude.word, halves[i].magnitude.word, product, CURVE_WORDS);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        uint32_t *words = halves[i].magnitude.word;
        halves[i].negative = words[CURVE_WORDS - 1] >> 31;
        if (halves[i].negative) nat_sub(words, SCALAR_ZERO.word, words, CURVE_WORDS);
        ZK_ASSERT(nat_bit_length(words, CURVE_WORDS) <= CURVE_HALF_BITS);
    }
    zk_wipe(scaled, sizeof scaled);
    zk_wipe(product, sizeof product);
}

size_t scalar_half_to_digits(int8_t digits[SCALAR_DIGITS], const scalar_half *half) {
    const uint32_t *words = half->magnitude.word;
    size_t bits = nat_bit_length(words, CURVE_WORDS);
    size_t count = 0;
    int carry = 0;
    memset(digits, 0, SCALAR_DIGITS);
    for (size_t at = 0; at < bits || carry != 0;) {
        int window = (int)nat_bits(words, CURVE_WORDS, at, SCALAR_WINDOW) + carry;
        if (window % 2 == 0) {
            at++; /* the bit equalled the carry, which moves on */
            continue;
        }
        carry = window >> (SCALAR_WINDOW - 1);
        int digit = window - (carry << SCALAR_WINDOW);
        digits[at] = (int8_t)(half->negative ? -digit : digit);
        count = at + 1;
        at += SCALAR_WINDOW;
    }
    return count;
}
