/* The polynomials that ML-DSA expands from seeds. */
#pragma once

#include "schemes/ml-dsa/poly.h"

/* ExpandA: k rows of l transforms. */
void dsa_expand_matrix(const dsa_set *set, dsa_poly *matrix, const uint8_t rho[DSA_SEED_BYTES]);

/* RejBoundedPoly: one polynomial of s1, or after those of s2. */
void dsa_expand_secret(const dsa_set *set, dsa_poly *out, const uint8_t seed[DSA_HASH_BYTES], size_t index);

/* ExpandMask: l polynomials, numbered from kappa. */
void dsa_expand_mask(const dsa_set *set, dsa_poly *y, const uint8_t seed[DSA_HASH_BYTES], size_t kappa);

/* SampleInBall. */
void dsa_expand_challenge_vartime(const dsa_set *set, dsa_poly *c, const uint8_t *seed);
