#include "pairing/scalar.h"

#include "base/secret.h"
#include "bigint/natural.h"

enum { DOUBLE_WORDS = 2 * SCALAR_WORDS };
_Static_assert(2 * SCALAR_WORDS <= NAT_MAX_WORDS, "a product of scalars must be reducible");

static const scalar SCALAR_Q = {CURVE_Q_WORDS};
static const scalar SCALAR_ZERO = {{0}};
static const scalar SCALAR_ONE = {{1}};

bool scalar_from_bytes(scalar *out, const uint8_t in[SCALAR_BYTES]) {
    nat_from_bytes(out->word, SCALAR_WORDS, in, SCALAR_BYTES);
    return nat_less(out->word, SCALAR_Q.word, SCALAR_WORDS);
}

void scalar_to_bytes(uint8_t out[SCALAR_BYTES], const scalar *a) {
    nat_to_bytes(out, SCALAR_BYTES, a->word);
}

static void reduce_long_bytes(scalar *out, const uint8_t *in, size_t len, const scalar *modulus) {
    uint32_t words[DOUBLE_WORDS];
    nat_from_bytes(words, DOUBLE_WORDS, in, len);
    nat_mod(out->word, words, DOUBLE_WORDS, modulus->word, SCALAR_WORDS);
    zk_wipe(words, sizeof words);
}

void scalar_from_long_bytes(scalar *out, const uint8_t *in, size_t len) {
    reduce_long_bytes(out, in, len, &SCALAR_Q);
}

void scalar_nonzero_from_long_bytes(scalar *out, const uint8_t *in, size_t len) {
    scalar modulus;
    nat_sub(modulus.word, SCALAR_Q.word, SCALAR_ONE.word, SCALAR_WORDS);
    reduce_long_bytes(out, in, len, &modulus);
    nat_add(out->word, out->word, SCALAR_ONE.word, SCALAR_WORDS);
}

/* Draws big-endian numbers of `bits` bits until one is in [1, q). */
static void draw_scalar(scalar *out, zk_stream *rng, size_t bits) {
    uint8_t bytes[SCALAR_BYTES] = {0};
    size_t len = (bits + 7) / 8;
    uint8_t *drawn = bytes + SCALAR_BYTES - len;
    /* A refused number says nothing about the one that is kept. */
    for (bool is_kept = false; !is_kept;) {
        zk_stream_read(rng, drawn, len);
        drawn[0] &= (uint8_t)(0xFF >> (8 * len - bits));
        is_kept = zk_declassified(scalar_from_bytes(out, bytes)) && !zk_declassified(scalar_is_zero(out));
    }
    zk_wipe(bytes, sizeof bytes);
}

void scalar_random(scalar *out, zk_stream *rng) {
    draw_scalar(out, rng, nat_bit_length(SCALAR_Q.word, SCALAR_WORDS));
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
    bool carry = nat_add(out->word, a->word, b->word, SCALAR_WORDS);
    uint32_t is_reduced = zk_mask(nat_less(out->word, SCALAR_Q.word, SCALAR_WORDS)) & ~zk_mask(carry);
    nat_sub_if(~is_reduced, out->word, SCALAR_Q.word, SCALAR_WORDS);
}

static void scalar_subtract(scalar *out, const scalar *a, const scalar *b) {
    bool borrow = nat_sub(out->word, a->word, b->word, SCALAR_WORDS);
    nat_add_if(zk_mask(borrow), out->word, SCALAR_Q.word, SCALAR_WORDS);
}

void scalar_negate(scalar *out, const scalar *a) {
    scalar_subtract(out, &SCALAR_ZERO, a);
}

/* Divides by 2 modulo q. An even number is simply halved. */
static void scalar_halve(scalar *a) {
    uint32_t above = nat_add_if(zk_mask(a->word[0] & 1), a->word, SCALAR_Q.word, SCALAR_WORDS);
    for (size_t i = SCALAR_WORDS; i-- > 0;) {
        uint32_t word = a->word[i];
        a->word[i] = word >> 1 | above << 31;
        above = word;
    }
}

/* The binary Euclidean algorithm. Throughout, rest = factor a modulo q in both rows, and the second rest is odd.
 * Each step takes a bit off one rest, until the first is 0 and the second 1. */
