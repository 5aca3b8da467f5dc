/* The arithmetic of group_api.inc, for y^2 = x^3 + CURVE_A x + b. The including file defines GROUP(name), FIELD,
 * F(name) for the field's functions, FIELD_ONE, GROUP_B, and GROUP_CUBE_ROOT, the element of Fp that
 * multiplies x to multiply a point by lambda. Neither group has a point of order 2. */

void GROUP(negate)(GROUP(point) *out, const GROUP(point) *a) {
    out->x = a->x;
    F(neg)(&out->y, &a->y);
    out->is_identity = a->is_identity;
}

void GROUP(lift)(GROUP(jacobian) *out, const GROUP(point) *a) {
    *out = (GROUP(jacobian)){a->x, a->y, FIELD_ONE, a->is_identity};
}

/* x^2 + a z^4 / 3, which for a = -3 is a product of two sums. The tangent has three times this slope, over 2 y z. */
ZK_INLINE void GROUP(third_of_rise)(FIELD *out, const GROUP(jacobian) *a) {
    _Static_assert(CURVE_A == 0 || CURVE_A == -3, "there are formulas only for these");
    if (CURVE_A == 0) {
        F(sqr)(out, &a->x);
        return;
    }
    FIELD zz;
    FIELD difference;
    F(sqr)(&zz, &a->z);
    F(sub)(&difference, &a->x, &zz);
    F(add)(&zz, &a->x, &zz);
    F(mul)(out, &difference, &zz);
}

ZK_NOINLINE void GROUP(double)(GROUP(jacobian) *out, const GROUP(jacobian) *a) {
    out->is_identity = a->is_identity;
    if (a->is_identity) return;
    FIELD xx;
    FIELD yy;
    FIELD xyy;
    FIELD t;
    GROUP(third_of_rise)(&xx, a);
    F(sqr)(&yy, &a->y);
    F(mul)(&xyy, &a->x, &yy);
    F(mul)(&t, &a->y, &a->z);
    F(add)(&out->z, &t, &t);
    F(sqr)(&t, &xx);
    F(combine)(&out->x, &t, 9, &xyy, -8);
    F(combine)(&t, &xyy, 4, &out->x, -1);
    F(mul)(&t, &t, &xx);
    F(sqr)(&yy, &yy);
    F(combine)(&out->y, &t, 3, &yy, -8);
}

/* The differences of the coordinates, brought to the denominators of `a`. */
static void GROUP(differences)(FIELD *run, FIELD *rise, const GROUP(jacobian) *a, const GROUP(point) *b) {
    F(sqr)(run, &a->z);
    F(mul)(rise, run, &a->z);
    F(mul)(run, run, &b->x);
    F(mul)(rise, rise, &b->y);
    F(sub)(run, run, &a->x);
    F(sub)(rise, rise, &a->y);
}

static ZK_NOINLINE void GROUP(add_vartime)(GROUP(jacobian) *sum, const GROUP(point) *a) {
    if (a->is_identity) return;
    if (sum->is_identity) {
        GROUP(lift)(sum, a);
        return;
    }
    FIELD run;
    FIELD rise;
    GROUP(differences)(&run, &rise, sum, a);
    if (F(is_zero)(&run)) {
        sum->is_identity = !F(is_zero)(&rise);
        GROUP(double)(sum, sum);
        return;
    }
    FIELD run_cubed;
    FIELD old_x; /* over the new denominator */
    FIELD t;
    F(mul)(&sum->z, &sum->z, &run);
    F(sqr)(&t, &run);
    F(mul)(&run_cubed, &t, &run);
    F(mul)(&old_x, &t, &sum->x);
    F(sqr)(&t, &rise);
    F(sub)(&t, &t, &run_cubed);
    F(combine)(&sum->x, &t, 1, &old_x, -2);
    F(sub)(&t, &old_x, &sum->x);
    F(mul)(&t, &t, &rise);
    F(mul)(&sum->y, &sum->y, &run_cubed);
    F(sub)(&sum->y, &t, &sum->y);
}

/* Montgomery's trick. Until its turn, each out[i].x holds the product of the z before it. */
void GROUP(normalize)(GROUP(point) *out, const GROUP(jacobian) *points, size_t count) {
    FIELD product = FIELD_ONE;
    for (size_t i = 0; i < count; i++) {
        out[i] = (GROUP(point)){product, FIELD_ONE, points[i].is_identity};
        if (!points[i].is_identity) F(mul)(&product, &product, &points[i].z);
    }
    F(inv)(&product, &product);
    for (size_t i = count; i-- > 0;) {
        if (points[i].is_identity) continue;
        FIELD inverse;
        FIELD power;
        F(mul)(&inverse, &product, &out[i].x);
        F(mul)(&product, &product, &points[i].z);
        F(sqr)(&power, &inverse);
        F(mul)(&out[i].x, &points[i].x, &power);
        F(mul)(&power, &power, &inverse);
        F(mul)(&out[i].y, &points[i].y, &power);
    }
}

