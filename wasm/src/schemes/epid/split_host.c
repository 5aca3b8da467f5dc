/* The split form's host. It does all of the member's work but that on f. Each proof of f is one round of the TPM's
 * Commit, Hash and Sign. */
#include "pairing/long_sum.h"
#include "schemes/epid/member.h"
#include "schemes/tpm2/commit.h"

enum { RANDOM_BASENAME_BYTES = 32, MOST_REPEATED_BYTES = 32 * 1024 * 1024 };

/* The stage says which message the host waits for. */
typedef enum {
    HOST_IDLE,
    HOST_AWAITS_REQUEST,
    HOST_AWAITS_COMMITMENT,
    HOST_AWAITS_DIGEST,
    HOST_AWAITS_JOIN_PROOF,
    HOST_AWAITS_SIGN_PROOF,
} host_stage;

/* No command gives [f]B' for an entry's B', so each entry takes two rounds. The first only yields that power, which is
 * ([s]B' - E) / e. */
typedef enum { ROUND_OF_JOIN, ROUND_OF_BASIC, ROUND_OF_POWER, ROUND_OF_ENTRY } host_round;

/* An exchange that is under way. It is wiped when it ends, in whatever way. */
typedef struct {
    host_stage stage;
    host_round round;
    unsigned commitments;
    size_t entries_done;
    uint8_t nonce[EPID_NONCE_BYTES];
    uint8_t s2[TPM_MOST_S2_BYTES];
    size_t s2_len;
    g1_point kept; /* F in a Join; for an entry it is E, and then the power */
    epid_signing signing;
    zk_buffer message;
} host_exchange;

typedef struct {
    epid_member member;
    bool attached;
    g1_point tpk;
    tpm_client tpm;
    bool has_F;
    g1_point F;
    host_exchange exchange;
} split_host;

static void end_exchange(split_host *host) {
    epid_end_signing(&host->exchange.signing);
    zk_buffer_free(&host->exchange.message);
    zk_wipe(&host->exchange, sizeof host->exchange);
}

static void host_release(void *state) {
    split_host *host = state;
    end_exchange(host);
    zk_buffer_free(&host->member.revoked.encoded);
}

typedef zk_status (*host_move)(split_host *host, zk_call *call);

/* Makes a move, which names the next stage if there is one. A refused message ends the exchange. */
static zk_status advance(split_host *host, zk_call *call, host_stage expected, host_move move) {
    ZK_REQUIRE(host->exchange.stage == expected, ZK_OUT_OF_ORDER, "it is not waiting for that message");
    host->exchange.stage = HOST_IDLE;
    zk_status status = move(host, call);
    if (status != ZK_OK || host->exchange.stage == HOST_IDLE) end_exchange(host);
    return status;
}

/* The TPM's key signs with SHA-256 alone. */
static zk_status host_trust(void *state, zk_call *call) {
    zk_bytes key = call->input[0];
    ZK_CHECK(key.len != EPID_KEY_BYTES || (key.data[1] & 0xF) == EPID_SHA256, "group-id");
    return epid_trust_input(state, call);
}

static zk_status host_attach(void *state, zk_call *call) {
    split_host *host = state;
    ZK_REQUIRE(!host->attached, ZK_OUT_OF_ORDER, "it already has a TPM");
    ZK_TRY(tpm_client_attach(&host->tpm, call, call->input[0], &host->tpk));
    host->attached = true;
    return ZK_OK;
}

