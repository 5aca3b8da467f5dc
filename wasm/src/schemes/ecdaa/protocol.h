/* What the roles of ECDAA share: encodings, hashes and the proof of the key. On BN_P256 the bytes are those of
 * xaptum/ecdaa 1.0. On BN_P638 the layouts are the same, and points of G1 are compressed.
 *
 * H is SHA-256 of its arguments, end to end, modulo q. */
#pragma once

#include "schemes/daa/showing.h"
#include "schemes/tpm2/wire.h"

enum {
    ECDAA_IS_XAPTUMS = CURVE_BYTES == 32,
    ECDAA_POINT_BYTES = ECDAA_IS_XAPTUMS ? 1 + 2 * CURVE_BYTES : G1_BYTES,
    ECDAA_COUNTER_BYTES = 4,
    ECDAA_MOST_BASENAME_BYTES = 128 - ECDAA_COUNTER_BYTES, /* TPM2_Commit takes 128 bytes */
};

extern const zk_role_type ECDAA_ISSUER;
extern const zk_role_type ECDAA_TPM;
extern const zk_role_type ECDAA_HOST;
extern const zk_role_type ECDAA_VERIFIER;
extern const zk_role_type ECDAA_BARE_ISSUER;
extern const zk_role_type ECDAA_BARE_VERIFIER;

/* x and y, with no prefix. The identity is zeros. */
void ecdaa_coordinates(uint8_t out[2 * CURVE_BYTES], const g1_point *point);

void ecdaa_point_to_bytes(uint8_t out[ECDAA_POINT_BYTES], const g1_point *point);
void ecdaa_point_write(zk_call *call, const char *field, const g1_point *point);
ZK_MUST_USE zk_status ecdaa_point_read(zk_call *call, zk_bytes *from, g1_point *out);

/* R, S, T and W. */
void ecdaa_blinded_write(zk_call *call, const g1_point blinded[DAA_CREDENTIAL_POINTS]);
ZK_MUST_USE zk_status ecdaa_blinded_read(zk_call *call, zk_bytes *from, g1_point blinded[DAA_CREDENTIAL_POINTS]);

/* H of the points and then the `count` strings. */
void ecdaa_hash(scalar *out, const g1_point *points, size_t point_count, const zk_bytes *rest, size_t count);

/* Signatures follow Xaptum's rule for a basename's point, and the TPM's reports follow Surrey's. */
typedef enum { ECDAA_FOR_SIGNATURES, ECDAA_FOR_REPORTS } ecdaa_use;

/* J, and the counter that a TPM must hash before the basename to find J's x. An empty basename is refused, since
 * Xaptum's form reads it as none and the caller expects a pseudonym. */
ZK_MUST_USE zk_status ecdaa_base_point(zk_call *call, g1_point *J, uint8_t counter[ECDAA_COUNTER_BYTES],
                                       zk_bytes basename, ecdaa_use use);

/* The proof that W = [f]S, and under a basename that K = [f]J. In a Join, S is the generator and W is Q. */
typedef struct {
    daa_showing shown;
    g1_point E; /* [r]S */
    g1_point L; /* [r]J */
    tpm_proof proof;
} ecdaa_signature;

/* Reads K, and derives J, if there is a basename. Nothing may follow. */
ZK_MUST_USE zk_status ecdaa_pseudonym_read(zk_call *call, zk_bytes from, daa_showing *shown, const zk_bytes *basename,
                                           ecdaa_use use);

/* Finds the E and L that the proof implies. */
void ecdaa_recommit(ecdaa_signature *signature);

/* The TPM hashes these parts, end to end. E, S and W come first. Under a basename L, J, K and the basename follow. The
 * nonce and the message come last. */
typedef struct {
    uint8_t points[6 * ECDAA_POINT_BYTES];
    zk_bytes parts[4];
} ecdaa_signed_data;

void ecdaa_data_of(ecdaa_signed_data *out, const ecdaa_signature *signature, const daa_claim *claim);

/* Reduces a digest modulo q in place, and returns false if that changed it. Xaptum's form signs the reduced digest and
 * a TPM the unreduced one, so a TPM's proof is usable only if the two are the same. */
bool ecdaa_reduce_digest(uint8_t digest[SHA256_BYTES]);

/* Tests c = H(k, H(data)), for a signature whose E and L are still to be found. */
bool ecdaa_proof_holds(ecdaa_signature *signature, const daa_claim *claim);

/* Q, c, s and k. */
void ecdaa_join_response_write(zk_call *call, const ecdaa_signature *response);
ZK_MUST_USE zk_status ecdaa_join_response_read(zk_call *call, zk_bytes from, ecdaa_signature *response);
ZK_MUST_USE zk_status ecdaa_check_join_response(zk_call *call, ecdaa_signature *response, zk_bytes issuer_nonce);

/* c, s, R, S, T, W, k, and K under a basename. */
void ecdaa_signature_write(zk_call *call, const ecdaa_signature *signature);
ZK_MUST_USE zk_status ecdaa_signature_read(zk_call *call, zk_bytes from, ecdaa_signature *signature,
                                           const zk_bytes *basename);
