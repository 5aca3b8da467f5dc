/* Both groups of a pairing. G2 has the points of order q on the twist y^2 = x^3 + b xi over Fp2, and the same functions
 * as G1. */
#pragma once

#include "pairing/fp2.h"
#include "pairing/g1.h"

#define GROUP(name) g2_##name
#define FIELD fp2
#include "pairing/group_api.inc"
#undef GROUP
#undef FIELD

/* The Frobenius map carried to the twist. On G2 it multiplies by p. */
void g2_psi(g2_point *out, const g2_point *a);

/* The point must be on the twist. */
bool g2_is_in_group(const g2_point *a);
