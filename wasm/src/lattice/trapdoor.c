#include "lattice/trapdoor.h"

#include "lattice/wide_gaussian.h"
#include "lattice/wide_product.h"

static complex_number *take_values(const wide_ring *ring, size_t count) {
    return scratch_take(ring->scratch, count * ring->d * sizeof(complex_number));
}

void trapdoor_start(trapdoor *door, const wide_ring *ring, gadget_params gadget) {
    door->ring = ring;
    door->gadget = gadget;
    door->roots = fft_roots(ring->d, ring->scratch);
    door->R = ring_take_short(ring, 2 * gadget.k);
    door->R_values = take_values(ring, 2 * gadget.k);
    door->gram = scratch_take(ring->scratch, ring->d * sizeof(gram_slot));
}

bool trapdoor_prepare(trapdoor *door) {
    size_t d = door->ring->d;
    size_t k = door->gadget.k;
    for (size_t j = 0; j < 2 * k; j++) fft_forward(door->roots, door->R_values + j * d, door->R + j * d, d);

    double largest = 0; /* the square of R's largest singular value */
    for (size_t i = 0; i < d; i++) {
        gram_slot slot = {0};
        for (size_t j = 0; j < k; j++) {
            complex_number top = door->R_values[j * d + i];
            complex_number bottom = door->R_values[(k + j) * d + i];
            slot.top += complex_norm(top);
            slot.bottom += complex_norm(bottom);
            slot.mixed = complex_add(slot.mixed, complex_mul(top, complex_conjugate(bottom)));
        }
        door->gram[i] = slot;
        double gap = (slot.top - slot.bottom) / 2;
        double eigenvalue = (slot.top + slot.bottom) / 2 + real_sqrt(gap * gap + complex_norm(slot.mixed));
        if (eigenvalue > largest) largest = eigenvalue;
    }
    double ratio = door->gadget.gamma / door->gadget.alpha;
    return largest + 1 <= 0.9 * ratio * ratio;
}

void trapdoor_generate(trapdoor *door, coin_source *coins) {
    do {
        coins_ternary(coins, door->R, 2 * door->gadget.k * door->ring->d);
    } while (!trapdoor_prepare(door));
}

/* Draws two polynomials of length n whose covariance is given slot by slot: first the second, then the first given
 * the second. Each is in turn a pair, of its even and odd coefficients. */
typedef struct {
    size_t n;
    gram_slot *covariance;  /* n slots, with room for n more after them */
    complex_number *values; /* 2n: the centres going in, and the samples coming out */
    complex_number *spare;  /* room for 2n */
    int64_t *out[2];        /* where the coefficients go, `stride` apart */
    size_t stride;
} gaussian_pair;

static void sample_pair(const complex_number *roots, const gaussian_pair *pair, coin_source *coins);

/* NOLINTBEGIN(misc-no-recursion): the depth is log2 d */

/* Member `which` of a pair, whose variances are the tops or the bottoms of its covariance. */
static void sample_member(const complex_number *roots, const gaussian_pair *pair, size_t which, coin_source *coins) {
    size_t n = pair->n;
    const gram_slot *slots = pair->covariance;
    complex_number *values = pair->values + which * n;
    int64_t *out = pair->out[which];
    if (n == 1) {
        *out = gaussian_around(coins, real_sqrt(which ? slots->bottom : slots->top), values->re);
        *values = (complex_number){(double)*out, 0};
        return;
    }
    size_t stride = pair->stride;
    gaussian_pair halves = {n / 2, pair->covariance + n, values, pair->spare + n, {out, out + stride}, 2 * stride};
    for (size_t j = 0; j < n / 2; j++) {
        double low = which ? slots[j].bottom : slots[j].top;
        double high = which ? slots[n / 2 + j].bottom : slots[n / 2 + j].top;
        double even = (low + high) / 2;
        halves.covariance[j] = (gram_slot){even, even, complex_scale(roots[n / 2 + j], (low - high) / 2)};
    }
    fft_split(roots, values, n);
    sample_pair(roots, &halves, coins);
    fft_merge(roots, values, n);
}

static void sample_pair(const complex_number *roots, const gaussian_pair *pair, coin_source *coins) {
    size_t n = pair->n;
    complex_number *values = pair->values;
    for (size_t j = 0; j < n; j++) pair->spare[j] = values[n + j];
    sample_member(roots, pair, 1, coins);
    for (size_t j = 0; j < n; j++) {
        gram_slot *slot = &pair->covariance[j];
        double reciprocal = 1 / slot->bottom;
        complex_number offset = complex_scale(complex_sub(values[n + j], pair->spare[j]), reciprocal);
        values[j] = complex_add(values[j], complex_mul(slot->mixed, offset));
        slot->top -= complex_norm(slot->mixed) * reciprocal;
    }
    sample_member(roots, pair, 0, coins);
}

