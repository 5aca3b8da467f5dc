#include "pairing/sswu.h"

#if CURVE_IS_BLS

_Static_assert(CURVE_P_MOD_8 % 4 == 3, "a root that fails is then that of the negative");

enum { SSWU_FIELD_BYTES = CURVE_BYTES + 16 };

static const fp ISOGENOUS_A = SSWU_A;
static const fp ISOGENOUS_B = SSWU_B;

/* With t = Z u^2, the first candidate is x = -B (t^2 + t + 1) / (A (t^2 + t)), and the second is t x. The curve's side
 * at the second is t^3 times that at the first, so one square root serves both. */
static void map_to_isogenous(g1_point *out, const fp *u) {
    static const fp ROOT_OF_MINUS_Z = SSWU_ROOT_OF_MINUS_Z;
    fp t;
    fp below;
    fp side;
    fp_sqr(&t, u);
    fp_combine(&t, &t, SSWU_Z, &t, 0);
    fp_sqr(&below, &t);
    fp_add(&below, &below, &t);
    fp_add(&out->x, &below, &FP_ONE);
    fp_mul(&out->x, &out->x, &ISOGENOUS_B);
    fp_combine(&below, &below, -1, &FP_ONE, fp_is_zero(&below) ? SSWU_Z : 0);
    fp_mul(&below, &below, &ISOGENOUS_A);
    fp_inv(&below, &below);
    fp_mul(&out->x, &out->x, &below);

    fp_sqr(&side, &out->x);
    fp_add(&side, &side, &ISOGENOUS_A);
    fp_mul(&side, &side, &out->x);
    fp_add(&side, &side, &ISOGENOUS_B);
    if (!fp_sqrt(&out->y, &side)) {
        fp_mul(&out->x, &out->x, &t);
        fp_mul(&t, &t, u);
        fp_mul(&t, &t, &ROOT_OF_MINUS_Z);
        fp_mul(&out->y, &out->y, &t);
    }
    if (fp_is_odd(&out->y) != fp_is_odd(u)) fp_neg(&out->y, &out->y);
}

static void evaluate(fp *out, const fp *coefficients, size_t count, const fp *x) {
    *out = coefficients[count - 1];
    for (size_t i = count - 1; i-- > 0;) {
        fp_mul(out, out, x);
        fp_add(out, out, &coefficients[i]);
    }
}

static void apply_isogeny(g1_point *point) {
    static const fp X_NUMERATOR[] = SSWU_X_NUMERATOR;
    static const fp X_DENOMINATOR[] = SSWU_X_DENOMINATOR;
    static const fp Y_NUMERATOR[] = SSWU_Y_NUMERATOR;
    static const fp Y_DENOMINATOR[] = SSWU_Y_DENOMINATOR;
    fp above[2];
    fp below[2];
    fp inverse;
    evaluate(&above[0], X_NUMERATOR, ZK_COUNT(X_NUMERATOR), &point->x);
    evaluate(&below[0], X_DENOMINATOR, ZK_COUNT(X_DENOMINATOR), &point->x);
    evaluate(&above[1], Y_NUMERATOR, ZK_COUNT(Y_NUMERATOR), &point->x);
    evaluate(&below[1], Y_DENOMINATOR, ZK_COUNT(Y_DENOMINATOR), &point->x);
    fp_mul(&inverse, &below[0], &below[1]);
    point->is_identity = fp_is_zero(&inverse);
    fp_inv(&inverse, &inverse);
    for (size_t i = 0; i < 2; i++) {
        fp_mul(&above[i], &above[i], &below[1 - i]);
        fp_mul(&above[i], &above[i], &inverse);
    }
    point->x = above[0];
    fp_mul(&point->y, &point->y, &above[1]);
}

void sswu_hash_to_g1_vartime(g1_point *out, zk_expand_kind kind, zk_bytes tag, zk_bytes message) {
    static const scalar COFACTOR_MULTIPLE = {CURVE_COFACTOR_MULTIPLE};
    uint8_t uniform[2][SSWU_FIELD_BYTES];
    g1_jacobian sum = {.is_identity = true};
    zk_expand((uint8_t *)uniform, sizeof uniform, kind, tag, message);
    for (size_t i = 0; i < ZK_COUNT(uniform); i++) {
        fp u;
        fp_from_long_bytes(&u, uniform[i], sizeof uniform[i]);
        map_to_isogenous(out, &u);
        apply_isogeny(out);
        g1_add(&sum, out);
    }
    g1_normalize(out, &sum, 1);
    g1_mul_sparse(&sum, &COFACTOR_MULTIPLE, out);
    g1_normalize(out, &sum, 1);
}

#endif
