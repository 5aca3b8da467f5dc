/* The lengths, in bits. */
#pragma once

#include "bigint/natural.h"

#if MODULUS_MAX_BITS == 2048

/* Brickell, Camenisch and Chen (2004) chose these. */
enum {
    L_F = 104, /* half of the secret f */
    L_E = 368, /* the prime e */
    L_E_SPREAD = 120,
    L_V = 2536,     /* the credential's v */
    L_HIDING = 80,  /* the slack that hides a value */
    L_H = 160,      /* a hash */
    L_R = 80,       /* the slack of the security proof */
    L_GAMMA = 1632, /* the modulus of pseudonyms */
    L_RHO = 208,    /* their order */
};

#else

/* These are for 128 bits. L_E and L_V are the fewest whole bytes that meet the conditions below. L_RHO has 64
 * bits to spare, since a host that asks the TPM for d powers can find f with sqrt(rho / d) work (Cheon, 2006). */
enum {
    L_F = 160,
    L_E = 584,
    L_E_SPREAD = 192,
    L_V = 3752,
    L_HIDING = 128,
    L_H = 256,
    L_R = 128,
    L_GAMMA = 3072,
    L_RHO = 320,
};

#endif

enum {
    L_N = MODULUS_MAX_BITS,      /* the modulus n */
    L_BLINDING = L_N + L_HIDING, /* v', w and r */

    /* A response is one bit longer than its mask. */
    MASK_SLACK = L_HIDING + L_H,
    MASK_F = L_F + MASK_SLACK,
    MASK_V = L_V + MASK_SLACK,
    MASK_E = L_E_SPREAD + MASK_SLACK,
    MASK_EE = 2 * L_E + MASK_SLACK + 1,
    MASK_BLINDING = L_BLINDING + MASK_SLACK,
    MASK_E_BLINDING = L_E + L_BLINDING + MASK_SLACK + 1,
};

enum {
    RSA_N_BYTES = L_N / 8,
    RSA_GAMMA_BYTES = L_GAMMA / 8,
    RSA_RHO_BYTES = L_RHO / 8,
    RSA_HASH_BYTES = L_H / 8,
    RSA_NONCE_BYTES = 32,       /* the verifier's n_v */
    RSA_SEALED_BYTES = L_H / 8, /* the issuer's n_e */
};

_Static_assert(L_E > MASK_SLACK + L_F + 4 && L_E > MASK_SLACK + L_E_SPREAD + 2, "e exceeds what a proof allows for f");
_Static_assert(L_V > L_N + MASK_SLACK + L_F + L_R + 3 && L_V > L_N + MASK_SLACK + L_HIDING + 2, "v is long enough");
_Static_assert(L_H < L_RHO, "a challenge is below rho");
_Static_assert(L_RHO == 2 * L_F, "f0 and f1 make up f");
