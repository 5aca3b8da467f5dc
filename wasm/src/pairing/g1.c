#include "pairing/g1.h"

#include "bigint/natural.h"

const g1_point g1_generator = CURVE_P1;

static const fp G1_B = {CURVE_B_ELEMENT};
static const fp G1_CUBE_ROOT = {CURVE_G1_CUBE_ROOT};

#define fp_mul_fp fp_mul
#define GROUP(name) g1_##name
#define FIELD fp
#define F(name) fp_##name
#define FIELD_ONE FP_ONE
#define GROUP_B G1_B
#define GROUP_CUBE_ROOT G1_CUBE_ROOT
#include "pairing/group_code.inc"

bool g1_from_x(g1_point *out, const fp *x, bool y_is_odd) {
    out->x = *x;
    out->is_identity = false;
    g1_curve_side(&out->y, x);
    bool is_on_curve = fp_sqrt(&out->y, &out->y);
    fp_negate_if(zk_mask(fp_is_odd(&out->y)) ^ zk_mask(y_is_odd), &out->y);
    return is_on_curve;
}

void g1_mul_sparse(g1_jacobian *out, const scalar *k, const g1_point *a) {
    *out = (g1_jacobian){.is_identity = true};
    for (size_t bit = nat_bit_length(k->word, SCALAR_WORDS); bit-- > 0;) {
        g1_double(out, out);
        if (nat_bits(k->word, SCALAR_WORDS, bit, 1)) g1_add(out, a);
    }
}

/* On G1 the map that multiplies x by the cube root is -u^2, and on no other point of the curve (Scott, 2021). */
bool g1_is_in_group(const g1_point *a) {
#if CURVE_IS_BLS
    static const scalar U_SQUARED = {CURVE_U_SQUARED};
    g1_jacobian sum;
    g1_point image = *a;
    fp_mul(&image.x, &a->x, &G1_CUBE_ROOT);
    g1_mul_sparse(&sum, &U_SQUARED, a);
    g1_add(&sum, &image);
    return sum.is_identity;
#else
    return true;
#endif
}

/* Entry e is the sum of [2^(tooth * spacing)] base over the set bits of e. */
void g1_comb_build(g1_comb *comb, const g1_point *base) {
    g1_jacobian sums[ZK_COUNT(comb->entry)];
    g1_point teeth[COMB_TEETH];
    g1_lift(&sums[0], base);
    for (size_t tooth = 1; tooth < COMB_TEETH; tooth++) {
        sums[tooth] = sums[tooth - 1];
        for (size_t i = 0; i < COMB_SPACING; i++) g1_double(&sums[tooth], &sums[tooth]);
    }
    g1_normalize(teeth, sums, COMB_TEETH);

    sums[0].is_identity = true;
    for (size_t entry = 1; entry < ZK_COUNT(sums); entry++) {
        sums[entry] = sums[entry & (entry - 1)];
        g1_add(&sums[entry], &teeth[__builtin_ctzll(entry)]);
    }
    g1_normalize(comb->entry, sums, ZK_COUNT(sums));
}

size_t comb_entry(const scalar *k, size_t column) {
    size_t entry = 0;
    for (size_t tooth = 0; tooth < COMB_TEETH; tooth++) {
        entry |= (size_t)nat_bits(k->word, SCALAR_WORDS, tooth * COMB_SPACING + column, 1) << tooth;
    }
    return entry;
}

void g1_comb_sum(g1_jacobian *out, const g1_comb_term *terms, size_t count) {
    ZK_ASSERT(count <= GROUP_MAX_TERMS);
    scalar_half halves[SCALAR_PARTS * GROUP_MAX_TERMS];
    for (size_t term = 0; term < count; term++) scalar_split(&halves[SCALAR_PARTS * term], terms[term].k);
    g1_start_sum(out);
    for (size_t column = COMB_SPACING; column-- > 0;) {
        g1_double(out, out);
        for (size_t row = 0; row < SCALAR_PARTS * count; row++) {
            const g1_point *table = terms[row / SCALAR_PARTS].comb->entry;
            if (table[1].is_identity) continue;
            /* Entry 0 is the identity, and no other is. */
            uint32_t index = (uint32_t)comb_entry(&halves[row].magnitude, column);
            g1_point entry;
            g1_look_up(&entry, table, 1 << COMB_TEETH, index, row % SCALAR_PARTS == 1);
            fp_negate_if(zk_mask(halves[row].negative), &entry.y);
            g1_add_if(~zk_mask_if_equal(index, 0), out, &entry);
        }
    }
    g1_finish_sum(out);
    zk_wipe(halves, sizeof halves);
}

void g1_comb_mul(g1_jacobian *out, const scalar *k, const g1_comb *comb) {
    g1_comb_sum(out, &(g1_comb_term){k, comb}, 1);
}

void g1_comb_sum_vartime(g1_jacobian *out, const g1_comb_term *terms, size_t count) {
    ZK_ASSERT(count <= GROUP_MAX_TERMS);
    scalar_half halves[SCALAR_PARTS * GROUP_MAX_TERMS];
    for (size_t term = 0; term < count; term++) scalar_split_vartime(&halves[SCALAR_PARTS * term], terms[term].k);
    *out = (g1_jacobian){.is_identity = true};
    for (size_t column = COMB_SPACING; column-- > 0;) {
        g1_double(out, out);
        for (size_t row = 0; row < SCALAR_PARTS * count; row++) {
            const g1_point *entry = &terms[row / SCALAR_PARTS].comb->entry[comb_entry(&halves[row].magnitude, column)];
            g1_add_variant_vartime(out, entry, halves[row].negative, row % SCALAR_PARTS == 1);
        }
    }
    zk_wipe(halves, sizeof halves);
}

void g1_comb_mul_vartime(g1_jacobian *out, const scalar *k, const g1_comb *comb) {
    g1_comb_sum_vartime(out, &(g1_comb_term){k, comb}, 1);
}
