/* Sums, products and inversion on limbs of 29 bits. */

/* A column has at most FP_LIMBS products below 2^58, and a reduction adds as many again. A signed word
 * holds 32 of them, so a long field reduces in a pass of its own. */
_Static_assert(FP_LIMBS < 32, "a column of products must fit in 63 bits");
enum { FP_REDUCES_IN_ONE_PASS = 2 * FP_LIMBS < 32 };

/* For assertions: a bound on the element's size, good to a half. */
ZK_INLINE int64_t fp_size(const fp *a) {
    int64_t quotient = fp_estimate_quotient(a->limb[FP_LIMBS - 1], a->limb[FP_LIMBS - 2]);
    return quotient < 0 ? -quotient : quotient;
}

ZK_INLINE void fp_widen(int64_t out[FP_LIMBS], const fp *a) {
    ZK_ASSERT(fp_size(a) <= 32);
    ZK_UNROLL
    for (unsigned i = 0; i < FP_LIMBS; i++) out[i] = a->limb[i];
}

/* Column k of a b, or of a^2 if b is NULL. */
ZK_INLINE int64_t product_column(const int64_t *a, const int64_t *b, unsigned k) {
    int64_t sum = 0;
    ZK_UNROLL
    for (unsigned i = 0; i < FP_LIMBS; i++) {
        if (i > k || k - i >= FP_LIMBS) continue;
        if (b != NULL) {
            sum += a[i] * b[k - i];
        } else if (i < k - i) {
            sum += a[i] * a[k - i];
        }
    }
    if (b != NULL) return sum;
    return 2 * sum + (k % 2 == 0 && k / 2 < FP_LIMBS ? a[k / 2] * a[k / 2] : 0);
}

/* One column of Montgomery's reduction, which adds m p to clear the low half. `sum` is the column with
 * its carry, and the next carry is returned. The high half is the result. */
ZK_INLINE int64_t reduce_column(fp *out, int64_t m[FP_LIMBS], int64_t sum, unsigned k) {
    ZK_UNROLL
    for (unsigned i = 0; i < FP_LIMBS; i++) {
        if (i < k && k - i < FP_LIMBS) sum += m[i] * FP_P.limb[k - i];
    }
    if (k < FP_LIMBS) {
        m[k] = (int64_t)((uint64_t)sum * CURVE_MINUS_P_INVERSE & FP_LIMB_MASK);
        sum += m[k] * FP_P.limb[0];
    } else {
        out->limb[k - FP_LIMBS] = (int32_t)(k + 1 < FP_WIDE_LIMBS ? sum & FP_LIMB_MASK : sum);
    }
    return sum >> FP_LIMB_BITS;
}

/* One level of Karatsuba pays from 14 limbs on. Four columns of half products must fit a word together. */
enum { HALF_LIMBS = FP_LIMBS / 2, FP_SPLITS_PRODUCTS = FP_LIMBS >= 14 && FP_LIMBS % 2 == 0 && 4 * HALF_LIMBS < 32 };

ZK_INLINE void multiply_halves(int64_t out[FP_LIMBS], const int64_t *a, const int64_t *b) {
    ZK_UNROLL
    for (unsigned k = 0; k < FP_LIMBS; k++) {
        out[k] = 0;
        ZK_UNROLL
        for (unsigned i = 0; i < HALF_LIMBS; i++) {
            if (i <= k && k - i < HALF_LIMBS) out[k] += a[i] * b[k - i];
        }
    }
}

/* The middle term is a0 b0 + a1 b1 + (a0 - a1)(b1 - b0), whose differences are no longer than limbs. */
ZK_INLINE void multiply_wide_by_halves(fp_wide *out, const int64_t *a, const int64_t *b) {
    int64_t ends[FP_WIDE_LIMBS];
    int64_t middle[FP_LIMBS];
    int64_t differences[2][HALF_LIMBS];
    multiply_halves(ends, a, b);
    multiply_halves(ends + FP_LIMBS, a + HALF_LIMBS, b + HALF_LIMBS);
    ZK_UNROLL
    for (unsigned i = 0; i < HALF_LIMBS; i++) {
        differences[0][i] = a[i] - a[HALF_LIMBS + i];
        differences[1][i] = b[HALF_LIMBS + i] - b[i];
    }
    multiply_halves(middle, differences[0], differences[1]);
    int64_t sum = 0;
    ZK_UNROLL
    for (unsigned k = 0; k < FP_WIDE_LIMBS; k++) {
        sum = (sum >> FP_LIMB_BITS) + ends[k];
        unsigned at = k - HALF_LIMBS;
        if (at < FP_LIMBS) sum += ends[at] + ends[FP_LIMBS + at] + middle[at];
        out->limb[k] = k + 1 < FP_WIDE_LIMBS ? sum & FP_LIMB_MASK : sum;
    }
}

