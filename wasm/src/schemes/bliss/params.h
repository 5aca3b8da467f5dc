/* BLISS-I (Ducas, Durmus, Lepoint and Lyubashevsky 2013), with sigma = 215. */
#pragma once

#define BLISS_LABEL "bliss-1"
#define BLISS_KEY_BOUND 46478UL      /* N, on the squared length of (s1 * c, s2 * c) */
#define BLISS_RESPONSE_NORM 12872ULL /* B2 */

enum {
    BLISS_N = 512,
    BLISS_Q = 12289,
    BLISS_DROPPED_BITS = 10, /* d */
    BLISS_P = 24,
    BLISS_WEIGHT = 23, /* kappa */
    BLISS_KEY_WEIGHT = 154,
    BLISS_RESPONSE_BOUND = 2100, /* on z1 and on 2^d * h */
    BLISS_HIGH_BITS = 5,
    BLISS_COMMITMENT_BYTES = BLISS_N / 8 * BLISS_HIGH_BITS,
    BLISS_KEY_BYTES = BLISS_N / 8 * 14,
};
