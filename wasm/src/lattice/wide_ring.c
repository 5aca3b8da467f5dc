#include "lattice/wide_ring.h"

#include "base/vector.h"

static const int64_t LIMB_MASK = ((int64_t)1 << RING_LIMB_BITS) - 1;

unsigned bit_length(uint128 value) {
    unsigned bits = 0;
    for (; value > 0; value >>= 1) bits++;
    return bits;
}

void ring_start(wide_ring *ring, size_t d, uint128 q, scratch_space *scratch) {
    unsigned q_bits = bit_length(q);
    size_t limbs = q_bits > RING_LIMB_BITS ? 2 : 1;
    *ring = (wide_ring){d, q, q_bits, limbs, limbs * d, scratch, NULL};
}

int64_t *ring_take_short(const wide_ring *ring, size_t count) {
    return scratch_take(ring->scratch, count * ring->d * sizeof(int64_t));
}

int64_t *ring_take_elements(const wide_ring *ring, size_t count) {
    return ring_take_short(ring, count * ring->limbs);
}

uint128 ring_get(const wide_ring *ring, const int64_t *element, size_t at) {
    uint128 low = (uint64_t)element[at];
    return ring->limbs == 1 ? low : low | (uint128)(uint64_t)element[ring->d + at] << RING_LIMB_BITS;
}

void ring_set(const wide_ring *ring, int64_t *element, size_t at, uint128 value) {
    element[at] = (int64_t)(value & (uint64_t)LIMB_MASK);
    if (ring->limbs == 2) element[ring->d + at] = (int64_t)(value >> RING_LIMB_BITS);
}

/* For |x| < 2^51. Adding the constant leaves the rounded number in the low bits of the sum. */
ZK_INLINE int64_t nearest_integer(double x) {
    double shifted = x + 0x1.8p52;
    int64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return bits - 0x4338000000000000;
}

/* In both of these the quotient is off by less than 1, so the remainder is in (-q, q). The quotient is below 2^51,
 * since q has at least 13 bits. */
static void reduce_one_limb(int64_t *x, size_t words, int64_t q) {
    double reciprocal = 1 / (double)q;
    for (size_t i = 0; i < words; i++) {
        ZK_ASSERT(x[i] > -(INT64_C(1) << 62) && x[i] < INT64_C(1) << 62);
        int64_t rest = x[i] - nearest_integer((double)x[i] * reciprocal) * q;
        x[i] = rest + (q & rest >> 63);
    }
}

static void reduce_two_limbs(int64_t *lows, int64_t *highs, size_t d, int64_t q_low, int64_t q_high) {
    double reciprocal = 1 / (double)q_high;
    for (size_t i = 0; i < d; i++) {
        int64_t quotient = nearest_integer((double)highs[i] * reciprocal); /* the low limb adds below 2^-17 */
        int64_t low = lows[i] - quotient * q_low;
        int64_t high = highs[i] - quotient * q_high;
        int64_t is_negative = (high + (low >> RING_LIMB_BITS)) >> 63;
        low += q_low & is_negative;
        highs[i] = high + (q_high & is_negative) + (low >> RING_LIMB_BITS);
        lows[i] = low & LIMB_MASK;
    }
}

ZK_NOINLINE void ring_reduce(const wide_ring *ring, int64_t *elements, size_t count) {
    int64_t q_low = (int64_t)(ring->q & (uint64_t)LIMB_MASK);
    if (ring->limbs == 1) {
        reduce_one_limb(elements, count * ring->d, q_low);
        return;
    }
    for (; count > 0; count--, elements += ring->element_words) {
        reduce_two_limbs(elements, elements + ring->d, ring->d, q_low, (int64_t)(ring->q >> RING_LIMB_BITS));
    }
}

ZK_NOINLINE void ring_add_multiple(int64_t *out, const int64_t *x, size_t words, int64_t factor) {
    if (factor != 1) {
        for (size_t i = 0; i < words; i++) out[i] += factor * x[i];
        return;
    }
    for (size_t i = 0; i < words; i += ZK_VECTOR_WORDS) *(zk_words *)&out[i] += *(const zk_words *)&x[i];
}

void ring_substitute(const wide_ring *ring, int64_t *out, const int64_t *x, size_t count, size_t exponent) {
    size_t d = ring->d;
    for (; count > 0; count--, out += d, x += d) {
        for (size_t i = 0, to = 0; i < d; i++, to += exponent) out[to & (d - 1)] = to & d ? -x[i] : x[i];
    }
}

/* Halves of at most 27 bits give products of 54, so 256 of them fit a signed word. */
ZK_NOINLINE uint128 ring_norm_squared(const wide_ring *ring, const int64_t *x, size_t count) {
    enum { HALF_BITS = 26, RUN = 256 };
    size_t run = ring->d < RUN ? ring->d : RUN;
    uint128 total = 0;
    for (const int64_t *end = x + count * ring->d; x < end; x += run) {
        int64_t highs = 0;
        int64_t mixed = 0;
        int64_t lows = 0;
        for (size_t i = 0; i < run; i++) {
            int64_t high = x[i] >> HALF_BITS;
            int64_t low = x[i] & ((1 << HALF_BITS) - 1);
            highs += high * high;
            mixed += high * low;
            lows += low * low;
        }
        total += ((uint128)highs << (2 * HALF_BITS)) + ((uint128)mixed << (HALF_BITS + 1)) + (uint128)lows;
    }
    return total;
}

bool ring_fits(const wide_ring *ring, const int64_t *x, size_t count, unsigned width) {
    int64_t sizes = 0;
    for (size_t i = 0, words = count * ring->d; i < words; i++) sizes |= x[i] < 0 ? -x[i] : x[i];
    return sizes >> (width - 1) == 0;
}

uint128 ring_scalar_product(const wide_ring *ring, uint128 a, uint128 b) {
    /* 32 bits of b at a time, so that each sum stays below 2^118. */
    uint128 product = 0;
    for (int shift = 64; shift >= 0; shift -= 32) product = ((product << 32) + a * (uint32_t)(b >> shift)) % ring->q;
    return product;
}

uint128 ring_scalar_inverse(const wide_ring *ring, uint128 a) {
    uint128 power = 1;
    for (uint128 exponent = ring->q - 2; exponent > 0; exponent >>= 1) {
        if (exponent & 1) power = ring_scalar_product(ring, power, a);
        a = ring_scalar_product(ring, a, a);
    }
    return power;
}