static zk_status host_start_join(void *state, zk_call *call) {
    split_host *host = state;
    ZK_REQUIRE(host->member.group.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(host->attached, ZK_OUT_OF_ORDER, "it has no TPM yet");
    end_exchange(host);
    host->exchange.stage = HOST_AWAITS_REQUEST;
    g1_write(call, "tpk", &host->tpk);
    return zk_send(call, "tpm-key");
}

static zk_status ask_for_commitment(split_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    const epid_group *group = &host->member.group;
    const g1_point *base = &group->base_of_f[EPID_SPLIT];
    ZK_CHECK(exchange->commitments < TPM_MOST_COMMITMENTS, "tpm-nonce");
    exchange->commitments++;
    exchange->stage = HOST_AWAITS_COMMITMENT;
    if (exchange->round == ROUND_OF_JOIN) {
        return tpm_client_send_commit(&host->tpm, call, &g1_generator,
                                      zk_view(group->base_seed, sizeof group->base_seed), base);
    }
    zk_bytes s2 = zk_view(exchange->s2, exchange->round == ROUND_OF_POWER ? 0 : exchange->s2_len);
    const g1_point *P1 = exchange->round == ROUND_OF_BASIC ? base : &exchange->signing.entry[0];
    return tpm_client_send_commit(&host->tpm, call, P1, s2, &exchange->signing.basic.B);
}

static zk_status start_round(split_host *host, zk_call *call, host_round round) {
    host->exchange.round = round;
    host->exchange.commitments = 0;
    return ask_for_commitment(host, call);
}

static zk_status take_request(split_host *host, zk_call *call) {
    ZK_TRY(zk_read_all(call, call->input[0], host->exchange.nonce, EPID_NONCE_BYTES));
    return start_round(host, call, ROUND_OF_JOIN);
}

static zk_status take_commitment(split_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    g1_point E;
    g1_point K_and_L[2];
    epid_text text = {0};
    uint8_t nonce[EPID_NONCE_BYTES];
    ZK_TRY(tpm_client_read_commitment(&host->tpm, call, call->input[0], &E,
                                      exchange->round == ROUND_OF_POWER ? NULL : K_and_L));
    switch (exchange->round) {
    case ROUND_OF_JOIN:
        exchange->kept = K_and_L[0];
        epid_bound_nonce(nonce, exchange->nonce, &host->tpk, &E);
        epid_join_text(&text, &host->member.group, &(epid_join_request){.form = EPID_SPLIT, .F = K_and_L[0]},
                       &K_and_L[1], nonce);
        break;
    case ROUND_OF_BASIC:
        zk_mark("Basic Signature", 0, 0);
        exchange->signing.basic.K = K_and_L[0];
        epid_open_basic(&exchange->signing, call, &host->member, &K_and_L[1], &E, &text);
        break;
    case ROUND_OF_POWER:
        exchange->kept = E;
        epid_add_number(&text, 0);
        break;
    case ROUND_OF_ENTRY:
        zk_mark("Non-revocation Proof", 0, 0);
        epid_open_entry(&exchange->signing, call, &exchange->kept, &K_and_L[1], &E, &text);
    }
    bool covers_message = exchange->round == ROUND_OF_BASIC || exchange->round == ROUND_OF_ENTRY;
    exchange->stage = HOST_AWAITS_DIGEST;
    return tpm_client_send_hash(&host->tpm, call, (zk_bytes[]){epid_bytes_of(&text), zk_contents(&exchange->message)},
                                covers_message ? 2 : 1);
}

static zk_status take_digest(split_host *host, zk_call *call) {
    host->exchange.stage = host->exchange.round == ROUND_OF_JOIN ? HOST_AWAITS_JOIN_PROOF : HOST_AWAITS_SIGN_PROOF;
    return tpm_client_send_sign(&host->tpm, call, call->input[0]);
}

static zk_status send_join_response(split_host *host, zk_call *call, const epid_challenge *challenge, const scalar *s) {
    epid_text response = {.len = G1_BYTES};
    host->F = host->exchange.kept;
    host->has_F = true;
    g1_to_bytes(response.data, &host->tpk);
    epid_add_join_request(&response, &host->member.group, &(epid_join_request){EPID_SPLIT, host->F, *challenge, *s});
    return epid_send_join_response(call, epid_bytes_of(&response), "join-response");
}

static zk_status take_power(split_host *host, zk_call *call, const tpm_proof *proof) {
    host_exchange *exchange = &host->exchange;
    scalar factors[2];
    zk_mark("Non-revocation Proof", 0, 0);
    scalar_invert(&factors[1], &proof->c);
    scalar_mul(&factors[0], &proof->s, &factors[1]);
    scalar_negate(&factors[1], &factors[1]);
    g1_affine_sum(&exchange->kept,
                  (g1_term[]){{&factors[0], &exchange->signing.entry[0]}, {&factors[1], &exchange->kept}}, 2);
    return start_round(host, call, ROUND_OF_ENTRY);
}

/* The form hashes k at its full length, and c below n. Most TPMs drop k's leading zeros, and then the host commits
 * again. */
static zk_status take_proof(split_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    zk_bytes response = call->input[0];
    tpm_proof proof;
    ZK_TRY(tpm_open_response(call, &response, TPM_SIGN));
    ZK_TRY(tpm_client_read_proof(&host->tpm, call, response, &proof));
    if (exchange->round == ROUND_OF_POWER) return take_power(host, call, &proof);

    epid_challenge challenge = {.e = proof.c};
    scalar_to_bytes(challenge.k, &proof.nonce);
    if (proof.nonce_len != SCALAR_BYTES || !scalar_from_bytes(&challenge.c, host->tpm.digest))
        return ask_for_commitment(host, call);
    if (exchange->round == ROUND_OF_JOIN) return send_join_response(host, call, &challenge, &proof.s);
    ZK_TRY(exchange->round == ROUND_OF_BASIC
               ? epid_close_basic(&exchange->signing, call, &host->member, &challenge, &proof.s)
               : epid_close_entry(&exchange->signing, call, &challenge, &proof.s));

    const epid_list *list = &host->member.revoked.list;
    if (exchange->entries_done == list->count) return epid_finish_signing(&exchange->signing, call, "signature");
    ZK_TRY(epid_read_entry(call, list, exchange->entries_done++, exchange->signing.entry));
    return start_round(host, call, ROUND_OF_POWER);
}

/* A TPM multiplies its key only by a hashed point, so without a basename the host draws one. */
static zk_status take_nonce_and_message(split_host *host, zk_call *call) {
    host_exchange *exchange = &host->exchange;
    const zk_bytes *given = zk_optional_input(call, 2);
    uint8_t *name = exchange->s2 + EPID_COUNTER_BYTES;
    zk_bytes basename = zk_view(name, given != NULL ? given->len : RANDOM_BASENAME_BYTES);
    ZK_REQUIRE(basename.len <= TPM_MOST_S2_BYTES - EPID_COUNTER_BYTES, ZK_LIMIT,
               "a TPM 2.0 takes a basename of at most 124 bytes");
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the table of steps demands two inputs. */
    ZK_TRY(zk_expect_length(call, call->input[0], EPID_NONCE_BYTES));
    ZK_REQUIRE((uint64_t)call->input[1].len * host->member.revoked.list.count <= MOST_REPEATED_BYTES, ZK_LIMIT,
               "the TPM hashes the message again for each revoked signature, and the limit is 32 MiB in all");
    if (given != NULL) {
        zk_copy(name, given->data, given->len);
    } else {
        zk_stream_read(call->rng, name, basename.len);
        zk_declassify(name, basename.len); /* its point is sent, and it says no more than that */
    }
    exchange->s2_len = EPID_COUNTER_BYTES + basename.len;
    ZK_TRY(epid_base_of(&host->member, call, &exchange->signing.basic.B, exchange->s2, basename));
    for (size_t i = 0; i < 2; i++) ZK_TRY(zk_append(call, &exchange->message, call->input[i]));
    return start_round(host, call, ROUND_OF_BASIC);
}

/* Inputs: the verifier's nonce, the message, and the basename if there is one. */
static zk_status host_start_sign(void *state, zk_call *call) {
    split_host *host = state;
    ZK_REQUIRE(host->member.joined, ZK_OUT_OF_ORDER, "it has not joined");
    end_exchange(host);
    return advance(host, call, HOST_IDLE, take_nonce_and_message);
}

/* A signature is made against one list, so a new one ends it. */
static zk_status host_take_list(void *state, zk_call *call) {
    end_exchange(state);
    return epid_member_take_list(state, call);
}

static zk_status host_finish_join(void *state, zk_call *call) {
    split_host *host = state;
    ZK_REQUIRE(host->has_F, ZK_OUT_OF_ORDER, "it has not asked to join");
    end_exchange(host);
    return epid_member_join(&host->member, call, &host->F);
}

static zk_status host_forward_request(void *state, zk_call *call) {
    return advance(state, call, HOST_AWAITS_REQUEST, take_request);
}

static zk_status host_forward_commitment(void *state, zk_call *call) {
    return advance(state, call, HOST_AWAITS_COMMITMENT, take_commitment);
}

static zk_status host_forward_digest(void *state, zk_call *call) {
    return advance(state, call, HOST_AWAITS_DIGEST, take_digest);
}

static zk_status host_forward_response(void *state, zk_call *call) {
    return advance(state, call, HOST_AWAITS_JOIN_PROOF, take_proof);
}

static zk_status host_finish_sign(void *state, zk_call *call) {
    return advance(state, call, HOST_AWAITS_SIGN_PROOF, take_proof);
}

static void host_save(const void *state, zk_call *call) {
    const split_host *host = state;
    epid_member_save(&host->member, call);
    zk_write_flag(call, "attached", host->attached);
    zk_write(call, "handle", host->tpm.handle, TPM_HANDLE_BYTES);
    if (host->attached) g1_write(call, "tpk", &host->tpk);
    zk_write_flag(call, "hasF", host->has_F);
    if (host->has_F) g1_write(call, "F", &host->F);
}

static zk_status host_load(void *state, zk_call *call, zk_bytes *saved) {
    split_host *host = state;
    ZK_TRY(epid_member_load(&host->member, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &host->attached));
    ZK_TRY(zk_read(call, saved, host->tpm.handle, TPM_HANDLE_BYTES));
    if (host->attached) ZK_TRY(g1_read(call, saved, &host->tpk));
    ZK_TRY(zk_read_flag(call, saved, &host->has_F));
    ZK_REQUIRE(host->member.group.present || !host->has_F, ZK_BAD_STATE, "a request needs an issuer");
    return host->has_F ? g1_read(call, saved, &host->F) : ZK_OK;
}

static const zk_step_type HOST_STEPS[] = {
    {"trust", "Key Check", 1, 1, host_trust},
    {"attach", "Relay", 1, 1, host_attach},
    {"startJoin", "Relay", 0, 0, host_start_join},
    {"forwardRequest", "Relay", 1, 1, host_forward_request},
    {"forwardCommitment", "Relay", 1, 1, host_forward_commitment},
    {"forwardDigest", "Relay", 1, 1, host_forward_digest},
    {"forwardResponse", "Relay", 1, 1, host_forward_response},
    {"finishJoin", "Credential Check", 1, 1, host_finish_join},
    {"takeList", "List Check", 1, 1, host_take_list},
    {"startSign", "Basic Signature", 2, 3, host_start_sign},
    {"finishSign", "Relay", 1, 1, host_finish_sign},
};

const zk_role_type EPID_HOST = {
    ZK_ROLE("host", split_host, HOST_STEPS),
    .release = host_release,
    .save = host_save,
    .load = host_load,
};
