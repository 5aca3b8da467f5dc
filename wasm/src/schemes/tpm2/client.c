#include "schemes/tpm2/client.h"

enum { TICKET_HEADER_BYTES = 6, TICKET_MAX_MAC_BYTES = 64 };

zk_status tpm_client_attach(tpm_client *client, zk_call *call, zk_bytes loaded_key, g1_point *tpk) {
    ZK_TRY(zk_read(call, &loaded_key, client->handle, TPM_HANDLE_BYTES));
    return g1_read_all(call, loaded_key, tpk);
}

zk_status tpm_client_read_commitment(tpm_client *client, zk_call *call, zk_bytes response, g1_point *E,
                                     g1_point pseudonym[2]) {
    ZK_TRY(tpm_open_response(call, &response, TPM_COMMIT));
    for (size_t i = 0; i < 2; i++) {
        ZK_TRY(pseudonym != NULL ? tpm_read_point(call, &response, &pseudonym[i])
                                 : tpm_read_constant(call, &response, TPM_NO_POINT));
    }
    ZK_TRY(tpm_read_point(call, &response, E));
    return zk_read_all(call, response, client->counter, sizeof client->counter);
}

zk_status tpm_client_send_hash(tpm_client *client, zk_call *call, const zk_bytes *parts, size_t count) {
    size_t len = 0;
    for (size_t i = 0; i < count; i++) len += parts[i].len;
    zk_sha256_of_parts(client->digest, parts, count);
    zk_declassify(client->digest, sizeof client->digest); /* the data is sent */

    bool fits = len <= TPM_MAX_DATA_BYTES;
    uint8_t *data;
    tpm_start_command(call, fits ? TPM_HASH : TPM_HASH_SEQUENCE, NULL);
    ZK_TRY(zk_add_field(call, &data, "data", (fits ? 2 : 0) + len));
    if (fits) {
        *data++ = (uint8_t)(len >> 8);
        *data++ = (uint8_t)len;
    }
    for (size_t i = 0; i < count; data += parts[i++].len) zk_copy(data, parts[i].data, parts[i].len);
    if (fits) tpm_write_constant(call, "algorithm,hierarchy", TPM_SHA256_AS_OWNER);
    return tpm_send_command(call, "hash-command");
}

void tpm_client_write_scheme(const tpm_client *client, zk_call *call) {
    tpm_write_constant(call, "scheme", TPM_ECDAA_SHA256);
    zk_write(call, "counter", client->counter, sizeof client->counter);
}

zk_status tpm_client_send_sign(const tpm_client *client, zk_call *call, zk_bytes response) {
    zk_bytes digest;
    ZK_TRY(tpm_open_response(call, &response, TPM_HASH));
    ZK_TRY(tpm_read_sized(call, &response, &digest, SHA256_BYTES));
    ZK_CHECK(digest.len == SHA256_BYTES && zk_equal(digest.data, client->digest, SHA256_BYTES), "tpm-digest");

    /* Only the TPM can judge its ticket, so the host just finds where that ends. */
    zk_bytes ticket = response;
    zk_bytes mac;
    uint8_t header[TICKET_HEADER_BYTES];
    ZK_TRY(zk_read(call, &response, header, sizeof header));
    ZK_TRY(tpm_read_sized(call, &response, &mac, TICKET_MAX_MAC_BYTES));
    ZK_TRY(zk_read_end(call, response));

    tpm_start_command(call, TPM_SIGN, client->handle);
    tpm_write_sized(call, "digest", digest);
    tpm_client_write_scheme(client, call);
    zk_write(call, "ticket", ticket.data, ticket.len);
    return tpm_send_command(call, "sign-command");
}

zk_status tpm_client_read_proof(const tpm_client *client, zk_call *call, zk_bytes signature, tpm_proof *proof) {
    ZK_TRY(tpm_read_constant(call, &signature, TPM_ECDAA_SHA256));
    ZK_TRY(tpm_read_nonce(call, &signature, proof));
    ZK_TRY(tpm_read_scalar(call, &signature, &proof->s));
    tpm_challenge(&proof->c, proof, client->digest);
    return zk_read_end(call, signature);
}
