#include "schemes/daa-opt/tpm_client.h"

enum { TICKET_HEADER_BYTES = 6, TICKET_MAX_MAC_BYTES = 64 };

zk_status tpm_client_send_commit(const tpm_client *client, zk_call *call) {
    tpm_start_command(call, TPM_COMMIT, client->handle);
    tpm_write_constant(call, "P1", TPM_NO_POINT);
    tpm_write_constant(call, "s2,y2", TPM_NO_BASENAME);
    return tpm_send_command(call, "commit-command");
}

zk_status tpm_client_read_commitment(tpm_client *client, zk_call *call, zk_bytes response, g1_point *E) {
    ZK_TRY(tpm_open_response(call, &response, TPM_COMMIT));
    ZK_TRY(tpm_read_constant(call, &response, TPM_NO_POINT));
    ZK_TRY(tpm_read_constant(call, &response, TPM_NO_POINT));
    ZK_TRY(tpm_read_point(call, &response, E));
    return zk_read_all(call, response, client->counter, sizeof client->counter);
}

zk_status tpm_client_send_hash(tpm_client *client, zk_call *call, const opt_signed_data *data) {
    tpm_digest(client->digest, zk_view(data->bytes, data->len));
    zk_declassify(client->digest, sizeof client->digest); /* the data is sent */
    tpm_start_command(call, TPM_HASH, client->handle);
    tpm_write_sized(call, "data", zk_view(data->bytes, data->len));
    tpm_write_constant(call, "algorithm,hierarchy", TPM_SHA256_AS_OWNER);
    return tpm_send_command(call, "hash-command");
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
    tpm_write_constant(call, "scheme", TPM_ECDAA_SHA256);
    zk_write(call, "counter", client->counter, sizeof client->counter);
    zk_write(call, "ticket", ticket.data, ticket.len);
    return tpm_send_command(call, "sign-command");
}

zk_status tpm_client_read_proof(const tpm_client *client, zk_call *call, zk_bytes response, opt_tpm_proof *proof,
                                bool *usable) {
    ZK_TRY(tpm_open_response(call, &response, TPM_SIGN));
    ZK_TRY(tpm_read_constant(call, &response, TPM_ECDAA_SHA256));
    size_t before_nonce = response.len;
    ZK_TRY(tpm_read_scalar(call, &response, &proof->nonce));
    size_t nonce_len = before_nonce - response.len - 2;
    ZK_TRY(tpm_read_scalar(call, &response, &proof->s));

    uint8_t space[CURVE_BYTES];
    *usable = nonce_len > 0 && nonce_len == tpm_trim_nonce(space, &proof->nonce).len;
    tpm_challenge(&proof->c, &proof->nonce, client->digest);
    return zk_read_end(call, response);
}
