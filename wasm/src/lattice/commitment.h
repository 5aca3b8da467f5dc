/* The commitment of Kawachi, Tanaka and Xagawa (2008) in ring form: a sum of 20 binary polynomials modulo
 * 257 and x^128 + 1, each times a public one. Two openings would give a short solution of that system. */
#pragma once

#include "base/platform.h"

enum { KTX_DEGREE = 128, KTX_VALUE_BYTES = 160, KTX_COMMITMENT_BYTES = 144 };

typedef struct {
    uint8_t u[KTX_VALUE_BYTES];   /* the value */
    uint8_t rho[KTX_VALUE_BYTES]; /* the randomness that hides it */
} ktx_opening;

/* Too much for a card's stack. */
typedef struct {
    uint16_t term[KTX_DEGREE];
    uint16_t key[KTX_DEGREE];
    uint16_t sum[KTX_DEGREE];
} ktx_scratch;

/* The sum is left as a transform. */
void ktx_commit(ktx_scratch *scratch, uint8_t out[KTX_COMMITMENT_BYTES], const ktx_opening *opening);
