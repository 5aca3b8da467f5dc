/* G1, the points of y^2 = x^3 + a x + b over Fp, where a is 0 on a curve with a pairing and -3 on P-256. All but the
 * `_vartime` functions, `equal` and `mul_sparse` are constant time in scalars and coordinates. Whether a point is the
 * identity is public. */
#pragma once

#include "pairing/fp.h"
#include "pairing/scalar.h"

enum { GROUP_MAX_TERMS = 4, GROUP_TABLE_SIZE = 1 << (SCALAR_WINDOW - 2), DIGIT_BITS = SCALAR_WINDOW - 1 };

#define GROUP(name) g1_##name
#define FIELD fp
#include "pairing/group_api.inc"
#undef GROUP
#undef FIELD

/* The point of the curve with this x and a y of this parity. False if there is none. */
ZK_MUST_USE bool g1_from_x(g1_point *out, const fp *x, bool y_is_odd);

/* The point must be on the curve. G1 is the whole curve, except on a BLS curve. The answer is public. */
bool g1_is_in_group(const g1_point *a);

/* [k] a by doubling and adding, for any point of the curve. It branches on the bits of k, which must be public. */
void g1_mul_sparse(g1_jacobian *out, const scalar *k, const g1_point *a);

/* A table of one point's multiples, which makes multiplying it about twice as fast (Lim and Lee's comb). */
enum { COMB_TEETH = 6, COMB_SPACING = (CURVE_HALF_BITS + COMB_TEETH - 1) / COMB_TEETH };
typedef struct {
    g1_point entry[1 << COMB_TEETH];
} g1_comb;

void g1_comb_build(g1_comb *comb, const g1_point *base);
void g1_comb_mul(g1_jacobian *out, const scalar *k, const g1_comb *comb);
void g1_comb_mul_vartime(g1_jacobian *out, const scalar *k, const g1_comb *comb);

typedef struct {
    const scalar *k;
    const g1_comb *comb;
} g1_comb_term;

/* The sum of at most GROUP_MAX_TERMS multiples, which share their doublings. */
void g1_comb_sum(g1_jacobian *out, const g1_comb_term *terms, size_t count);
void g1_comb_sum_vartime(g1_jacobian *out, const g1_comb_term *terms, size_t count);

/* The index of the entry that a column of half a scalar selects. */
size_t comb_entry(const scalar *k, size_t column);
