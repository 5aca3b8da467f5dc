/* The message "credential": A, B, C and D, and a proof that B and D are the same multiple of the generator and Q. A
 * TPM 2.0 cannot compute D itself, and without the proof an issuer could certify a key that is not the TPM's. */
#pragma once

#include "schemes/ecdaa/protocol.h"

ZK_MUST_USE zk_status ecdaa_send_credential(const daa_issuer *issuer, zk_call *call, const g1_point *Q);

/* Checks the proof and the two equations. */
ZK_MUST_USE zk_status ecdaa_read_credential(const daa_trusted_key *issuer, zk_call *call, zk_bytes from,
                                            const g1_point *Q, g1_point credential[DAA_CREDENTIAL_POINTS]);
