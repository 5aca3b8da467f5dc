/* What the roles of DAA_OPT (Yang, Chen, Zhang, Newton, Yang and Xi, 2021) share: layouts and hashes. The
 * construction is reconstructed, without attributes. A credential is a BBS+ signature on gsk = tsk + hsk. */
#pragma once

#include "pairing/gt.h"
#include "schemes/daa/verifier.h"
#include "schemes/tpm2/wire.h"

/* The generators beside G = P1, in daa_public_key. */
enum { OPT_G1, OPT_H0 };

extern const zk_role_type OPT_ISSUER;
extern const zk_role_type OPT_TPM;
extern const zk_role_type OPT_HOST;
extern const zk_role_type OPT_VERIFIER;

/* What the TPM hashes and signs: a label and one or two digests. */
typedef struct {
    uint8_t bytes[4 + 2 * SHA256_BYTES];
    size_t len;
} opt_signed_data;

/* Tests whether the proof's c is the TPM's challenge for this data. */
bool opt_challenge_matches(const scalar *c, const scalar *nonce, const opt_signed_data *data);

typedef struct {
    g1_point tpk;
    g1_point C;
    tpm_proof tpm_proof;
    scalar ch;
    scalar sh;
    scalar su;
} opt_join_response;

void opt_join_response_write(zk_call *call, const opt_join_response *response);
ZK_MUST_USE zk_status opt_join_response_read(zk_call *call, zk_bytes from, opt_join_response *response);

void opt_join_data(opt_signed_data *out, const daa_public_key *key, const g1_point *tpk, const g1_point *E,
                   const uint8_t issuer_nonce[DAA_NONCE_BYTES]);

/* Computes ch, the challenge of the host's proof in Join. R is that proof's commitment. */
void opt_join_challenge(scalar *ch, const daa_public_key *key, const opt_join_response *response, const g1_point *R,
                        const uint8_t issuer_nonce[DAA_NONCE_BYTES]);

/* A signature's points. With a basename there is no B, and K lies in GT. */
enum { OPT_T1, OPT_T2, OPT_Y, OPT_B, OPT_K, OPT_POINTS };

/* The secrets that a signature proves knowledge of: gsk, x, u - t2 t3, t2 and t3. */
enum { OPT_FOR_KEY, OPT_FOR_X, OPT_FOR_U, OPT_FOR_T2, OPT_FOR_T3, OPT_RESPONSES };

typedef struct {
    bool has_basename;
    g1_point point[OPT_POINTS];
    fp12 pseudonym; /* K, with a basename */
    scalar c;
    scalar s[OPT_RESPONSES];
    scalar tpm_nonce;
} opt_signature;

void opt_signature_write(zk_call *call, const opt_signature *signature);
ZK_MUST_USE zk_status opt_signature_read(zk_call *call, zk_bytes from, opt_signature *signature, bool has_basename);

/* R1, R2 and, without a basename, M. */
enum { OPT_R1, OPT_R2, OPT_M, OPT_COMMITMENT_POINTS };

typedef struct {
    g1_point point[OPT_COMMITMENT_POINTS];
    fp12 in_gt; /* M, with a basename */
} opt_commitments;

/* What a signature is on. */
typedef struct {
    const zk_bytes *basename;
    uint8_t verifier_nonce[DAA_NONCE_BYTES];
    uint8_t message_digest[SHA256_BYTES];
} opt_subject;

void opt_sign_data(opt_signed_data *out, const daa_public_key *key, const opt_signature *signature,
                   const opt_commitments *commitments, const opt_subject *subject);

/* The lines of J, the basename's hash in G2. */
void opt_basename_lines(pairing_lines *out, zk_bytes basename);

/* Checks e(point, W) = e(image, P2), which says that image = [gamma]point. */
ZK_MUST_USE zk_status opt_check_credential(const daa_trusted_key *issuer, zk_call *call, const g1_point *point,
                                           const g1_point *image);