/* NOLINTEND(misc-no-recursion) */

void trapdoor_perturb(const trapdoor *door, int64_t *p, coin_source *coins) {
    const wide_ring *ring = door->ring;
    SCRATCH_FRAME(ring->scratch);
    size_t d = ring->d;
    size_t k = door->gadget.k;
    double alpha2 = door->gadget.alpha * door->gadget.alpha;
    double gamma2 = door->gadget.gamma * door->gadget.gamma;
    double pull = alpha2 / (gamma2 - alpha2);
    gram_slot *covariance = scratch_take(ring->scratch, 2 * d * sizeof *covariance);
    gaussian_pair top = {d, covariance, take_values(ring, 2), take_values(ring, 2), {p, p + d}, 1};

    gaussian_fill(coins, p + 2 * d, k * d, real_sqrt(gamma2 - alpha2));
    for (size_t j = 0; j < k; j++) {
        fft_forward(door->roots, top.spare, p + (2 + j) * d, d);
        for (size_t row = 0; row < 2; row++) {
            const complex_number *entry = door->R_values + (row * k + j) * d;
            complex_number *centre = top.values + row * d;
            for (size_t i = 0; i < d; i++) {
                centre[i] = complex_sub(centre[i], complex_scale(complex_mul(entry[i], top.spare[i]), pull));
            }
        }
    }
    for (size_t i = 0; i < d; i++) {
        gram_slot gram = door->gram[i];
        covariance[i] = (gram_slot){gamma2 * (1 - pull * gram.top), gamma2 * (1 - pull * gram.bottom),
                                    complex_scale(gram.mixed, -pull * gamma2)};
    }
    sample_pair(door->roots, &top, coins);
}

static void split_into_digits(int64_t *digits, uint128 value, const gadget_params *gadget) {
    for (size_t j = 0; j < gadget->k; j++) {
        uint128 rest = value / (uint64_t)gadget->delta;
        digits[j] = (int64_t)((uint64_t)value - (uint64_t)rest * (uint64_t)gadget->delta);
        value = rest;
    }
}

void gadget_sample(const wide_ring *ring, const gadget_params *gadget, int64_t *z, const int64_t *v,
                   coin_source *coins) {
    SCRATCH_FRAME(ring->scratch);
    size_t d = ring->d;
    size_t k = gadget->k;
    double delta = (double)gadget->delta;
    double sigma = gadget->alpha / (delta + 1);
    int64_t q_digits[GADGET_MOST_DIGITS] = {0};
    double fractions[GADGET_MOST_DIGITS + 1] = {0}; /* entry j is (q mod delta^j) / delta^j */
    split_into_digits(q_digits, ring->q, gadget);
    for (size_t j = 0; j < k; j++) fractions[j + 1] = (fractions[j] + (double)q_digits[j]) / delta;

    int64_t *h = ring_take_short(ring, k + 1);
    gaussian_fill(coins, h, d, sigma * real_sqrt(delta + 1));
    gaussian_fill(coins, h + d, k * d, sigma * real_sqrt(delta));
    for (size_t i = 0; i < d; i++) {
        int64_t digits[GADGET_MOST_DIGITS] = {0};
        double c[GADGET_MOST_DIGITS + 1] = {0};
        split_into_digits(digits, ring_get(ring, v, i), gadget);
        for (size_t j = 0; j < k; j++)
            c[j + 1] = (c[j] + (double)(digits[j] - h[j * d + i] - h[(j + 1) * d + i])) / delta;
        int64_t t = gaussian_around(coins, sigma / fractions[k], -c[k] / fractions[k]);
        int64_t before = 0;
        for (size_t j = 0; j < k; j++) {
            int64_t x = j + 1 < k ? gaussian_around(coins, sigma, -c[j + 1] - fractions[j + 1] * (double)t) : 0;
            z[j * d + i] = digits[j] + gadget->delta * x - before + q_digits[j] * t;
            before = x;
        }
    }
}

void trapdoor_complete(const trapdoor *door, int64_t *p, const int64_t *v, coin_source *coins) {
    const wide_ring *ring = door->ring;
    SCRATCH_FRAME(ring->scratch);
    size_t d = ring->d;
    size_t k = door->gadget.k;
    unsigned z_bits = bit_length((uint64_t)door->gadget.alpha) + 5; /* 32 standard deviations */
    int64_t *z = ring_take_short(ring, k);
    gadget_sample(ring, &door->gadget, z, v, coins);
    for (size_t row = 0; row < 2; row++)
        ring_add_ternary_dot(ring, p + row * d, 1, door->R + row * k * d, 1, z, k, z_bits);
    ring_add_multiple(p + 2 * d, z, k * d, 1);
}
