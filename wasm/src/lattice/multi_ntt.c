#include "lattice/multi_ntt.h"

#include "base/tally.h"
#include "lattice/high_product.h"

/* Each is 1 mod 8192, and within a factor 1 - 2^-12 of 2^31. */
static const uint32_t AUXILIARY_PRIMES[NTT_MOST_PRIMES] = {2147377153, 2147352577, 2147295233,
                                                           2147205121, 2147196929, 2147082241};

#if ZK_SIMD

typedef uint32_t residues __attribute__((vector_size(16), aligned(1), may_alias));
typedef int64_t wide_pair __attribute__((vector_size(16), aligned(1), may_alias));
enum { RESIDUE_LANES = 4 };

ZK_INLINE residues residues_of(uint32_t value) {
    return (residues){value, value, value, value};
}

ZK_INLINE residues residues_high(residues a, residues b) {
    return high_products(a, b);
}

/* The low 32 bits of each x >> shift. */
ZK_INLINE residues residues_cut(const int64_t *x, unsigned shift) {
    const wide_pair *pairs = (const wide_pair *)x;
    return __builtin_shufflevector((residues)(pairs[0] >> shift), (residues)(pairs[1] >> shift), 0, 2, 4, 6);
}

#else

typedef uint32_t residues;
enum { RESIDUE_LANES = 1 };

ZK_INLINE residues residues_of(uint32_t value) {
    return value;
}

