/* The code of a response. For each i: the low 7 bits of |z1[i]|, its sign, the rest of it in unary, and in
 * unary the place of h[i] in 0, 1, -1, 2, -2. The odds fall so fast that Huffman's algorithm gives these codes. */
#pragma once

#include "base/bytes.h"
#include "schemes/bliss/params.h"

/* Both functions need |z1[i]| below 2176 and |h[i]| at most 2. */
size_t huffman_bytes(const int16_t z1[BLISS_N], const int16_t h[BLISS_N]);
void huffman_encode(uint8_t *out, const int16_t z1[BLISS_N], const int16_t h[BLISS_N]);

/* Decoding fails for anything that the encoder does not write. The outputs are within its bounds even then. */
ZK_MUST_USE bool huffman_decode(int16_t z1[BLISS_N], int16_t h[BLISS_N], zk_bytes encoded);
