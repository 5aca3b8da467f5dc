#include "schemes/ecc-daa/messages.h"

void daa_join_request_write(zk_call *call, const daa_join_request *request) {
    ecies_write(call, &request->sealed_key);
    zk_write(call, "nI", request->nonce, DAA_NONCE_BYTES);
}

zk_status daa_join_request_read(zk_call *call, zk_bytes from, daa_join_request *request) {
    ZK_TRY(ecies_read(call, &from, &request->sealed_key));
    return zk_read_all(call, from, request->nonce, DAA_NONCE_BYTES);
}

void daa_join_response_write(zk_call *call, const daa_join_response *response) {
    g1_write(call, "Q", &response->Q);
    scalar_write(call, "v", &response->v);
    scalar_write(call, "w", &response->w);
    zk_write(call, "γ", response->gamma, AES_BLOCK_BYTES);
    zk_write(call, "nI", response->nonce, DAA_NONCE_BYTES);
}

zk_status daa_join_response_read(zk_call *call, zk_bytes from, daa_join_response *response) {
    ZK_TRY(g1_read(call, &from, &response->Q));
    ZK_TRY(scalar_read(call, &from, &response->v));
    ZK_TRY(scalar_read(call, &from, &response->w));
    ZK_TRY(zk_read(call, &from, response->gamma, AES_BLOCK_BYTES));
    return zk_read_all(call, from, response->nonce, DAA_NONCE_BYTES);
}

void daa_opening_write(zk_call *call, const daa_opening *opening) {
    g1_write(call, "D", &opening->D);
    scalar_write(call, "h", &opening->h);
    scalar_write(call, "z", &opening->z);
}

zk_status daa_opening_read(zk_call *call, zk_bytes from, daa_opening *opening) {
    ZK_TRY(g1_read(call, &from, &opening->D));
    ZK_TRY(scalar_read(call, &from, &opening->h));
    ZK_TRY(scalar_read(call, &from, &opening->z));
    return zk_read_end(call, from);
}

static void write_proof(zk_call *call, const daa_signature *signature, bool with_base) {
    if (with_base) g1_write(call, "J", &signature->J);
    g1_write(call, "K", &signature->K);
    scalar_write(call, "h", &signature->h);
    scalar_write(call, "s", &signature->s);
}

static zk_status read_proof(zk_call *call, zk_bytes *from, daa_signature *signature, bool with_base) {
    if (with_base) ZK_TRY(g1_read(call, from, &signature->J));
    ZK_TRY(g1_read(call, from, &signature->K));
    ZK_TRY(scalar_read(call, from, &signature->h));
    return scalar_read(call, from, &signature->s);
}

void daa_signature_write(zk_call *call, const daa_signature *signature) {
    static const char *const NAMES[DAA_CREDENTIAL_POINTS] = {"R", "S", "T", "W"};
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) g1_write(call, NAMES[i], &signature->blinded[i]);
    write_proof(call, signature, true);
    zk_write(call, "nV", signature->verifier_nonce, DAA_NONCE_BYTES);
    zk_write(call, "nT", signature->tpm_nonce, DAA_NONCE_BYTES);
}

zk_status daa_signature_read(zk_call *call, zk_bytes from, daa_signature *signature) {
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) ZK_TRY(g1_read(call, &from, &signature->blinded[i]));
    ZK_TRY(read_proof(call, &from, signature, true));
    ZK_TRY(zk_read(call, &from, signature->verifier_nonce, DAA_NONCE_BYTES));
    return zk_read_all(call, from, signature->tpm_nonce, DAA_NONCE_BYTES);
}

void daa_share_write(zk_call *call, const daa_signature *signature, bool hardened) {
    write_proof(call, signature, hardened);
    zk_write(call, "nT", signature->tpm_nonce, DAA_NONCE_BYTES);
}

zk_status daa_share_read(zk_call *call, zk_bytes from, daa_signature *signature, bool hardened) {
    ZK_TRY(read_proof(call, &from, signature, hardened));
    return zk_read_all(call, from, signature->tpm_nonce, DAA_NONCE_BYTES);
}
