/* ECDSA's numbers, apart from any encoding. */
#pragma once

#include "pairing/g1.h"

void ecdsa_multiply_generator(g1_point *out, const scalar *k);
void ecdsa_x_modulo_q(scalar *out, const g1_point *point);

/* Signs the hash e under the key d, with no fresh bytes if `rng` is NULL. `k` receives the one-time secret. */
void ecdsa_sign(scalar *r, scalar *s, scalar *k, const scalar *d, const scalar *e, zk_stream *rng);
