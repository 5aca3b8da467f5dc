/* The ring encryption of Lindner and Peikert (2011). Keys and ciphertexts are kept as transforms, and a
 * message has n bits. It resists eavesdroppers only: whoever learns which ciphertexts decrypt wrongly
 * learns the key. */
#pragma once

#include "lattice/gaussian.h"
#include "lattice/ring16.h"

/* A small device lowers it, since every polynomial is sized by it. */
#ifndef LWE_MAX_DEGREE
#define LWE_MAX_DEGREE 1024
#endif

enum { LWE_MAX_MESSAGE_BYTES = LWE_MAX_DEGREE / 8 };

typedef struct {
    const ring16_params *ring;
    const gaussian_table *noise;
    uint16_t key_bound; /* on the squared length of (s, r) */
} lwe_params;

/* t = r - a * s, for short s and r. */
typedef struct {
    const lwe_params *params;
    uint16_t a_hat[LWE_MAX_DEGREE];
    uint16_t t_hat[LWE_MAX_DEGREE];
} lwe_public_key;

/* c1 = a * e1 + e2, and c2 = t * e1 + e3 + floor(q / 2) * x. */
typedef struct {
    uint16_t c1_hat[LWE_MAX_DEGREE];
    uint16_t c2_hat[LWE_MAX_DEGREE];
} lwe_ciphertext;

typedef struct {
    int16_t e1[LWE_MAX_DEGREE];
    int16_t e2[LWE_MAX_DEGREE];
    int16_t e3[LWE_MAX_DEGREE];
} lwe_errors;

/* Fills in t for the key's a. It leaves s in `drawn->e1` and r in `drawn->e2`, for the caller to wipe. */
void lwe_generate_key(lwe_public_key *key, uint16_t *s_hat, lwe_errors *drawn, zk_stream *stream);

void lwe_draw_errors(const lwe_params *params, lwe_errors *errors, zk_stream *stream);

/* `scratch` has room for n numbers. */
void lwe_encrypt(const lwe_public_key *key, lwe_ciphertext *out, uint16_t *scratch, const uint8_t *x,
                 const lwe_errors *errors);

/* Also leaves s * c1 + c2, the message under its noise, in `noisy`. */
void lwe_decrypt(const lwe_params *params, uint8_t *x, uint16_t *noisy, const uint16_t *s_hat,
                 const lwe_ciphertext *ciphertext);

/* Finds the only e2 and e3 with which x and the given e1 encrypt to the ciphertext. */
void lwe_recover_errors(const lwe_public_key *key, lwe_errors *errors, const uint8_t *x,
                        const lwe_ciphertext *ciphertext);
