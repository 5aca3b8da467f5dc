/* The plain form's host. Its chip is the whole member, so it only carries messages. */
#include "schemes/epid/member.h"

typedef struct {
    bool attached;
    g1_point tpk;
} plain_host;

static zk_status host_attach(void *state, zk_call *call) {
    plain_host *host = state;
    ZK_REQUIRE(!host->attached, ZK_OUT_OF_ORDER, "it already has a TPM");
    ZK_TRY(g1_read_all(call, call->input[0], &host->tpk));
    host->attached = true;
    return ZK_OK;
}

static zk_status require_tpm(const plain_host *host, zk_call *call) {
    ZK_REQUIRE(host->attached, ZK_OUT_OF_ORDER, "it has no TPM yet");
    return ZK_OK;
}

static zk_status host_start_join(void *state, zk_call *call) {
    const plain_host *host = state;
    ZK_TRY(require_tpm(host, call));
    g1_write(call, "tpk", &host->tpk);
    return zk_send(call, "tpm-key");
}

static zk_status carry(const plain_host *host, zk_call *call, const char *name) {
    ZK_TRY(require_tpm(host, call));
    zk_write(call, "bytes", call->input[0].data, call->input[0].len);
    return zk_send(call, name);
}

static zk_status host_forward_request(void *state, zk_call *call) {
    return carry(state, call, "member-request");
}

static zk_status host_forward_response(void *state, zk_call *call) {
    ZK_TRY(require_tpm(state, call));
    return epid_send_join_response(call, call->input[0], "join-response");
}

static zk_status host_finish_join(void *state, zk_call *call) {
    return carry(state, call, "member-credential");
}

static zk_status host_take_list(void *state, zk_call *call) {
    return carry(state, call, "member-list");
}

/* Inputs: the verifier's nonce, the message, and the basename if there is one. */
static zk_status host_start_sign(void *state, zk_call *call) {
    const zk_bytes *basename = zk_optional_input(call, 2);
    ZK_TRY(require_tpm(state, call));
    ZK_TRY(zk_expect_length(call, call->input[0], EPID_NONCE_BYTES));
    zk_write_be32(call, "length", basename != NULL ? (uint32_t)basename->len + 1 : 0);
    if (basename != NULL && basename->len > 0) zk_write(call, "basename", basename->data, basename->len);
    zk_write(call, "nV", call->input[0].data, EPID_NONCE_BYTES);
    if (call->input[1].len > 0) zk_write(call, "message", call->input[1].data, call->input[1].len);
    return zk_send(call, "member-command");
}

static zk_status host_finish_sign(void *state, zk_call *call) {
    ZK_TRY(require_tpm(state, call));
    return epid_send_signature(call, call->input[0], "signature");
}

static void host_save(const void *state, zk_call *call) {
    const plain_host *host = state;
    zk_write_flag(call, "attached", host->attached);
    if (host->attached) g1_write(call, "tpk", &host->tpk);
}

static zk_status host_load(void *state, zk_call *call, zk_bytes *saved) {
    plain_host *host = state;
    ZK_TRY(zk_read_flag(call, saved, &host->attached));
    return host->attached ? g1_read(call, saved, &host->tpk) : ZK_OK;
}

static const zk_step_type HOST_STEPS[] = {
    {"attach", "Relay", 1, 1, host_attach},
    {"startJoin", "Relay", 0, 0, host_start_join},
    {"forwardRequest", "Relay", 1, 1, host_forward_request},
    {"forwardResponse", "Relay", 1, 1, host_forward_response},
    {"finishJoin", "Relay", 1, 1, host_finish_join},
    {"takeList", "Relay", 1, 1, host_take_list},
    {"startSign", "Relay", 2, 3, host_start_sign},
    {"finishSign", "Relay", 1, 1, host_finish_sign},
};

const zk_role_type EPID_HOST = {ZK_ROLE("host", plain_host, HOST_STEPS), .save = host_save, .load = host_load};
