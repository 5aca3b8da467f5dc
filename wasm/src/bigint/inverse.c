#include "bigint/inverse.h"

enum { LEADING_BITS = 60, STEP_ENTRY_LIMIT = 1 << 30 };

/* Two successive remainders, each a multiple of the input modulo m. The multipliers alternate in sign,
 * so only their sizes are kept. */
typedef struct {
    big remainder[2];
    big multiplier[2];
    bool first_is_positive;
} euclid_state;

/* Several steps at once: (x, y) becomes (a x + b y, c x + d y). */
typedef struct {
    int64_t a, b, c, d;
} euclid_steps;

static int64_t leading_bits(const big *x, size_t start) {
    return (int64_t)big_bits(x, start + LEADING_BITS / 2, LEADING_BITS / 2) << LEADING_BITS / 2 |
           big_bits(x, start, LEADING_BITS / 2);
}

static int64_t size_of_entry(int64_t entry) {
    return entry < 0 ? -entry : entry;
}

/* Follows Euclid on the leading bits for as long as both roundings of them give the same quotient. */
static euclid_steps predict_steps(int64_t x, int64_t y) {
    euclid_steps steps = {1, 0, 0, 1};
    while (y + steps.c > 0 && y + steps.d > 0) {
        int64_t quotient = (x + steps.a) / (y + steps.c);
        if (quotient >= STEP_ENTRY_LIMIT || quotient != (x + steps.b) / (y + steps.d)) break;
        euclid_steps next = {steps.c, steps.d, steps.a - quotient * steps.c, steps.b - quotient * steps.d};
        if (size_of_entry(next.d) >= STEP_ENTRY_LIMIT) break; /* d is the largest entry */
        int64_t rest = x - quotient * y;
        steps = next;
        x = y;
        y = rest;
    }
    return steps;
}

/* Both results are natural and fit `words` words. Entries below 2^30 keep each sum within 63 bits. */
static void apply_steps(big pair[2], euclid_steps steps, size_t words) {
    int64_t first = 0;
    int64_t second = 0;
    for (size_t i = 0; i < words; i++) {
        int64_t x = pair[0].word[i];
        int64_t y = pair[1].word[i];
        first = (first >> 32) + steps.a * x + steps.b * y;
        second = (second >> 32) + steps.c * x + steps.d * y;
        pair[0].word[i] = (uint32_t)first;
        pair[1].word[i] = (uint32_t)second;
    }
}

static void divide_once(euclid_state *state) {
    big next[2];
    big_divide_vartime(&next[1], &next[0], &state->remainder[0], &state->remainder[1]);
    big_add_product(&next[1], &state->multiplier[0], &next[1], &state->multiplier[1]);
    state->remainder[0] = state->remainder[1];
    state->multiplier[0] = state->multiplier[1];
    state->remainder[1] = next[0];
    state->multiplier[1] = next[1];
    state->first_is_positive = !state->first_is_positive;
    zk_wipe(next, sizeof next);
}

static void advance_euclid(euclid_state *state, size_t words) {
    size_t bits = big_bit_length(&state->remainder[0]);
    size_t start = bits - zk_min(bits, LEADING_BITS);
    euclid_steps steps =
        predict_steps(leading_bits(&state->remainder[0], start), leading_bits(&state->remainder[1], start));
    if (steps.b == 0) {
        divide_once(state);
        return;
    }
    euclid_steps sizes = {size_of_entry(steps.a), size_of_entry(steps.b), size_of_entry(steps.c),
                          size_of_entry(steps.d)};
    apply_steps(state->remainder, steps, (bits + 31) / 32);
    apply_steps(state->multiplier, sizes, words);
    if (steps.d < 0) state->first_is_positive = !state->first_is_positive; /* an odd number of steps */
}

bool big_invert_vartime(big *out, const big *a, const big *m) {
    euclid_state state = {.remainder = {*m}, .multiplier = {[1] = BIG_ONE}};
    size_t words = (big_bit_length(m) + 31) / 32; /* no multiplier exceeds m */
    big quotient;
    big_divide_vartime(&quotient, &state.remainder[1], a, m);
    while (!big_is_zero(&state.remainder[1])) advance_euclid(&state, words);

    bool coprime = big_equal(&state.remainder[0], &BIG_ONE);
    if (!state.first_is_positive) big_sub(&state.multiplier[0], m, &state.multiplier[0]);
    *out = coprime ? state.multiplier[0] : (big){0};
    zk_wipe(&state, sizeof state);
    return coprime;
}

static void swap_if(uint32_t mask, big pair[2], size_t words) {
    for (size_t i = 0; i < words; i++) {
        uint32_t difference = (pair[0].word[i] ^ pair[1].word[i]) & mask;
        pair[0].word[i] ^= difference;
        pair[1].word[i] ^= difference;
    }
}

static void halve(big *a, uint32_t top_bit, size_t words) {
    for (size_t i = 0; i + 1 < words; i++) a->word[i] = a->word[i] >> 1 | a->word[i + 1] << 31;
    a->word[words - 1] = a->word[words - 1] >> 1 | top_bit << 31;
}

/* The binary algorithm. Each remainder is its multiplier times a, and the second stays odd. A step takes a bit off
 * their two lengths, so the first is zero in the end, and the second is the gcd. */
bool big_invert(big *out, const big *a, const big *m) {
    size_t bits = big_public_length(m);
    size_t words = (bits + 31) / 32;
    big remainder[2] = {[1] = *m};
    big multiplier[2] = {BIG_ONE};
    uint32_t *first = multiplier[0].word;
    big_mod(&remainder[0], a, m);
    for (size_t step = 0; step < 2 * bits; step++) {
        uint32_t is_odd = zk_mask(big_is_odd(&remainder[0]));
        uint32_t is_less = is_odd & zk_mask(nat_less(remainder[0].word, remainder[1].word, words));
        swap_if(is_less, remainder, words);
        swap_if(is_less, multiplier, words);
        nat_sub_if(is_odd, remainder[0].word, remainder[1].word, words);
        uint32_t wraps = is_odd & zk_mask(nat_less(first, multiplier[1].word, words));
        nat_sub_if(is_odd, first, multiplier[1].word, words);
        nat_add_if(wraps, first, m->word, words);
        halve(&remainder[0], 0, words);
        halve(&multiplier[0], nat_add_if(zk_mask(first[0] & 1), first, m->word, words), words);
    }
    bool coprime = zk_declassified(big_equal(&remainder[1], &BIG_ONE));
    *out = multiplier[1];
    zk_wipe(remainder, sizeof remainder);
    zk_wipe(multiplier, sizeof multiplier);
    return coprime;
}

/* With k = -1/m modulo a, the inverse is (1 + k m) / a. That division is exact, so it is a product modulo 2^bits. */
bool big_invert_public(big *out, const big *a, const big *m) {
    size_t bits = big_public_length(m);
    big k;
    big reciprocal = {0};
    if (!big_invert(&k, m, a)) return false;
    big_sub(&k, a, &k);
    big_add_product(out, &BIG_ONE, &k, m);
    big_set_bit(&reciprocal, bits);
    big_invert_vartime(&reciprocal, a, &reciprocal);
    big_mul(out, out, &reciprocal);
    big_truncate(out, bits);
    zk_wipe(&k, sizeof k);
    return true;
}
