#include "pairing/groups.h"

#include "bigint/natural.h"

const g2_point g2_generator = CURVE_P2;

static const fp2 G2_B = CURVE_TWIST_B;
static const fp G2_CUBE_ROOT = {CURVE_G2_CUBE_ROOT};

#define GROUP(name) g2_##name
#define FIELD fp2
#define F(name) fp2_##name
#define FIELD_ONE FP2_ONE
#define GROUP_B G2_B
#define GROUP_CUBE_ROOT G2_CUBE_ROOT
#include "pairing/group_code.inc"

void g2_psi(g2_point *out, const g2_point *a) {
    static const fp2 FACTORS[2] = CURVE_PSI;
    fp2_conjugate(&out->x, &a->x);
    fp2_conjugate(&out->y, &a->y);
    fp2_mul(&out->x, &out->x, &FACTORS[0]);
    fp2_mul(&out->y, &out->y, &FACTORS[1]);
    out->is_identity = a->is_identity;
}

/* p is 6 u^2 modulo q on a BN curve, and u on a BLS curve. No other point of the twist has that eigenvalue. The scalar
 * is short, so the product does not assume what is being tested. */
bool g2_is_in_group(const g2_point *a) {
    static const scalar EIGENVALUE = {CURVE_EIGENVALUE};
    ZK_ASSERT(nat_bit_length(EIGENVALUE.word, SCALAR_WORDS) <= CURVE_HALF_BITS);
    g2_jacobian multiple;
    g2_point image;
    g2_sum_vartime(&multiple, &(g2_term){&EIGENVALUE, a}, 1);
    g2_psi(&image, a);
    if (CURVE_EIGENVALUE_IS_NEGATIVE) g2_negate(&image, &image);
    return g2_equal(&multiple, &image);
}
