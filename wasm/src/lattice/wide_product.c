#include "lattice/wide_product.h"

/* With P the product of the primes and y_j = x (P/p_j)^-1 mod p_j, x = sum of y_j P/p_j - v P, where v is the
 * sum of y_j/p_j, rounded. A weight is one of those P/p_j, or -P. */
enum { WEIGHT_CUT = 28, SHARE_BITS = 29 };

typedef struct {
    uint64_t exact;  /* mod 2^64 */
    uint64_t bottom; /* mod q, and cut at WEIGHT_CUT bits */
    uint64_t top;
    uint64_t share; /* floor(2^SHARE_BITS (weight mod q) / q) */
} crt_weight;

typedef struct {
    ntt_factor scales[NTT_MOST_PRIMES]; /* (P/p_j)^-1, and what undoes the factors d and 2^-32 of the transforms */
    crt_weight weights[NTT_MOST_PRIMES];
    crt_weight wrap;
} crt_basis;

struct ring_products {
    ntt_prime primes[NTT_MOST_PRIMES];
    crt_basis bases[NTT_MOST_PRIMES]; /* for one prime, two, and so on */
};

/* P must be about four times the largest sum. */
static unsigned primes_for_bits(const wide_ring *ring, unsigned product_bits, size_t terms) {
    unsigned bits = product_bits + bit_length(terms * ring->d - 1) + 2;
    return (bits + NTT_PRIME_BITS - 1) / NTT_PRIME_BITS;
}

unsigned ring_primes_for(const wide_ring *ring, unsigned bits, size_t terms) {
    return primes_for_bits(ring, ring->q_bits + bits, terms);
}

/* The product of the first `count` primes but the one at `left_out`, and negative if none is left out. */
static crt_weight crt_weight_of(const wide_ring *ring, unsigned count, unsigned left_out) {
    uint64_t exact = left_out < count ? 1 : UINT64_MAX;
    uint128 weight = left_out < count ? 1 : ring->q - 1;
    for (unsigned j = 0; j < count; j++) {
        if (j == left_out) continue;
        exact *= ring->products->primes[j].p;
        weight = weight * ring->products->primes[j].p % ring->q;
    }
    return (crt_weight){exact, (uint64_t)weight & ((1U << WEIGHT_CUT) - 1), (uint64_t)(weight >> WEIGHT_CUT),
                        (uint64_t)((weight << SHARE_BITS) / ring->q)};
}

static ntt_factor crt_scale_of(const wide_ring *ring, unsigned count, unsigned index) {
    const ntt_prime *primes = ring->products->primes;
    uint64_t others = ring->d;
    for (unsigned j = 0; j < count; j++) {
        if (j != index) others = others * primes[j].p % primes[index].p;
    }
    return ntt_factor_of(&primes[index], (uint64_t)ntt_power(&primes[index], others, primes[index].p - 2) << 32);
}

void ring_start_products(wide_ring *ring, unsigned primes) {
    struct ring_products *products = scratch_take(ring->scratch, sizeof *products);
    ring->products = products;
    for (unsigned count = 1; count <= primes; count++) {
        ntt_prime_start(&products->primes[count - 1], count - 1, ring->d, ring->scratch);
        crt_basis *basis = &products->bases[count - 1];
        for (unsigned j = 0; j < count; j++) {
            basis->scales[j] = crt_scale_of(ring, count, j);
            basis->weights[j] = crt_weight_of(ring, count, j);
        }
        basis->wrap = crt_weight_of(ring, count, count);
    }
}

spectrum spectrum_take(const wide_ring *ring, unsigned primes) {
    ZK_ASSERT(primes <= NTT_MOST_PRIMES && ring->products->primes[primes - 1].p != 0);
    return (spectrum){scratch_take(ring->scratch, primes * ring->d * sizeof(uint32_t)), primes};
}

static void transform_limbs(const wide_ring *ring, spectrum out, const int64_t *x, size_t limbs, unsigned bits) {
    for (unsigned j = 0; j < out.primes; j++) {
        const ntt_prime *prime = &ring->products->primes[j];
        uint32_t *slots = out.slots + j * ring->d;
        if (bits < 30) {
            ntt_load_narrow(prime, slots, x);
        } else {
            memset(slots, 0, ring->d * sizeof *slots);
            ntt_add_wide(prime, slots, x, 1);
            if (limbs == 2) ntt_add_wide(prime, slots, x + ring->d, (uint64_t)1 << RING_LIMB_BITS);
        }
        ntt_forward(prime, slots);
    }
}

void spectrum_of_short(const wide_ring *ring, spectrum out, const int64_t *x, unsigned bits) {
    transform_limbs(ring, out, x, 1, bits);
}

void spectrum_of_element(const wide_ring *ring, spectrum out, const int64_t *reduced) {
    transform_limbs(ring, out, reduced, ring->limbs, ring->q_bits);
}

static void spectrum_add_product(const wide_ring *ring, spectrum sum, spectrum a, spectrum b) {
    ZK_ASSERT(a.primes >= sum.primes && b.primes >= sum.primes);
    for (unsigned j = 0; j < sum.primes; j++) {
        size_t at = j * ring->d;
        ntt_add_product(&ring->products->primes[j], sum.slots + at, a.slots + at, b.slots + at);
    }
}

/* Leaves the y_j in `sum`. */
static const crt_basis *spectrum_undo(const wide_ring *ring, spectrum sum) {
    const crt_basis *basis = &ring->products->bases[sum.primes - 1];
    for (unsigned j = 0; j < sum.primes; j++) {
        ntt_backward(&ring->products->primes[j], sum.slots + j * ring->d, basis->scales[j]);
    }
    return basis;
}

