/* An ML-DSA key, expanded for use, and its encodings. */
#pragma once

#include "schemes/ml-dsa/sampling.h"

enum { DSA_MAX_PUBLIC_BYTES = 2592, DSA_MAX_SECRET_BYTES = 4896 };

/* Each polynomial here is a transform. */
typedef struct {
    const dsa_set *set;
    uint8_t tr[DSA_HASH_BYTES];
    uint8_t secret[DSA_MAX_SECRET_BYTES]; /* rho, K, tr, s1, s2 and t0 */
    dsa_poly matrix[DSA_MAX_K * DSA_MAX_L];
    dsa_poly s[DSA_MAX_L + DSA_MAX_K]; /* s1 and then s2 */
    dsa_poly t[DSA_MAX_K];             /* a signer's t0, or a verifier's 2^d t1 */
} dsa_key;

ZK_INLINE const uint8_t *dsa_signing_seed(const dsa_key *key) {
    return key->secret + DSA_SEED_BYTES;
}

size_t dsa_secret_key_bytes(const dsa_set *set);

/* One row of A times a vector of transforms, as a transform. */
void dsa_row_times(const dsa_key *key, dsa_poly *out, size_t row, const dsa_poly *vector);

void dsa_derive_key(dsa_key *key, const zk_call *call, const uint8_t xi[DSA_SEED_BYTES]);

/* Returns false if a coefficient of s1 or s2 is out of range, or if tr and t0 do not follow from rho, s1 and s2. */
ZK_MUST_USE bool dsa_decode_secret_key(dsa_key *key, const uint8_t *encoded);

/* Computes the public key of a secret one. */
void dsa_encode_public_key(const dsa_key *key, uint8_t *out);
void dsa_decode_public_key(dsa_key *key, const uint8_t *encoded);
