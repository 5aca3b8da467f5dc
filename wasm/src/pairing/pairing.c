#include "pairing/pairing.h"

/* |6u + 2|, or |u| on a BLS curve, in digits -1, 0 and 1, from the one after the leading 1. */
static const int8_t LOOP_DIGITS[] = CURVE_LOOP_DIGITS;

/* The running point of the Miller loop, (x / z, y / z), and the lines found so far. Each is kept with
 * the factor of y w^3 that it will be divided by; factors from Fp2 vanish in the final exponentiation. */
typedef struct {
    fp2 x;
    fp2 y;
    fp2 z;
    size_t count;
    pairing_line *line;
    fp2 divisor[CURVE_MILLER_LINES];
} line_walk;

/* The formulas of Costello, Lange and Naehrig (2010), times 4 to avoid halving. */
static void walk_double(line_walk *walk) {
    pairing_line *line = &walk->line[walk->count];
    fp2 *two_yz = &walk->divisor[walk->count++];
    fp2 yy;
    fp2 e; /* 3 b xi z^2 */
    fp2 t;
    fp2_sqr(&yy, &walk->y);
    fp2_sqr(&e, &walk->z);
    fp2_mul_xi(&e, &e);
    fp2_combine(&e, &e, 3 * CURVE_B, &e, 0);
    fp2_mul(two_yz, &walk->y, &walk->z);
    fp2_add(two_yz, two_yz, two_yz);

    fp2_sub(&line->constant, &yy, &e);
    fp2_sqr(&t, &walk->x);
    fp2_combine(&line->slope, &t, -3, &t, 0);

    fp2_mul(&walk->x, &walk->x, &walk->y);
    fp2_combine(&t, &yy, 2, &e, -6);
    fp2_mul(&walk->x, &walk->x, &t);
    fp2_combine(&t, &yy, 1, &e, 3);
    fp2_sqr(&t, &t);
    fp2_sqr(&e, &e);
    fp2_combine(&walk->y, &t, 1, &e, -12);
    fp2_combine(&t, &yy, 4, &yy, 0);
    fp2_mul(&walk->z, &t, two_yz);
}

/* The two points always differ, since the loop's multiples stay far below q. */
static void walk_add(line_walk *walk, const g2_point *point) {
    pairing_line *line = &walk->line[walk->count];
    fp2 *run = &walk->divisor[walk->count++];
    fp2 rise;
    fp2 t;
    fp2_mul(&t, &point->x, &walk->z);
    fp2_sub(run, &walk->x, &t);
    fp2_mul(&t, &point->y, &walk->z);
    fp2_sub(&rise, &walk->y, &t);

    fp2_mul(&line->constant, &rise, &point->x);
    fp2_mul(&t, run, &point->y);
    fp2_sub(&line->constant, &line->constant, &t);
    fp2_neg(&line->slope, &rise);

    fp2 run_cubed;
    fp2 old_x;
    fp2 new_x; /* both over z run^2 */
    fp2_sqr(&t, run);
    fp2_mul(&run_cubed, &t, run);
    fp2_mul(&old_x, &t, &walk->x);
    fp2_sqr(&t, &rise);
    fp2_mul(&t, &t, &walk->z);
    fp2_add(&t, &t, &run_cubed);
    fp2_combine(&new_x, &t, 1, &old_x, -2);
    fp2_mul(&walk->x, &new_x, run);
    fp2_sub(&t, &old_x, &new_x);
    fp2_mul(&t, &t, &rise);
    fp2_mul(&walk->y, &walk->y, &run_cubed);
    fp2_sub(&walk->y, &t, &walk->y);
    fp2_mul(&walk->z, &walk->z, &run_cubed);
}