ZK_INLINE void multiply_wide(fp_wide *out, const int64_t *a, const int64_t *b) {
    int64_t sum = 0;
    ZK_UNROLL
    for (unsigned k = 0; k < FP_WIDE_LIMBS; k++) {
        sum = (sum >> FP_LIMB_BITS) + product_column(a, b, k);
        out->limb[k] = k + 1 < FP_WIDE_LIMBS ? sum & FP_LIMB_MASK : sum;
    }
}

/* Taking the nearest multiple of p off the high half leaves the result between -0.51 p and 1.51 p, however
 * many products were added up. */
static ZK_NOINLINE void reduce_wide(fp *out, const fp_wide *a) {
    int64_t quotient = fp_estimate_quotient(a->limb[FP_WIDE_LIMBS - 1], a->limb[FP_WIDE_LIMBS - 2]);
    int64_t m[FP_LIMBS];
    int64_t carry = 0;
    ZK_UNROLL
    for (unsigned k = 0; k < FP_WIDE_LIMBS; k++) {
        int64_t column = a->limb[k] - (k < FP_LIMBS ? 0 : quotient * FP_P.limb[k - FP_LIMBS]);
        carry = reduce_column(out, m, carry + column, k);
    }
    ZK_ASSERT(fp_size(out) <= 2);
}

/* |a b| / R is at most p, and m p / R is in [0, p). */
ZK_INLINE void multiply_and_reduce(fp *out, const int64_t *a, const int64_t *b) {
    if (!FP_REDUCES_IN_ONE_PASS) {
        fp_wide product;
        multiply_wide(&product, a, b);
        reduce_wide(out, &product);
        return;
    }
    int64_t m[FP_LIMBS];
    int64_t carry = 0;
    ZK_UNROLL
    for (unsigned k = 0; k < FP_WIDE_LIMBS; k++) {
        carry = reduce_column(out, m, carry + product_column(a, b, k), k);
    }
}

ZK_OPERATION(fp_products, "Field product") {
    fp product;
    while (times-- > 0) fp_mul(&product, &FP_ONE, &FP_P);
}

ZK_OPERATION(fp_squares, "Field square") {
    fp square;
    while (times-- > 0) fp_sqr(&square, &FP_ONE);
}

ZK_OPERATION(fp_wide_products, "Field product, not reduced") {
    fp_wide product;
    while (times-- > 0) fp_mul_wide(&product, &FP_ONE, &FP_P);
}

ZK_OPERATION(fp_reductions, "Field reduction") {
    fp_wide product = {{1}};
    fp reduced;
    while (times-- > 0) {
        fp_reduce(&reduced, &product);
        ZK_KEEP(&reduced);
    }
}

ZK_NOINLINE void fp_mul(fp *out, const fp *a, const fp *b) {
    ZK_TALLY(fp_products);
    ZK_ASSERT(fp_size(a) * fp_size(b) <= 32);
    int64_t x[FP_LIMBS];
    int64_t y[FP_LIMBS];
    fp_widen(x, a);
    fp_widen(y, b);
    multiply_and_reduce(out, x, y);
}

ZK_NOINLINE void fp_sqr(fp *out, const fp *a) {
    ZK_TALLY(fp_squares);
    ZK_ASSERT(fp_size(a) * fp_size(a) <= 32);
    int64_t x[FP_LIMBS];
    fp_widen(x, a);
    multiply_and_reduce(out, x, NULL);
}

ZK_NOINLINE void fp_mul_wide(fp_wide *out, const fp *a, const fp *b) {
    ZK_TALLY(fp_wide_products);
    int64_t x[FP_LIMBS];
    int64_t y[FP_LIMBS];
    fp_widen(x, a);
    fp_widen(y, b);
    if (FP_SPLITS_PRODUCTS) {
        multiply_wide_by_halves(out, x, y);
    } else {
        multiply_wide(out, x, y);
    }
}

void fp_reduce(fp *out, const fp_wide *a) {
    ZK_TALLY(fp_reductions);
    reduce_wide(out, a);
}

ZK_NOINLINE void fp_add(fp *out, const fp *a, const fp *b) {
    fp_combine(out, a, 1, b, 1);
}

ZK_NOINLINE void fp_sub(fp *out, const fp *a, const fp *b) {
    fp_combine(out, a, 1, b, -1);
}

ZK_NOINLINE void fp_neg(fp *out, const fp *a) {
    fp_combine_lazy(out, a, -1, a, 0);
}

