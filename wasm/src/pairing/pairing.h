/* The optimal ate pairing, which is constant time in the points of G1. On a BN curve it is raised to exactly
 * (p^12 - 1) / q. On a BLS curve it is the cube of that, as in the common libraries. */
#pragma once

#include "pairing/fp12.h"
#include "pairing/groups.h"

enum { PAIRING_MAX_TERMS = 4 };

/* At P = (x, y) a line is constant + slope x w^2 + y w^3. */
typedef struct {
    fp2 constant;
    fp2 slope;
} pairing_line;

/* All that the Miller loop needs of a point of G2. A point that is paired often keeps these. */
typedef struct {
    pairing_line line[CURVE_MILLER_LINES];
} pairing_lines;

typedef struct {
    const g1_point *point; /* may be the identity */
    const pairing_lines *lines;
} pairing_term;

/* The point must be in G2, and must not be the identity. */
void pairing_prepare(pairing_lines *out, const g2_point *point);

/* The product of the terms' pairings. They share the loop's squarings and one final exponentiation. */
void pairing_product(fp12 *out, const pairing_term *terms, size_t count);

/* a^u, for an element whose order divides p^4 - p^2 + 1. `out` may be `a`. */
void pairing_raise_to_u(fp12 *out, const fp12 *a);