/* Divides every line by its divisor, with one inversion. */
static void walk_finish(line_walk *walk) {
    fp2 before[CURVE_MILLER_LINES];
    fp2 product = FP2_ONE;
    ZK_ASSERT(walk->count == CURVE_MILLER_LINES);
    for (size_t i = 0; i < CURVE_MILLER_LINES; i++) {
        before[i] = product;
        fp2_mul(&product, &product, &walk->divisor[i]);
    }
    fp2_inv(&product, &product);
    for (size_t i = CURVE_MILLER_LINES; i-- > 0;) {
        fp2 inverse;
        fp2_mul(&inverse, &product, &before[i]);
        fp2_mul(&product, &product, &walk->divisor[i]);
        fp2_mul(&walk->line[i].constant, &walk->line[i].constant, &inverse);
        fp2_mul(&walk->line[i].slope, &walk->line[i].slope, &inverse);
    }
}

ZK_NOINLINE void pairing_prepare(pairing_lines *out, const g2_point *point) {
    line_walk walk = {.x = point->x, .y = point->y, .z = FP2_ONE, .line = out->line};
    g2_point other;
    g2_negate(&other, point);
    for (size_t i = 0; i < ZK_COUNT(LOOP_DIGITS); i++) {
        walk_double(&walk);
        if (LOOP_DIGITS[i] != 0) walk_add(&walk, LOOP_DIGITS[i] > 0 ? point : &other);
    }
    if (!CURVE_IS_BLS) {
        if (CURVE_U_IS_NEGATIVE) fp2_neg(&walk.y, &walk.y);
        g2_psi(&other, point);
        walk_add(&walk, &other);
        g2_psi(&other, &other);
        g2_negate(&other, &other);
        walk_add(&walk, &other);
    }
    walk_finish(&walk);
}

/* A term with its point as (1 / y, x / y), which makes each line's factor of w^3 equal to 1. */
typedef struct {
    fp inverse_y;
    fp x_over_y;
    const pairing_line *next;
} line_reader;

static void multiply_next_lines(fp12 *f, line_reader *readers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const pairing_line *line = readers[i].next++;
        fp2 l0;
        fp2 l2;
        fp2_mul_fp(&l0, &line->constant, &readers[i].inverse_y);
        fp2_mul_fp(&l2, &line->slope, &readers[i].x_over_y);
        fp12_mul_line(f, &l0, &l2);
    }
}

static void miller_loop(fp12 *f, line_reader *readers, size_t count) {
    fp12_set_one(f);
    for (size_t i = 0; i < ZK_COUNT(LOOP_DIGITS); i++) {
        if (i > 0) fp12_sqr(f, f);
        multiply_next_lines(f, readers, count);
        if (LOOP_DIGITS[i] != 0) multiply_next_lines(f, readers, count);
    }
    if (CURVE_U_IS_NEGATIVE) fp12_conjugate(f, f);
    if (CURVE_IS_BLS) return;
    multiply_next_lines(f, readers, count);
    multiply_next_lines(f, readers, count);
}

/* The generator chose the window with the fewest products. */
void pairing_raise_to_u(fp12 *out, const fp12 *a) {
    static const int8_t DIGITS[] = CURVE_U_DIGITS; /* of u with its sign, highest first */
    fp12 odd_powers[CURVE_U_ODD_POWERS] = {*a};
    fp12 factor;
    fp12_cyclotomic_sqr(&factor, a);
    for (size_t i = 1; i < ZK_COUNT(odd_powers); i++) fp12_mul(&odd_powers[i], &odd_powers[i - 1], &factor);

    for (size_t i = 0; i < ZK_COUNT(DIGITS); i++) {
        if (i > 0) fp12_cyclotomic_sqr(out, out);
        if (DIGITS[i] == 0) continue;
        factor = odd_powers[(DIGITS[i] < 0 ? -DIGITS[i] : DIGITS[i]) / 2];
        if (DIGITS[i] < 0) fp12_conjugate(&factor, &factor);
        if (i == 0) {
            *out = factor;
        } else {
            fp12_mul(out, out, &factor);
        }
    }
}

/* The power (p^4 - p^2 + 1) / q is y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36, after Scott, Benger, Charlemagne,
 * Dominguez Perez and Kachisa (2009). Faster chains give a multiple of this exponent. */
