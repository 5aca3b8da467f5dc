/* What the roles of ECC-DAA (Chen, Page and Smart, 2010) share: sizes, the profile and the hashes. */
#pragma once

#include "hash/aes.h"
#include "schemes/daa/credential.h"
#include "schemes/daa/issuer.h"
#include "schemes/daa/verifier.h"

enum {
    DAA_ISSUER_ID_BYTES = 32, /* K_I */
    DAA_COUNTER_BYTES = 4,    /* cnt */
    DAA_XY_BYTES = 2 * G2_BYTES,
};

extern const zk_role_type DAA_ISSUER;
extern const zk_role_type DAA_TPM;
extern const zk_role_type DAA_HOST;
extern const zk_role_type DAA_VERIFIER;

ZK_MUST_USE zk_status daa_parse_profile(bool *hardened, zk_call *call, zk_bytes params);

/* J: the basename's hash, or a random point if there is none. */
void daa_base_point(g1_point *out, const zk_bytes *basename, zk_stream *rng);

/* H2, the challenge of the TPM's proof in Join. U is its commitment. */
void daa_join_challenge(scalar *v, const g1_point *Q, const g1_point *U, const uint8_t xy[DAA_XY_BYTES],
                        const uint8_t issuer_nonce[DAA_NONCE_BYTES]);

/* gamma, which shows that the proof came from the TPM that could read kM. */
void daa_join_mac(uint8_t gamma[AES_BLOCK_BYTES], const uint8_t mac_key[EMAC_KEY_BYTES], const g1_point *Q,
                  const scalar *v, const scalar *w);

/* The challenge of the hardened issuer's proof that D = [sk]B. `points` is Q, B, D and two commitments. */
void daa_open_challenge(scalar *h, const g1_point points[5]);

/* H4. Departure: it covers the issuer's key. */
void daa_credential_digest(scalar *c, const uint8_t xy[DAA_XY_BYTES], const g1_point blinded[DAA_CREDENTIAL_POINTS],
                           const uint8_t verifier_nonce[DAA_NONCE_BYTES]);

/* H5. `points` is J, K and the two commitments. */
void daa_sign_challenge(scalar *h, const scalar *c, zk_bytes message, const zk_bytes *basename,
                        const g1_point points[4], const uint8_t tpm_nonce[DAA_NONCE_BYTES]);