/* The weighted sums for one coefficient. Those that a caller ignores are compiled away. */
ZK_INLINE crt_weight crt_sums(const crt_basis *basis, const uint32_t *y, size_t d, unsigned primes) {
    crt_weight sums = {0};
    uint64_t total = 0;
    for (unsigned j = 0; j <= primes; j++) {
        /* Each p_j is so near 2^31 that v needs no division: the sum is within 1/4 of an integer. */
        uint64_t factor = j < primes ? y[j * d] : (total + (1U << (NTT_PRIME_BITS - 1))) >> NTT_PRIME_BITS;
        const crt_weight *weight = j < primes ? &basis->weights[j] : &basis->wrap;
        total += factor;
        sums.exact += factor * weight->exact;
        sums.bottom += factor * weight->bottom;
        sums.top += factor * weight->top;
        sums.share += factor * weight->share;
    }
    return sums;
}

ZK_INLINE void add_one_limb(int64_t *restrict out, int64_t sign, const crt_basis *restrict basis, const uint32_t *y,
                            size_t d, unsigned primes) {
    for (size_t i = 0; i < d; i++) out[i] += sign * (int64_t)crt_sums(basis, y + i, d, primes).bottom;
}

/* The shares give the quotient by q, short by at most 25. What is left is below 2^90, so its top fits a word
 * although the sums wrap around. */
ZK_INLINE void add_two_limbs(const wide_ring *ring, int64_t *restrict out, int64_t sign,
                             const crt_basis *restrict basis, const uint32_t *y, unsigned primes) {
    enum { MIDDLE_BITS = RING_LIMB_BITS - WEIGHT_CUT };
    uint64_t q_bottom = (uint64_t)ring->q & ((1U << WEIGHT_CUT) - 1);
    uint64_t q_top = (uint64_t)(ring->q >> WEIGHT_CUT);
    for (size_t i = 0, d = ring->d; i < d; i++) {
        crt_weight sums = crt_sums(basis, y + i, d, primes);
        uint64_t quotient = sums.share >> SHARE_BITS;
        int64_t bottom = (int64_t)(sums.bottom - quotient * q_bottom);
        int64_t top = (int64_t)(sums.top - quotient * q_top) + (bottom >> WEIGHT_CUT);
        out[i] += sign * ((top & ((1 << MIDDLE_BITS) - 1)) << WEIGHT_CUT | (bottom & ((1 << WEIGHT_CUT) - 1)));
        out[d + i] += sign * (top >> MIDDLE_BITS);
    }
}

/* Nearly all products take two primes with one limb, or four with two. Those loops get constant bounds. */
ZK_NOINLINE static void add_to_element(const wide_ring *ring, int64_t *element, int sign, spectrum sum) {
    const crt_basis *basis = spectrum_undo(ring, sum);
    if (ring->limbs == 1 && sum.primes == 2) {
        add_one_limb(element, sign, basis, sum.slots, ring->d, 2);
    } else if (ring->limbs == 1) {
        add_one_limb(element, sign, basis, sum.slots, ring->d, sum.primes);
    } else if (sum.primes == 4) {
        add_two_limbs(ring, element, sign, basis, sum.slots, 4);
    } else {
        add_two_limbs(ring, element, sign, basis, sum.slots, sum.primes);
    }
}

void ring_add_spectra(const wide_ring *ring, int64_t *element, int sign, const spectrum *a, const spectrum *x,
                      size_t count) {
    SCRATCH_FRAME(ring->scratch);
    spectrum sum = spectrum_take(ring, x[0].primes);
    for (size_t j = 0; j < count; j++) spectrum_add_product(ring, sum, a[j], x[j]);
    add_to_element(ring, element, sign, sum);
}

void ring_add_dot(const wide_ring *ring, int64_t *element, int sign, const spectrum *a, const int64_t *x, size_t count,
                  unsigned bits) {
    SCRATCH_FRAME(ring->scratch);
    spectrum sum = spectrum_take(ring, ring_primes_for(ring, bits, count));
    spectrum operand = spectrum_take(ring, sum.primes);
    for (size_t j = 0; j < count; j++, x += ring->d) {
        if (a[j].slots == NULL) {
            ring_add_multiple(element, x, ring->d, sign);
            continue;
        }
        spectrum_of_short(ring, operand, x, bits);
        spectrum_add_product(ring, sum, a[j], operand);
    }
    add_to_element(ring, element, sign, sum);
}

void ring_add_ternary_dot(const wide_ring *ring, int64_t *out, int sign, const int64_t *t, size_t stride,
                          const int64_t *x, size_t count, unsigned bits) {
    SCRATCH_FRAME(ring->scratch);
    size_t d = ring->d;
    spectrum sum = spectrum_take(ring, primes_for_bits(ring, bits, count));
    spectrum left = spectrum_take(ring, sum.primes);
    spectrum right = spectrum_take(ring, sum.primes);
    for (size_t j = 0; j < count; j++) {
        spectrum_of_short(ring, left, t + j * stride * d, 0);
        spectrum_of_short(ring, right, x + j * d, bits);
        spectrum_add_product(ring, sum, left, right);
    }
    const crt_basis *basis = spectrum_undo(ring, sum);
    for (size_t i = 0; i < d; i++) out[i] += sign * (int64_t)crt_sums(basis, sum.slots + i, d, sum.primes).exact;
}