static void bn_hard_part(fp12 *f) {
    fp12 y[7];
    fp12 fu;
    fp12 t;
    pairing_raise_to_u(&fu, f);
    pairing_raise_to_u(&y[5], &fu);
    pairing_raise_to_u(&y[6], &y[5]);

    fp12_frobenius(&t, f, 1);
    y[0] = t;
    for (size_t power = 2; power <= 3; power++) {
        fp12_frobenius(&t, &t, 1);
        fp12_mul(&y[0], &y[0], &t);
    }
    y[1] = *f;
    fp12_frobenius(&t, &y[5], 1);
    fp12_frobenius(&y[2], &t, 1);
    fp12_frobenius(&y[3], &fu, 1);
    fp12_mul(&y[4], &fu, &t);
    fp12_frobenius(&t, &y[6], 1);
    fp12_mul(&y[6], &y[6], &t);
    for (size_t i = 1; i < ZK_COUNT(y); i++) {
        if (i != 2) fp12_conjugate(&y[i], &y[i]);
    }

    fp12 s;
    fp12_cyclotomic_sqr(&s, &y[6]);
    fp12_mul(&s, &s, &y[4]);
    fp12_mul(&s, &s, &y[5]); /* y4 y5 y6^2 */
    fp12_mul(&t, &y[3], &y[5]);
    fp12_mul(&t, &t, &s);
    fp12_mul(&s, &s, &y[2]);
    fp12_cyclotomic_sqr(&t, &t);
    fp12_mul(&t, &t, &s);
    fp12_cyclotomic_sqr(&t, &t); /* y2^2 y3^4 y4^6 y5^10 y6^12 */
    fp12_mul(&s, &t, &y[1]);
    fp12_mul(&t, &t, &y[0]);
    fp12_cyclotomic_sqr(&s, &s);
    fp12_mul(f, &s, &t);
}

static void raise_to_u_less_one(fp12 *out, const fp12 *a) {
    fp12 inverse;
    fp12_conjugate(&inverse, a);
    pairing_raise_to_u(out, a);
    fp12_mul(out, out, &inverse);
}

/* 3 (p^4 - p^2 + 1) / q = (u - 1)^2 (u + p) (u^2 + p^2 - 1) + 3, after Hayashida, Hayasaka and Teruya (2020). */
static void bls_hard_part(fp12 *f) {
    fp12 base;
    fp12 power;
    fp12 t;
    raise_to_u_less_one(&base, f);
    raise_to_u_less_one(&base, &base);
    pairing_raise_to_u(&power, &base);
    fp12_frobenius(&t, &base, 1);
    fp12_mul(&base, &power, &t);

    pairing_raise_to_u(&power, &base);
    pairing_raise_to_u(&power, &power);
    fp12_frobenius(&t, &base, 2);
    fp12_mul(&power, &power, &t);
    fp12_conjugate(&t, &base);
    fp12_mul(&power, &power, &t);

    fp12_cyclotomic_sqr(&t, f);
    fp12_mul(f, f, &t);
    fp12_mul(f, f, &power);
}

static void final_exponentiation(fp12 *f) {
    fp12 t;
    fp12_inv(&t, f);
    fp12_conjugate(f, f);
    fp12_mul(f, f, &t); /* the power p^6 - 1 */
    fp12_frobenius(&t, f, 2);
    fp12_mul(f, f, &t); /* and p^2 + 1 */
    (CURVE_IS_BLS ? bls_hard_part : bn_hard_part)(f);
}

void pairing_product(fp12 *out, const pairing_term *terms, size_t count) {
    ZK_ASSERT(count <= PAIRING_MAX_TERMS);
    line_reader readers[PAIRING_MAX_TERMS];
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (terms[i].point->is_identity) continue;
        line_reader *reader = &readers[used++];
        fp_inv(&reader->inverse_y, &terms[i].point->y);
        fp_mul(&reader->x_over_y, &terms[i].point->x, &reader->inverse_y);
        reader->next = terms[i].lines->line;
    }
    miller_loop(out, readers, used);
    final_exponentiation(out);
}
