/* hash_to_curve of RFC 9380 for G1 of a BLS curve: the simplified map of Shallue, van de Woestijne and Ulas onto an
 * isogenous curve, and the isogeny back. */
#pragma once

#include "hash/expand.h"
#include "pairing/g1.h"

/* The message must be public. */
void sswu_hash_to_g1_vartime(g1_point *out, zk_expand_kind kind, zk_bytes tag, zk_bytes message);