ZK_INLINE residues residues_high(residues a, residues b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

ZK_INLINE residues residues_cut(const int64_t *x, unsigned shift) {
    return (uint32_t)(*x >> shift);
}

#endif

ZK_INLINE residues residues_at(const uint32_t *x) {
    return *(const residues *)x;
}

/* From [0, 2p) to [0, p). As 2p < 2^32, the wrong candidate wraps around and is the larger. */
ZK_INLINE residues residues_lower(residues x, residues p) {
    return __builtin_elementwise_min(x, x - p);
}

/* From (-p, p) to [0, p). */
ZK_INLINE residues residues_raise(residues x, residues p) {
    return __builtin_elementwise_min(x, x + p);
}

typedef struct {
    residues value;
    residues quotient;
} lane_factor;

ZK_INLINE lane_factor lane_factor_of(uint32_t value, uint32_t quotient) {
    return (lane_factor){residues_of(value), residues_of(quotient)};
}

/* x may be any 32-bit number. */
ZK_INLINE residues residues_scale(residues x, lane_factor factor, residues p) {
    return residues_lower(x * factor.value - residues_high(x, factor.quotient) * p, p);
}

typedef struct {
    residues low;
    residues high;
} butterfly;

ZK_INLINE butterfly butterfly_forward(residues low, residues high, lane_factor root, residues p) {
    residues turned = residues_scale(high, root, p);
    return (butterfly){residues_lower(low + turned, p), residues_raise(low - turned, p)};
}

ZK_INLINE butterfly butterfly_backward(residues low, residues high, lane_factor root, residues p) {
    return (butterfly){residues_lower(low + high, p), residues_scale(low - high + p, root, p)};
}

uint32_t ntt_power(const ntt_prime *prime, uint64_t base, uint32_t exponent) {
    uint64_t power = 1;
    for (base %= prime->p; exponent > 0; exponent >>= 1) {
        if (exponent & 1) power = power * base % prime->p;
        base = base * base % prime->p;
    }
    return (uint32_t)power;
}

ntt_factor ntt_factor_of(const ntt_prime *prime, uint64_t value) {
    value %= prime->p;
    return (ntt_factor){(uint32_t)value, (uint32_t)((value << 32) / prime->p)};
}

static uint32_t root_of_order_2d(const ntt_prime *prime) {
    uint32_t minus_one = prime->p - 1;
    uint32_t non_residue = 2;
    while (ntt_power(prime, non_residue, minus_one / 2) != minus_one) non_residue++;
    return ntt_power(prime, non_residue, minus_one / (uint32_t)(2 * prime->d));
}

static ntt_roots take_roots(size_t d, scratch_space *space) {
    uint32_t *both = scratch_take(space, 2 * d * sizeof *both);
    return (ntt_roots){both, both + d};
}

void ntt_prime_start(ntt_prime *prime, unsigned index, size_t d, scratch_space *space) {
    uint32_t p = AUXILIARY_PRIMES[index];
    *prime = (ntt_prime){d, p, p, take_roots(d, space), take_roots(d, space)};
    for (unsigned i = 0; i < 4; i++) prime->p_inverse *= 2 - p * prime->p_inverse; /* Newton, from 3 bits to 48 */

    /* Entry i is the root to the power of i with its bits reversed. Its inverse is minus its mirror image. */
    uint32_t root = root_of_order_2d(prime);
    prime->forward.values[0] = 1;
    for (size_t groups = 1; groups < d; groups *= 2) {
        uint64_t step = ntt_power(prime, root, (uint32_t)(d / (2 * groups)));
        for (size_t i = 0; i < groups; i++) {
            ntt_factor factor = ntt_factor_of(prime, prime->forward.values[i] * step);
            prime->forward.values[groups + i] = factor.value;
            prime->forward.quotients[groups + i] = factor.quotient;
            prime->backward.values[2 * groups - 1 - i] = p - factor.value;
            prime->backward.quotients[2 * groups - 1 - i] = ~factor.quotient;
        }
    }
}

void ntt_load_narrow(const ntt_prime *prime, uint32_t *out, const int64_t *x) {
    residues p = residues_of(prime->p);
    for (size_t i = 0, d = prime->d; i < d; i += RESIDUE_LANES) {
        *(residues *)&out[i] = residues_raise(residues_cut(&x[i], 0), p);
    }
}

void ntt_add_wide(const ntt_prime *prime, uint32_t *out, const int64_t *x, uint64_t weight) {
    enum { CUT = 30 };
    residues p = residues_of(prime->p);
    ntt_factor low_weight = ntt_factor_of(prime, weight);
    ntt_factor high_weight = ntt_factor_of(prime, (uint64_t)low_weight.value << CUT);
    lane_factor low_factor = lane_factor_of(low_weight.value, low_weight.quotient);
    lane_factor high_factor = lane_factor_of(high_weight.value, high_weight.quotient);
    for (size_t i = 0, d = prime->d; i < d; i += RESIDUE_LANES) {
        residues low = residues_scale(residues_cut(&x[i], 0) & ((1U << CUT) - 1), low_factor, p);
        residues high = residues_scale(residues_cut(&x[i], CUT) + p, high_factor, p);
        *(residues *)&out[i] = residues_lower(residues_lower(low + high, p) + residues_at(&out[i]), p);
    }
}

/* One layer whose butterflies span whole vectors. */
ZK_INLINE void run_layer(const ntt_prime *prime, uint32_t *x, size_t span, bool is_forward) {
    residues p = residues_of(prime->p);
    ntt_roots roots = is_forward ? prime->forward : prime->backward;
    const uint32_t *end = x + prime->d;
    for (size_t at = prime->d / (2 * span); x < end; x += span, at++) {
        lane_factor root = lane_factor_of(roots.values[at], roots.quotients[at]);
        for (const uint32_t *middle = x + span; x < middle; x += RESIDUE_LANES) {
            butterfly out = is_forward ? butterfly_forward(residues_at(x), residues_at(x + span), root, p)
                                       : butterfly_backward(residues_at(x), residues_at(x + span), root, p);
            *(residues *)x = out.low;
            *(residues *)(x + span) = out.high;
        }
    }
}

#if ZK_SIMD

/* The layers of span 2 and 1 work on eight residues at a time, and leave them in the order that suits them. */

ZK_INLINE lane_factor roots_of_span_2(ntt_roots roots, size_t at) {
    residues values = residues_at(&roots.values[at]);
    residues quotients = residues_at(&roots.quotients[at]);
    return (lane_factor){__builtin_shufflevector(values, values, 0, 0, 1, 1),
                         __builtin_shufflevector(quotients, quotients, 0, 0, 1, 1)};
}

ZK_INLINE lane_factor roots_of_span_1(ntt_roots roots, size_t at) {
    return (lane_factor){residues_at(&roots.values[at]), residues_at(&roots.quotients[at])};
}

/* Each of these two undoes itself. */
ZK_INLINE butterfly exchange_halves(butterfly x) {
    return (butterfly){__builtin_shufflevector(x.low, x.high, 0, 1, 4, 5),
                       __builtin_shufflevector(x.low, x.high, 2, 3, 6, 7)};
}

ZK_INLINE butterfly exchange_lanes(butterfly x) {
    return (butterfly){__builtin_shufflevector(x.low, x.high, 0, 4, 2, 6),
                       __builtin_shufflevector(x.low, x.high, 1, 5, 3, 7)};
}

static void run_last_layers(const ntt_prime *prime, uint32_t *x) {
    residues p = residues_of(prime->p);
    ntt_roots roots = prime->forward;
    for (size_t i = 0, d = prime->d; i < d; i += 8) {
        butterfly pair = exchange_halves((butterfly){residues_at(&x[i]), residues_at(&x[i + 4])});
        pair = exchange_lanes(butterfly_forward(pair.low, pair.high, roots_of_span_2(roots, (d + i) / 4), p));
        pair = butterfly_forward(pair.low, pair.high, roots_of_span_1(roots, (d + i) / 2), p);
        *(residues *)&x[i] = pair.low;
        *(residues *)&x[i + 4] = pair.high;
    }
}

static void undo_last_layers(const ntt_prime *prime, uint32_t *x) {
    residues p = residues_of(prime->p);
    ntt_roots roots = prime->backward;
    for (size_t i = 0, d = prime->d; i < d; i += 8) {
        butterfly pair = {residues_at(&x[i]), residues_at(&x[i + 4])};
        pair = exchange_lanes(butterfly_backward(pair.low, pair.high, roots_of_span_1(roots, (d + i) / 2), p));
        pair = exchange_halves(butterfly_backward(pair.low, pair.high, roots_of_span_2(roots, (d + i) / 4), p));
        *(residues *)&x[i] = pair.low;
        *(residues *)&x[i + 4] = pair.high;
    }
}

#endif

typedef enum { TIME_FORWARD, TIME_BACKWARD, TIME_PRODUCT } timed_ntt_step;

ZK_INLINE void repeat_ntt_step(timed_ntt_step step, size_t d, uint32_t times) {
    scratch_space space;
    ntt_prime prime;
    if (!scratch_open(&space, 32 * d)) return;
    ntt_prime_start(&prime, 0, d, &space);
    uint32_t *x = scratch_take(&space, 3 * d * sizeof *x);
    ntt_factor one = ntt_factor_of(&prime, 1);
    while (times-- > 0) {
        if (step == TIME_FORWARD) ntt_forward(&prime, x);
        if (step == TIME_BACKWARD) ntt_backward(&prime, x, one);
        if (step == TIME_PRODUCT) ntt_add_product(&prime, x, x + d, x + 2 * d);
    }
    scratch_close(&space);
}

/* In these three a variant is the degree. */
ZK_OPERATION(prime_transforms, "Number-theoretic transform") {
    repeat_ntt_step(TIME_FORWARD, variant, times);
}

ZK_OPERATION(prime_inverse_transforms, "Inverse transform") {
    repeat_ntt_step(TIME_BACKWARD, variant, times);
}

ZK_OPERATION(prime_products, "Product of transforms") {
    repeat_ntt_step(TIME_PRODUCT, variant, times);
}

ZK_NOINLINE void ntt_forward(const ntt_prime *prime, uint32_t *x) {
    ZK_TALLY_VARIANT(prime_transforms, prime->d);
    for (size_t span = prime->d / 2; span >= RESIDUE_LANES; span /= 2) run_layer(prime, x, span, true);
#if ZK_SIMD
    run_last_layers(prime, x);
#endif
}

ZK_NOINLINE void ntt_backward(const ntt_prime *prime, uint32_t *x, ntt_factor scale) {
    ZK_TALLY_VARIANT(prime_inverse_transforms, prime->d);
#if ZK_SIMD
    undo_last_layers(prime, x);
#endif
    for (size_t span = RESIDUE_LANES; span < prime->d; span *= 2) run_layer(prime, x, span, false);
    residues p = residues_of(prime->p);
    lane_factor factor = lane_factor_of(scale.value, scale.quotient);
    for (size_t i = 0, d = prime->d; i < d; i += RESIDUE_LANES) {
        *(residues *)&x[i] = residues_scale(residues_at(&x[i]), factor, p);
    }
}

/* Montgomery's product: the low words of a b and of m p are equal, so their high words differ by the result. */
ZK_NOINLINE void ntt_add_product(const ntt_prime *prime, uint32_t *sum, const uint32_t *a, const uint32_t *b) {
    ZK_TALLY_VARIANT(prime_products, prime->d);
    residues p = residues_of(prime->p);
    residues p_inverse = residues_of(prime->p_inverse);
    for (size_t i = 0, d = prime->d; i < d; i += RESIDUE_LANES) {
        residues left = residues_at(&a[i]);
        residues right = residues_at(&b[i]);
        residues product = residues_raise(residues_high(left, right) - residues_high(left * right * p_inverse, p), p);
        *(residues *)&sum[i] = residues_lower(residues_at(&sum[i]) + product, p);
    }
}
