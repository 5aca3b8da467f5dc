/* The layouts of the messages that more than one role handles. Each reader takes a whole message. */
#pragma once

#include "schemes/ecc-daa/ecies.h"
#include "schemes/ecc-daa/protocol.h"

/* The issuer's challenge to a TPM. */
typedef struct {
    ecies_box sealed_key;
    uint8_t nonce[DAA_NONCE_BYTES];
} daa_join_request;

void daa_join_request_write(zk_call *call, const daa_join_request *request);
ZK_MUST_USE zk_status daa_join_request_read(zk_call *call, zk_bytes from, daa_join_request *request);

/* The TPM's key Q, with its proof (v, w). */
typedef struct {
    g1_point Q;
    scalar v;
    scalar w;
    uint8_t gamma[AES_BLOCK_BYTES];
    uint8_t nonce[DAA_NONCE_BYTES];
} daa_join_response;

void daa_join_response_write(zk_call *call, const daa_join_response *response);
ZK_MUST_USE zk_status daa_join_response_read(zk_call *call, zk_bytes from, daa_join_response *response);

/* What the hardened profile adds to a credential: D, and the issuer's proof (h, z) that it is [sk]B. */
typedef struct {
    g1_point D;
    scalar h;
    scalar z;
} daa_opening;

void daa_opening_write(zk_call *call, const daa_opening *opening);
ZK_MUST_USE zk_status daa_opening_read(zk_call *call, zk_bytes from, daa_opening *opening);

typedef struct {
    g1_point blinded[DAA_CREDENTIAL_POINTS];
    g1_point J;
    g1_point K;
    scalar h;
    scalar s;
    uint8_t verifier_nonce[DAA_NONCE_BYTES];
    uint8_t tpm_nonce[DAA_NONCE_BYTES];
} daa_signature;

void daa_signature_write(zk_call *call, const daa_signature *signature);
ZK_MUST_USE zk_status daa_signature_read(zk_call *call, zk_bytes from, daa_signature *signature);

/* The TPM's share of a signature: K, h, s and nT, after J in the hardened profile. */
void daa_share_write(zk_call *call, const daa_signature *signature, bool hardened);
ZK_MUST_USE zk_status daa_share_read(zk_call *call, zk_bytes from, daa_signature *signature, bool hardened);