static bool limbs_are_zero(const fp *a) {
    int32_t any = 0;
    ZK_UNROLL
    for (unsigned i = 0; i < FP_LIMBS; i++) any |= a->limb[i];
    return any == 0;
}

bool fp_equal(const fp *a, const fp *b) {
    fp difference;
    fp_sub(&difference, a, b);
    return limbs_are_zero(&difference);
}

bool fp_is_zero(const fp *a) {
    return fp_equal(a, &FP_ZERO);
}

static uint32_t sign_mask(const fp *a) {
    return zk_mask((uint32_t)a->limb[FP_LIMBS - 1] >> 31);
}

void fp_negate_if(uint32_t mask, fp *a) {
    fp_combine_lazy(a, a, (int32_t)(mask | 1), a, 0);
}

/* The same residue, in [0, p). */
static void make_canonical(fp *out, const fp *a) {
    fp_add(out, a, &FP_ZERO);
    fp_carry(out, out, 1, out, 0, (int32_t)sign_mask(out));
}

/* Inversion by the division steps of Bernstein and Yang (2019), 29 at a time. */

/* 29 steps as a matrix: 2^29 (f', g') = (u f + v g, q f + r g). Each row's entries add up to 2^29 at most. */
typedef struct {
    int64_t u, v, q, r;
} transition;

/* The steps depend only on the lowest limbs. */
static transition find_transition(int32_t *delta, int64_t f, int64_t g) {
    transition t = {1, 0, 0, 1};
    for (unsigned step = 0; step < FP_LIMB_BITS; step++) {
        /* An odd g has f added to it. If delta is positive too, f is subtracted instead, and becomes the old g. */
        int64_t is_odd = (int32_t)zk_mask((uint32_t)g & 1);
        int64_t swaps = is_odd & (int32_t)zk_mask((uint32_t)-*delta >> 31);
        g += ((f ^ swaps) - swaps) & is_odd;
        t.q += ((t.u ^ swaps) - swaps) & is_odd;
        t.r += ((t.v ^ swaps) - swaps) & is_odd;
        f += g & swaps;
        t.u = 2 * (t.u + (t.q & swaps));
        t.v = 2 * (t.v + (t.r & swaps));
        g >>= 1;
        *delta = (*delta ^ (int32_t)swaps) - (int32_t)swaps + 1;
    }
    return t;
}

/* out = (ka a + kb b) / 2^29 modulo p. The division is exact for f and g, where no p is added. */
static void transition_row(fp *out, const fp *a, int64_t ka, const fp *b, int64_t kb) {
    int64_t sum = ka * a->limb[0] + kb * b->limb[0];
    int64_t m = (int64_t)((uint64_t)sum * CURVE_MINUS_P_INVERSE & FP_LIMB_MASK);
    sum += m * FP_P.limb[0];
    ZK_UNROLL
    for (unsigned i = 1; i < FP_LIMBS; i++) {
        sum = (sum >> FP_LIMB_BITS) + ka * a->limb[i] + kb * b->limb[i] + m * FP_P.limb[i];
        out->limb[i - 1] = (int32_t)(sum & FP_LIMB_MASK);
    }
    out->limb[FP_LIMBS - 1] = (int32_t)(sum >> FP_LIMB_BITS);
}

static void apply_transition(fp *first, fp *second, const transition *t) {
    fp old_first = *first;
    transition_row(first, &old_first, t->u, second, t->v);
    transition_row(second, &old_first, t->q, second, t->r);
}

/* Keeps f R^2 = d a and g R^2 = e a modulo p, and ends with f = 1 or -1. The sizes of d and e grow by at most 1 a
 * pass, and 256 bits take 26 passes. */
void fp_inv(fp *out, const fp *a) {
    fp f = FP_P;
    fp g;
    fp d = FP_ZERO;
    fp e = FP_R_SQUARED;
    int32_t delta = 1;
    make_canonical(&g, a);
    for (unsigned steps = 0; steps < INVERSION_STEPS; steps += FP_LIMB_BITS) {
        transition t = find_transition(&delta, f.limb[0], g.limb[0]);
        apply_transition(&f, &g, &t);
        apply_transition(&d, &e, &t);
    }
    ZK_ASSERT(limbs_are_zero(&g));
    fp_combine(out, &d, (int32_t)(sign_mask(&f) | 1), &d, 0);
}

static void fp_from_words(fp *out, const uint32_t words[CURVE_WORDS]) {
    for (size_t i = 0; i < FP_LIMBS; i++) {
        out->limb[i] = (int32_t)nat_bits(words, CURVE_WORDS, i * FP_LIMB_BITS, FP_LIMB_BITS);
    }
    fp_mul(out, out, &FP_R_SQUARED);
}
