/* The map Pi(v)[i] = gamma[i] v[p[i]], for a permutation p and nonzero factors gamma. It is linear and keeps
 * weights. Not constant time. */
#pragma once

#include "codes/gf.h"
#include "codes/shuffle.h"

typedef struct {
    gf_vector gamma;
    shuffle_position p[GF_MAX_LENGTH];
} monomial_map;

/* Pi and its inverse on `len` elements. `out` is another vector. */
void monomial_apply(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in, size_t len);
void monomial_undo(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in, size_t len);

void monomial_wipe(const gf_field *field, monomial_map *map, size_t len);
