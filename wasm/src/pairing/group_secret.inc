/* The constant-time part of group_code.inc. While a sum is secret its identity is z = 0, and its flag stays false. */

static void GROUP(start_sum)(GROUP(jacobian) *sum) {
    *sum = (GROUP(jacobian)){.x = FIELD_ONE, .y = FIELD_ONE};
}

/* Only a zero scalar or opposite terms give the identity. A key or a mask does so by a chance of 1/q, and otherwise
 * the other party has chosen it. */
static void GROUP(finish_sum)(GROUP(jacobian) *sum) {
    sum->is_identity = zk_declassified(F(is_zero)(&sum->z));
}

/* Adds `a`, which is not the identity, if the mask is all ones. The slope is rise / (run z): that of the chord, or of
 * the tangent if the points are equal. Opposite points have no run, which makes z zero. */
static ZK_NOINLINE void GROUP(add_if)(uint32_t mask, GROUP(jacobian) *sum, const GROUP(point) *a) {
    enum { COORDINATE_BYTES = offsetof(GROUP(jacobian), is_identity) };
    FIELD chord[2];
    FIELD tangent[2];
    FIELD both_x; /* over the denominator of the sum */
    FIELD *run = &chord[0];
    FIELD *rise = &chord[1];
    GROUP(differences)(run, rise, sum, a);
    F(combine)(&both_x, run, 1, &sum->x, 2);
    F(add)(&tangent[0], &sum->y, &sum->y);
    GROUP(third_of_rise)(&tangent[1], sum);
    F(combine)(&tangent[1], &tangent[1], 3, &sum->x, 0);
    zk_copy_if(zk_mask(F(is_zero)(run)) & zk_mask(F(is_zero)(rise)), chord, tangent, sizeof chord);

    GROUP(jacobian) result;
    FIELD power;
    FIELD t;
    F(mul)(&result.z, &sum->z, run);
    F(sqr)(&power, run);
    F(mul)(&both_x, &both_x, &power);
    F(sqr)(&t, rise);
    F(sub)(&result.x, &t, &both_x);
    F(mul)(&t, &sum->x, &power);
    F(sub)(&t, &t, &result.x);
    F(mul)(&t, &t, rise);
    F(mul)(&power, &power, run);
    F(mul)(&power, &power, &sum->y);
    F(sub)(&result.y, &t, &power);

    GROUP(jacobian) alone;
    GROUP(lift)(&alone, a);
    zk_copy_if(zk_mask(F(is_zero)(&sum->z)), &result, &alone, COORDINATE_BYTES);
    zk_copy_if(mask, sum, &result, COORDINATE_BYTES);
}

void GROUP(add)(GROUP(jacobian) *sum, const GROUP(point) *a) {
    if (a->is_identity) return;
    if (sum->is_identity) GROUP(start_sum)(sum);
    GROUP(add_if)(UINT32_MAX, sum, a);
    GROUP(finish_sum)(sum);
}

/* Reads every entry, so that no address depends on the index. The entry is multiplied by lambda as asked. */
static void GROUP(look_up)(GROUP(point) *out, const GROUP(point) *table, size_t size, uint32_t index,
                           bool times_lambda) {
    GROUP(point) entry = {0};
    for (uint32_t i = 0; i < size; i++) {
        zk_copy_if(zk_mask_if_equal(i, index), &entry, &table[i], offsetof(GROUP(point), is_identity));
    }
    *out = entry;
    if (times_lambda) F(mul_fp)(&out->x, &out->x, &GROUP_CUBE_ROOT);
}

/* Adds the digit of an odd number that its bits from `at` give. Every digit is odd, from -15 to 15, so none is skipped.
 * The digit is those five bits, with the lowest set, less 16. The highest digit is not lessened. */
static void GROUP(add_digit)(GROUP(jacobian) *sum, const GROUP(point) *table, const scalar_half *half, size_t at,
                             bool times_lambda) {
    uint32_t bits = nat_bits(half->magnitude.word, SCALAR_WORDS, at + 1, DIGIT_BITS);
    uint32_t is_negative = at + DIGIT_BITS >= CURVE_HALF_BITS ? 0 : ~zk_mask(bits >> (DIGIT_BITS - 1));
    GROUP(point) entry;
    GROUP(look_up)(&entry, table, GROUP_TABLE_SIZE, (bits ^ is_negative) % GROUP_TABLE_SIZE, times_lambda);
    F(negate_if)(is_negative ^ zk_mask(half->negative), &entry.y);
    GROUP(add_if)(UINT32_MAX, sum, &entry);
}

/* The halves of all scalars share their doublings. An even half is taken as the odd number above it, and its point is
 * taken off again at the end. */
ZK_NOINLINE void GROUP(sum)(GROUP(jacobian) *out, const GROUP(term) *terms, size_t count) {
    ZK_ASSERT(count <= GROUP_MAX_TERMS);
    GROUP(jacobian) multiples[GROUP_MAX_TERMS * GROUP_TABLE_SIZE];
    GROUP(point) tables[GROUP_MAX_TERMS * GROUP_TABLE_SIZE];
    scalar_half halves[SCALAR_PARTS * GROUP_MAX_TERMS];
    size_t used = 0;
    for (size_t term = 0; term < count; term++) {
        if (terms[term].point->is_identity) continue;
        GROUP(odd_multiples)(&multiples[used * GROUP_TABLE_SIZE], terms[term].point);
        scalar_split(&halves[SCALAR_PARTS * used++], terms[term].k);
    }
    GROUP(normalize)(tables, multiples, used * GROUP_TABLE_SIZE);

    GROUP(start_sum)(out);
    for (size_t digit = (CURVE_HALF_BITS + DIGIT_BITS - 1) / DIGIT_BITS; digit-- > 0;) {
        for (size_t row = 0; row < SCALAR_PARTS * used; row++) {
            GROUP(add_digit)(out, &tables[row / SCALAR_PARTS * GROUP_TABLE_SIZE], &halves[row], digit * DIGIT_BITS,
                             row % SCALAR_PARTS == 1);
        }
        for (unsigned i = 0; digit > 0 && i < DIGIT_BITS; i++) GROUP(double)(out, out);
    }
    for (size_t row = 0; row < SCALAR_PARTS * used; row++) {
        GROUP(point) excess;
        GROUP(look_up)(&excess, &tables[row / SCALAR_PARTS * GROUP_TABLE_SIZE], 1, 0, row % SCALAR_PARTS == 1);
        F(negate_if)(~zk_mask(halves[row].negative), &excess.y);
        GROUP(add_if)(~zk_mask(halves[row].magnitude.word[0] & 1), out, &excess);
    }
    GROUP(finish_sum)(out);
    zk_wipe(halves, sizeof halves);
}

void GROUP(mul)(GROUP(point) *out, const scalar *k, const GROUP(point) *a) {
    GROUP(jacobian) product;
    GROUP(sum)(&product, &(GROUP(term)){k, a}, 1);
    GROUP(normalize)(out, &product, 1);
}
