/* The host's side of one proof by the TPM: Commit, Hash and Sign, in that order. */
#pragma once

#include "schemes/tpm2/wire.h"

/* A host commits again if it cannot use the TPM's nonce. That happens once in 36 times at worst, so the host gives up
 * with odds below 2^-80. */
enum { TPM_MOST_COMMITMENTS = 16 };

typedef struct {
    uint8_t handle[TPM_HANDLE_BYTES];
    uint8_t counter[TPM_COUNTER_BYTES];
    uint8_t digest[SHA256_BYTES];
} tpm_client;

/* Takes what the TPM's generateKey sent. */
ZK_MUST_USE zk_status tpm_client_attach(tpm_client *client, zk_call *call, zk_bytes loaded_key, g1_point *tpk);

/* `pseudonym` receives K and L, and is NULL if the command had no basename. */
ZK_MUST_USE zk_status tpm_client_read_commitment(tpm_client *client, zk_call *call, zk_bytes response, g1_point *E,
                                                 g1_point pseudonym[2]);

/* The data is the parts, end to end. */
ZK_MUST_USE zk_status tpm_client_send_hash(tpm_client *client, zk_call *call, const zk_bytes *parts, size_t count);

/* Turns the response to Hash into the command Sign. */
ZK_MUST_USE zk_status tpm_client_send_sign(const tpm_client *client, zk_call *call, zk_bytes response);

/* Names the scheme and the open commitment, in a command that signs. */
void tpm_client_write_scheme(const tpm_client *client, zk_call *call);

/* Reads the last parameter of a response. The proof is on the client's digest. */
ZK_MUST_USE zk_status tpm_client_read_proof(const tpm_client *client, zk_call *call, zk_bytes signature,
                                            tpm_proof *proof);
