/* The map Pi(v)[i] = gamma[i] v[p[i]], for a permutation p and nonzero factors gamma. It is linear and keeps
 * weights. Its timing is that of its field. */
#pragma once

#include "codes/gf.h"
#include "codes/shuffle.h"

typedef struct {
    gf_vector gamma;
    const shuffle *swaps;              /* they stand for p in constant time, and are not owned */
    shuffle_position p[GF_MAX_LENGTH]; /* only in variable time */
} monomial_map;

void monomial_set_permutation(const gf_field *field, monomial_map *map, const shuffle *swaps);

/* Pi and its inverse on `len` elements. `out` is another vector. */
void monomial_apply(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in, size_t len);
void monomial_undo(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in, size_t len);

void monomial_wipe(const gf_field *field, monomial_map *map, size_t len);
