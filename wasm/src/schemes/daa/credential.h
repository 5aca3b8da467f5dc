/* The credential of ECC-DAA and ECDAA, a Camenisch-Lysyanskaya signature on the TPM's key. */
#pragma once

#include "base/call.h"
#include "schemes/daa/key_lines.h"

/* The points of the issuer's key. */
enum { DAA_X, DAA_Y };

/* A credential's points, and their randomised forms R, S, T and W, in this order. */
enum { DAA_A, DAA_B, DAA_C, DAA_D, DAA_CREDENTIAL_POINTS };

/* Draws r, and computes A = [r]P1, B = [y]A, D = [r y]Q and C = [x](A + D). `t` receives r y, which is secret. */
void daa_make_credential(zk_call *call, g1_point credential[DAA_CREDENTIAL_POINTS], scalar *t,
                         const scalar secret[DAA_KEY_MAX_POINTS], const g1_point *Q);

/* Multiplies each point of a credential by one fresh scalar l, through the point's table. Whoever learns l can tie the
 * result to the credential. */
void daa_blind_credential(zk_call *call, g1_point blinded[DAA_CREDENTIAL_POINTS], scalar *l,
                          const g1_comb combs[DAA_CREDENTIAL_POINTS]);

/* Checks e(A, Y) = e(B, P2) and e(A + D, X) = e(C, P2). */
ZK_MUST_USE zk_status daa_check_credential(const daa_key_lines *lines, zk_call *call,
                                           const g1_point credential[DAA_CREDENTIAL_POINTS]);