bool GROUP(equal)(const GROUP(jacobian) *a, const GROUP(point) *b) {
    if (a->is_identity || b->is_identity) return a->is_identity == b->is_identity;
    FIELD run;
    FIELD rise;
    GROUP(differences)(&run, &rise, a, b);
    return F(is_zero)(&run) && F(is_zero)(&rise);
}

void GROUP(curve_side)(FIELD *out, const FIELD *x) {
    FIELD t;
    F(sqr)(&t, x);
    F(mul)(&t, &t, x);
    if (CURVE_A != 0) F(combine)(&t, &t, 1, x, CURVE_A);
    F(add)(out, &t, &GROUP_B);
}

/* [1] a, [3] a, and so on. With [2] a = (x, y, z), scaling every point by z moves to another curve, on which
 * [2] a is affine. So each step is a cheap addition, of unequal points, whose formula is the same on every curve. */
static void GROUP(odd_multiples)(GROUP(jacobian) out[GROUP_TABLE_SIZE], const GROUP(point) *a) {
    GROUP(jacobian) twice;
    GROUP(jacobian) multiple;
    GROUP(lift)(&out[0], a);
    twice = multiple = out[0];
    GROUP(double)(&twice, &twice);

    FIELD power;
    F(sqr)(&power, &twice.z);
    F(mul)(&multiple.x, &a->x, &power);
    F(mul)(&power, &power, &twice.z);
    F(mul)(&multiple.y, &a->y, &power);
    GROUP(point) step = {twice.x, twice.y, twice.is_identity};
    for (size_t i = 1; i < GROUP_TABLE_SIZE; i++) {
        GROUP(add)(&multiple, &step);
        out[i] = multiple;
        F(mul)(&out[i].z, &multiple.z, &twice.z);
    }
}

/* sum += a, with a negated and multiplied by lambda as asked. */
static void GROUP(add_variant_vartime)(GROUP(jacobian) *sum, const GROUP(point) *a, bool negate, bool times_lambda) {
    GROUP(point) variant = *a;
    if (negate) F(neg)(&variant.y, &a->y);
    if (times_lambda) F(mul_fp)(&variant.x, &a->x, &GROUP_CUBE_ROOT);
    GROUP(add_vartime)(sum, &variant);
}

/* Each scalar is split in two (Gallant, Lambert and Vanstone), and all halves share their doublings. */
ZK_NOINLINE void GROUP(sum_vartime)(GROUP(jacobian) *out, const GROUP(term) *terms, size_t count) {
    ZK_ASSERT(count > 0 && count <= GROUP_MAX_TERMS);
    GROUP(jacobian) multiples[GROUP_MAX_TERMS * GROUP_TABLE_SIZE];
    GROUP(point) tables[GROUP_MAX_TERMS * GROUP_TABLE_SIZE];
    int8_t digits[SCALAR_PARTS * GROUP_MAX_TERMS][SCALAR_DIGITS];
    scalar_half halves[SCALAR_PARTS];
    size_t longest = 0;
    for (size_t term = 0; term < count; term++) {
        GROUP(odd_multiples)(&multiples[term * GROUP_TABLE_SIZE], terms[term].point);
        scalar_split_vartime(halves, terms[term].k);
        for (size_t half = 0; half < SCALAR_PARTS; half++) {
            size_t len = scalar_digits_vartime(digits[SCALAR_PARTS * term + half], &halves[half]);
            if (len > longest) longest = len;
        }
    }
    GROUP(normalize)(tables, multiples, count * GROUP_TABLE_SIZE);

    *out = (GROUP(jacobian)){.is_identity = true};
    for (size_t at = longest; at-- > 0;) {
        GROUP(double)(out, out);
        for (size_t row = 0; row < SCALAR_PARTS * count; row++) {
            int8_t digit = digits[row][at];
            if (digit == 0) continue;
            size_t entry = row / SCALAR_PARTS * GROUP_TABLE_SIZE + (size_t)(digit < 0 ? -digit : digit) / 2;
            GROUP(add_variant_vartime)(out, &tables[entry], digit < 0, row % SCALAR_PARTS == 1);
        }
    }
    zk_wipe(digits, sizeof digits);
    zk_wipe(halves, sizeof halves);
}

void GROUP(mul_vartime)(GROUP(point) *out, const scalar *k, const GROUP(point) *a) {
    GROUP(jacobian) product;
    GROUP(sum_vartime)(&product, &(GROUP(term)){k, a}, 1);
    GROUP(normalize)(out, &product, 1);
}

void GROUP(recommit_vartime)(GROUP(point) *out, const scalar *s, const GROUP(point) *base, const scalar *c,
                             const GROUP(point) *key) {
    GROUP(point) minus_key;
    GROUP(jacobian) sum;
    GROUP(negate)(&minus_key, key);
    GROUP(sum_vartime)(&sum, (GROUP(term)[]){{s, base}, {c, &minus_key}}, 2);
    GROUP(normalize)(out, &sum, 1);
}

#include "pairing/group_secret.inc"

#undef GROUP
#undef FIELD
#undef F
#undef FIELD_ONE
#undef GROUP_B
#undef GROUP_CUBE_ROOT
