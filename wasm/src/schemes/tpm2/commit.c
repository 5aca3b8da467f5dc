#include "schemes/tpm2/commit.h"

#include "schemes/tpm2/software.h"

zk_status tpm_client_send_commit(const tpm_client *client, zk_call *call, const g1_point *P1, zk_bytes s2,
                                 const g1_point *J) {
    uint8_t y[CURVE_BYTES];
    if (s2.len > 0) fp_to_bytes(y, &J->y);
    tpm_start_command(call, TPM_COMMIT, client->handle);
    tpm_write_point(call, "P1", P1);
    tpm_write_sized(call, "s2", s2);
    tpm_write_sized(call, "y2", zk_view(y, s2.len > 0 ? sizeof y : 0));
    return tpm_send_command(call, "commit-command");
}

/* J's x is the hash of s2, so that the host cannot choose the point that the key multiplies. */
static zk_status read_base_point(zk_call *call, zk_bytes *parameters, zk_bytes s2, g1_point *J) {
    uint8_t digest[SHA256_BYTES];
    zk_bytes y;
    ZK_TRY(tpm_read_sized(call, parameters, &y, CURVE_BYTES));
    ZK_TRY(zk_expect_length(call, y, s2.len > 0 ? CURVE_BYTES : 0));
    if (s2.len == 0) return ZK_OK;
    zk_sha256_of(digest, s2);
    *J = (g1_point){.is_identity = false};
    fp_from_long_bytes(&J->x, digest, sizeof digest);
    ZK_CHECK(fp_from_bytes(&J->y, y.data) && tpm_is_on_curve(J), "on-curve");
    return ZK_OK;
}

zk_status software_tpm_commit_to_any(void *state, zk_call *call) {
    zk_bytes parameters;
    zk_bytes s2;
    g1_point P1;
    g1_point J;
    ZK_TRY(software_tpm_accept(state, call, TPM_COMMIT, &parameters));
    ZK_TRY(tpm_read_point(call, &parameters, &P1));
    ZK_TRY(tpm_read_sized(call, &parameters, &s2, TPM_MOST_S2_BYTES));
    ZK_TRY(read_base_point(call, &parameters, s2, &J));
    ZK_TRY(zk_read_end(call, parameters));
    return software_tpm_commit(state, call, &P1, s2.len > 0 ? &J : NULL);
}

zk_status software_tpm_pad_nonces(void *state, zk_call *call, zk_bytes params) {
    software_tpm *tpm = state;
    (void)params;
    tpm->pads_nonce = true;
    return ZK_OK;
}
