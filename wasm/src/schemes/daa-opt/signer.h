/* The host's arithmetic in Sign: all of a signature but the TPM's share of one response. */
#pragma once

#include "schemes/daa-opt/protocol.h"

/* The whole credential is secret: gpk alone yields every pseudonym of the platform. */
typedef struct {
    g1_point A;
    g1_point Y;   /* g1 + gpk + [u]h0 */
    g1_point gpk; /* [tsk + hsk]G */
    scalar x;
    scalar u;
    scalar hsk;
} opt_credential;

/* Y - [x]A, which is [gamma]A if the credential is good. */
void opt_credential_image(g1_point *out, const opt_credential *credential);

/* A credential, with a table for each point that Sign multiplies. */
typedef struct {
    opt_credential credential;
    g1_comb A;
    g1_comb image;
    g1_comb Y;
    g1_comb gpk;
    g1_comb G;
    g1_comb h0;
} opt_signer;

void opt_signer_prepare(opt_signer *signer, const opt_credential *credential, const daa_public_key *key);

/* A signature in the making. Its secrets would tie the signature to the credential. */
typedef struct {
    opt_signature signature;
    opt_commitments commitments;
    g1_point own_share;  /* [rh]G */
    g1_point rest_of_r1; /* [ru]h0 - [r3]Y' */
    scalar b;
    scalar mask[OPT_RESPONSES]; /* rh, rx, ru, r2 and r3 */
    scalar secret[OPT_RESPONSES];
} opt_draft;

/* Computes what needs no answer from the TPM. `J` is the basename's lines, or NULL. */
void opt_draft_start(opt_draft *draft, const opt_signer *signer, const pairing_lines *J, zk_stream *rng);

/* Completes R1 and M with the TPM's E. A later E replaces it. */
void opt_draft_commit(opt_draft *draft, const g1_point *E, const pairing_lines *J);

void opt_draft_respond(opt_draft *draft, const tpm_proof *proof);
