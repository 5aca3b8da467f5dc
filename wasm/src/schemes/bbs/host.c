/* The host. There is no TPM, so it holds everything: the key by which the issuer admits it, and its credential. */
#include "pairing/show.h"
#include "schemes/bbs/proof.h"
#include "schemes/bbs/protocol.h"

typedef struct {
    bbs_signature signature;
    scalar entropy;
    bbs_value values[BBS_CREDENTIAL_VALUES];
    g1_point B;
} bbs_credential;

typedef struct {
    bbs_group group;
    bool has_key;
    bool joined;
    scalar x;
    bbs_credential credential;
} bbs_host;

static zk_status host_init(void *state, zk_call *call, zk_bytes params) {
    bbs_host *host = state;
    return bbs_group_start(&host->group, call, params);
}

static void host_release(void *state) {
    bbs_host *host = state;
    bbs_suite_release(&host->group.suite);
}

static zk_status host_trust(void *state, zk_call *call) {
    bbs_host *host = state;
    return bbs_group_trust(&host->group, call, call->input[0]);
}

static zk_status host_public_key(void *state, zk_call *call) {
    const bbs_host *host = state;
    g1_point X;
    ZK_REQUIRE(host->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    g1_mul(&X, &host->x, &g1_generator);
    g1_write(call, "X", &X);
    return zk_send(call, "host-key");
}

static zk_status host_generate_key(void *state, zk_call *call) {
    bbs_host *host = state;
    ZK_REQUIRE(!host->has_key, ZK_OUT_OF_ORDER, "it already has a key");
    scalar_random(&host->x, call->rng);
    scalar_show(call, "x", &host->x);
    host->has_key = true;
    return host_public_key(host, call);
}

static zk_status require_keys(const bbs_host *host, zk_call *call) {
    ZK_REQUIRE(host->group.key.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(host->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    return ZK_OK;
}

static zk_status host_start_join(void *state, zk_call *call) {
    ZK_TRY(require_keys(state, call));
    return host_public_key(state, call);
}

/* The blind and the secret follow from x and the issuer's key, so a Join keeps nothing between its steps. */
static void derive_values(bbs_value values[BBS_CREDENTIAL_VALUES], const bbs_host *host) {
    static const char *const PURPOSES[] = {"attestlab/bbs/blind", "attestlab/bbs/secret"};
    for (size_t i = 0; i < BBS_CREDENTIAL_VALUES; i++) {
        values[i] = (bbs_value){.is_disclosed = false};
        bbs_derive_scalar(&values[i].value, &host->group, &host->x, zk_view(host->group.key.bytes, G2_BYTES),
                          PURPOSES[i]);
    }
}

static zk_status host_respond(void *state, zk_call *call) {
    const bbs_host *host = state;
    uint8_t nonce[DAA_NONCE_BYTES];
    ZK_TRY(require_keys(host, call));
    ZK_TRY(zk_read_all(call, call->input[0], nonce, sizeof nonce));

    bbs_value values[BBS_CREDENTIAL_VALUES];
    g1_point points[2];
    g1_mul(&points[0], &host->x, &g1_generator);
    g1_write(call, "X", &points[0]);
    derive_values(values, host);
    scalar_show(call, "blind", &values[BBS_THE_BLIND].value);
    bbs_commit(call, &host->group.layout, values);
    zk_wipe(values, sizeof values);
    ZK_REQUIRE(!call->out_of_memory, ZK_NO_MEMORY, "its memory is full");

    scalar r;
    scalar h;
    scalar_random(&r, call->rng);
    g1_mul(&points[1], &r, &g1_generator);
    bbs_join_challenge(&h, &host->group, points, nonce, call->message.data + G1_BYTES);
    scalar_add_product(&r, &r, &h, &host->x);
    scalar_write(call, "h", &h);
    scalar_write(call, "s", &r);
    return zk_send(call, "join-response");
}

static zk_status read_credential(const bbs_host *host, zk_call *call, zk_bytes *from, bbs_credential *credential) {
    ZK_TRY(bbs_read_signature(call, from, &credential->signature));
    ZK_TRY(scalar_read(call, from, &credential->entropy));
    derive_values(credential->values, host);
    scalar *secret = &credential->values[BBS_THE_SECRET].value;
    scalar_add(secret, secret, &credential->entropy);
    bbs_sum_values(&credential->B, &host->group.layout, credential->values, BBS_CREDENTIAL_VALUES);
    return ZK_OK;
}

static zk_status keep_credential(bbs_host *host, zk_call *call, bbs_credential *credential) {
    zk_bytes encoded = call->input[0];
    ZK_TRY(read_credential(host, call, &encoded, credential));
    ZK_TRY(zk_read_end(call, encoded));
    ZK_TRY(bbs_check_signature(call, &host->group.suite, &host->group.key, &credential->signature, &credential->B));
    scalar_show(call, "secret", &credential->values[BBS_THE_SECRET].value);
    host->credential = *credential;
    host->joined = true;
    return ZK_OK;
}

static zk_status host_finish_join(void *state, zk_call *call) {
    bbs_credential credential;
    ZK_TRY(require_keys(state, call));
    zk_status status = keep_credential(state, call, &credential);
    zk_wipe(&credential, sizeof credential);
    return status;
}

/* Inputs: the verifier's nonce, the message, and the basename if there is one. */
static zk_status host_sign(void *state, zk_call *call) {
    const bbs_host *host = state;
    const zk_bytes *basename = zk_optional_input(call, 2);
    uint8_t context[RANDOM_BASENAME_BYTES];
    ZK_REQUIRE(host->joined, ZK_OUT_OF_ORDER, "it has not joined");
    ZK_TRY(zk_expect_length(call, call->input[0], DAA_NONCE_BYTES));
    if (basename != NULL) {
        ZK_TRY(bbs_check_context(call, *basename, false));
    } else {
        random_basename_draw(context, call->rng);
    }

    bbs_credential own = host->credential;
    bbs_presentation presentation = {{call->input[0], call->input[1]},
                                     basename != NULL ? *basename : zk_view(context, sizeof context)};
    bbs_prove(call, &host->group.layout, &own.signature, &own.B, own.values, &presentation);
    zk_wipe(&own, sizeof own);
    if (basename == NULL) zk_write(call, "context", context, sizeof context);
    return zk_send(call, "signature");
}

static void host_save(const void *state, zk_call *call) {
    const bbs_host *host = state;
    bbs_group_save(&host->group, call);
    zk_write_flag(call, "hasOwnKey", host->has_key);
    if (host->has_key) scalar_write(call, "x", &host->x);
    zk_write_flag(call, "joined", host->joined);
    if (!host->joined) return;
    bbs_write_signature(call, &host->credential.signature);
    scalar_write(call, "entropy", &host->credential.entropy);
}

static zk_status host_load(void *state, zk_call *call, zk_bytes *saved) {
    bbs_host *host = state;
    ZK_TRY(bbs_group_load(&host->group, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &host->has_key));
    if (host->has_key) ZK_TRY(bbs_read_scalar(call, saved, &host->x));
    ZK_TRY(zk_read_flag(call, saved, &host->joined));
    if (!host->joined) return ZK_OK;
    ZK_REQUIRE(host->group.key.present && host->has_key, ZK_BAD_STATE, "a credential needs an issuer and a key");
    return read_credential(host, call, saved, &host->credential);
}

static const zk_step_type HOST_STEPS[] = {
    {"trust", "Key Check", 1, 1, host_trust},
    {"generateKey", "Key Generation", 0, 0, host_generate_key},
    {"publicKey", "Key Export", 0, 0, host_public_key},
    {"startJoin", "Key Export", 0, 0, host_start_join},
    {"respond", "Commitment", 1, 1, host_respond},
    {"finishJoin", "Host Verify", 1, 1, host_finish_join},
    {"sign", "Proof", 2, 3, host_sign},
};

const zk_role_type BBS_HOST = {
    ZK_ROLE("host", bbs_host, HOST_STEPS),
    .init = host_init,
    .release = host_release,
    .save = host_save,
    .load = host_load,
};
