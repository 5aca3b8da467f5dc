/* The host's side of one proof by the TPM: Commit, Hash and Sign, in that order. */
#pragma once

#include "schemes/daa-opt/protocol.h"

typedef struct {
    uint8_t handle[TPM_HANDLE_BYTES];
    uint8_t counter[TPM_COUNTER_BYTES];
    uint8_t digest[SHA256_BYTES];
} tpm_client;

ZK_MUST_USE zk_status tpm_client_send_commit(const tpm_client *client, zk_call *call);
ZK_MUST_USE zk_status tpm_client_read_commitment(tpm_client *client, zk_call *call, zk_bytes response, g1_point *E);

ZK_MUST_USE zk_status tpm_client_send_hash(tpm_client *client, zk_call *call, const opt_signed_data *data);

/* Turns the response to Hash into the command Sign. */
ZK_MUST_USE zk_status tpm_client_send_sign(const tpm_client *client, zk_call *call, zk_bytes response);

/* A TPM that pads its nonce with zeros has hashed them too, and no verifier would. Then the proof is not
 * `usable`, and the host must commit again. */
ZK_MUST_USE zk_status tpm_client_read_proof(const tpm_client *client, zk_call *call, zk_bytes response,
                                            opt_tpm_proof *proof, bool *usable);
