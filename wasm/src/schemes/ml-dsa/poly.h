/* ML-DSA's work on one polynomial: rounding, norms and packing. All of it is constant time. */
#pragma once

#include "base/call.h"
#include "schemes/ml-dsa/sets.h"

/* Is every coefficient, centred, smaller in size than the bound? */
bool dsa_is_below(const dsa_poly *a, uint32_t bound);

/* Power2Round: a = 2^d high + low. */
void dsa_split_key(dsa_poly *high, dsa_poly *low, const dsa_poly *a);

/* Decompose: a = 2 gamma2 high + low. `low` may be `a`. */
void dsa_decompose(const dsa_set *set, dsa_poly *high, dsa_poly *low, const dsa_poly *a);

/* SimpleBitPack and SimpleBitUnpack. */
void dsa_pack(uint8_t *out, const dsa_poly *a, unsigned bits);
void dsa_unpack(dsa_poly *out, const uint8_t *in, unsigned bits);

/* BitPack and BitUnpack, which store `largest` less each coefficient. */
void dsa_pack_centred(uint8_t *out, const dsa_poly *a, uint32_t largest, unsigned bits);
void dsa_unpack_centred(dsa_poly *out, const uint8_t *in, uint32_t largest, unsigned bits);

/* Hands polynomials to an inspected run, centred, as the rows of a matrix. */
void dsa_show(const zk_call *call, const char *name, const dsa_poly *rows, size_t count);