void scalar_invert(scalar *out, const scalar *a) {
    struct {
        scalar rest;
        scalar factor;
    } rows[3] = {{*a, SCALAR_ONE}, {SCALAR_Q, SCALAR_ZERO}};
    for (unsigned step = 0; step < 2 * 8 * SCALAR_BYTES; step++) {
        uint32_t is_odd = zk_mask(rows[0].rest.word[0] & 1);
        uint32_t swaps = is_odd & zk_mask(nat_less(rows[0].rest.word, rows[1].rest.word, SCALAR_WORDS));
        rows[2] = rows[0];
        zk_copy_if(swaps, &rows[0], &rows[1], sizeof *rows);
        zk_copy_if(swaps, &rows[1], &rows[2], sizeof *rows);
        nat_sub(rows[2].rest.word, rows[0].rest.word, rows[1].rest.word, SCALAR_WORDS);
        scalar_subtract(&rows[2].factor, &rows[0].factor, &rows[1].factor);
        zk_copy_if(is_odd, &rows[0], &rows[2], sizeof *rows);
        scalar_halve(&rows[0].rest);
        scalar_halve(&rows[0].factor);
    }
    *out = rows[1].factor;
    zk_wipe(rows, sizeof rows);
}

/* r + c x < q + (q - 1)^2 < q^2 fits the double length. */
void scalar_add_product(scalar *out, const scalar *r, const scalar *c, const scalar *x) {
    uint32_t product[DOUBLE_WORDS];
    uint32_t addend[DOUBLE_WORDS] = {0};
    memcpy(addend, r->word, sizeof r->word);
    nat_mul(product, c->word, x->word, SCALAR_WORDS);
    nat_add(product, product, addend, DOUBLE_WORDS);
    nat_mod(out->word, product, DOUBLE_WORDS, SCALAR_Q.word, SCALAR_WORDS);
    zk_wipe(product, sizeof product);
    zk_wipe(addend, sizeof addend);
}

void scalar_mul(scalar *out, const scalar *a, const scalar *b) {
    scalar_add_product(out, &SCALAR_ZERO, a, b);
}

#ifdef CURVE_GLV_BASIS

/* Subtracts from (k, 0) a nearby point of the lattice {(a, b): a + lambda b = 0}. Its coordinates in the
 * short basis are k times fixed fractions. Negative numbers are in two's complement. */
void scalar_split(scalar_half halves[SCALAR_PARTS], const scalar *k) {
    static const uint32_t FRACTIONS[2][SCALAR_WORDS] = CURVE_GLV_FRACTIONS;
    static const uint32_t BASIS[2][2][SCALAR_WORDS] = CURVE_GLV_BASIS;
    halves[0] = (scalar_half){*k, false};
    halves[1] = (scalar_half){SCALAR_ZERO, false};

    uint32_t scaled[DOUBLE_WORDS];
    uint32_t product[DOUBLE_WORDS];
    for (size_t row = 0; row < 2; row++) {
        nat_mul(scaled, k->word, FRACTIONS[row], SCALAR_WORDS);
        for (size_t i = 0; i < 2; i++) {
            nat_mul(product, scaled + SCALAR_WORDS, BASIS[row][i], SCALAR_WORDS);
            nat_sub(halves[i].magnitude.word, halves[i].magnitude.word, product, SCALAR_WORDS);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        uint32_t *words = halves[i].magnitude.word;
        halves[i].negative = words[SCALAR_WORDS - 1] >> 31;
        nat_sub(product, SCALAR_ZERO.word, words, SCALAR_WORDS);
        zk_copy_if(zk_mask(halves[i].negative), words, product, sizeof(scalar));
        ZK_ASSERT(nat_bit_length(words, SCALAR_WORDS) <= CURVE_HALF_BITS);
    }
    zk_wipe(scaled, sizeof scaled);
    zk_wipe(product, sizeof product);
}

#else

void scalar_split(scalar_half halves[SCALAR_PARTS], const scalar *k) {
    halves[0] = (scalar_half){*k, false};
}

#endif

void scalar_split_vartime(scalar_half halves[SCALAR_PARTS], const scalar *k) {
    for (size_t i = 0; i < SCALAR_PARTS; i++) halves[i] = (scalar_half){i == 0 ? *k : SCALAR_ZERO, false};
    if (nat_bit_length(k->word, SCALAR_WORDS) > CURVE_HALF_BITS) scalar_split(halves, k);
}

size_t scalar_digits_vartime(int8_t digits[SCALAR_DIGITS], const scalar_half *half) {
    const uint32_t *words = half->magnitude.word;
    size_t bits = nat_bit_length(words, SCALAR_WORDS);
    size_t count = 0;
    int carry = 0;
    memset(digits, 0, SCALAR_DIGITS);
    for (size_t at = 0; at < bits || carry != 0;) {
        int window = (int)nat_bits(words, SCALAR_WORDS, at, SCALAR_WINDOW) + carry;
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
