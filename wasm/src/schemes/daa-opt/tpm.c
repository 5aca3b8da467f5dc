/* The TPM in software: one restricted ECDAA key tsk, and the three commands that use it. Its only
 * multiplication in a signature is the one in Commit. */
#include "schemes/daa-opt/protocol.h"

enum { OPEN_COMMITMENTS = 128 }; /* as in swtpm; it divides 2^16, so the counter may wrap */

static const uint8_t KEY_HANDLE[TPM_HANDLE_BYTES] = {0x80, 0, 0, 0};

typedef struct {
    uint8_t header[8]; /* the tag of a hash check, the hierarchy, and the length of the MAC */
    uint8_t mac[SHA256_BYTES];
} hash_ticket;

typedef struct {
    bool has_key;
    scalar tsk;
    uint8_t ticket_key[ZK_SEED_BYTES];
    uint16_t next_counter;
    scalar r[OPEN_COMMITMENTS]; /* by counter; zero once used */
} opt_tpm;

static zk_status write_tpm_key(const opt_tpm *tpm, zk_call *call, const char *name) {
    g1_point tpk;
    g1_mul(&tpk, &tpm->tsk, &g1_generator);
    g1_write(call, "tpk", &tpk);
    return zk_send(call, name);
}

static zk_status tpm_generate_key(void *state, zk_call *call) {
    opt_tpm *tpm = state;
    ZK_REQUIRE(!tpm->has_key, ZK_OUT_OF_ORDER, "it already has a key");
    scalar_random(&tpm->tsk, call->rng);
    zk_stream_read(call->rng, tpm->ticket_key, sizeof tpm->ticket_key);
    scalar_show(call, "tsk", &tpm->tsk);
    tpm->has_key = true;
    zk_write(call, "handle", KEY_HANDLE, sizeof KEY_HANDLE);
    return write_tpm_key(tpm, call, "loaded-key");
}

static zk_status tpm_public_key(void *state, zk_call *call) {
    opt_tpm *tpm = state;
    ZK_REQUIRE(tpm->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    return write_tpm_key(tpm, call, "tpm-key");
}

static zk_status accept_command(const opt_tpm *tpm, zk_call *call, tpm_command command, zk_bytes *parameters) {
    ZK_REQUIRE(tpm->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    *parameters = call->input[0];
    return tpm_open_command(call, parameters, command, KEY_HANDLE);
}

/* A chip's Commit also takes points, and is then a static Diffie-Hellman oracle. This one takes none. */
static zk_status tpm_commit(void *state, zk_call *call) {
    opt_tpm *tpm = state;
    zk_bytes parameters;
    ZK_TRY(accept_command(tpm, call, TPM_COMMIT, &parameters));
    ZK_TRY(tpm_read_constant(call, &parameters, TPM_NO_POINT));
    ZK_TRY(tpm_read_constant(call, &parameters, TPM_NO_BASENAME));
    ZK_TRY(zk_read_end(call, parameters));

    uint16_t counter = tpm->next_counter++;
    scalar *r = &tpm->r[counter % OPEN_COMMITMENTS];
    g1_point E;
    scalar_random(r, call->rng);
    scalar_show(call, "r", r);
    g1_mul(&E, r, &g1_generator);
    tpm_start_response(call, TPM_COMMIT);
    tpm_write_constant(call, "K", TPM_NO_POINT);
    tpm_write_constant(call, "L", TPM_NO_POINT);
    tpm_write_point(call, "E", &E);
    zk_write(call, "counter", (uint8_t[]){(uint8_t)(counter >> 8), (uint8_t)counter}, TPM_COUNTER_BYTES);
    return tpm_send_response(call, TPM_COMMIT, "commit-response");
}

static hash_ticket ticket_for(const opt_tpm *tpm, zk_bytes digest) {
    hash_ticket ticket = {.header = {0x80, 0x24, 0x40, 0, 0, 1, 0, SHA256_BYTES}};
    zk_sha256 hash;
    zk_tagged_start(&hash, "opt/ticket");
    zk_tagged_add(&hash, tpm->ticket_key, sizeof tpm->ticket_key);
    zk_tagged_add(&hash, digest.data, digest.len);
    zk_tagged_finish(&hash, ticket.mac, sizeof ticket.mac);
    return ticket;
}

/* A TPM's own reports start with FF "TCG". Such data gets no ticket, so the host cannot forge a report. */
static zk_status tpm_hash(void *state, zk_call *call) {
    static const uint8_t RESERVED[] = {0xFF, 'T', 'C', 'G'};
    static const uint8_t NO_TICKET[] = {0x80, 0x24, 0x40, 0, 0, 7, 0, 0};
    opt_tpm *tpm = state;
    zk_bytes parameters;
    zk_bytes data;
    ZK_TRY(accept_command(tpm, call, TPM_HASH, &parameters));
    ZK_TRY(tpm_read_sized(call, &parameters, &data, TPM_MAX_DATA_BYTES));
    ZK_TRY(tpm_read_constant(call, &parameters, TPM_SHA256_AS_OWNER));
    ZK_TRY(zk_read_end(call, parameters));

    uint8_t digest[SHA256_BYTES];
    tpm_digest(digest, data);
    tpm_start_response(call, TPM_HASH);
    tpm_write_sized(call, "digest", zk_view(digest, sizeof digest));
    if (data.len >= sizeof RESERVED && zk_equal(data.data, RESERVED, sizeof RESERVED)) {
        zk_write(call, "ticket", NO_TICKET, sizeof NO_TICKET);
    } else {
        hash_ticket ticket = ticket_for(tpm, zk_view(digest, sizeof digest));
        zk_write(call, "ticket", &ticket, sizeof ticket);
    }
    return tpm_send_response(call, TPM_HASH, "hash-response");
}

static zk_status tpm_sign(void *state, zk_call *call) {
    opt_tpm *tpm = state;
    zk_bytes parameters;
    zk_bytes digest;
    uint8_t encoded_counter[TPM_COUNTER_BYTES];
    ZK_TRY(accept_command(tpm, call, TPM_SIGN, &parameters));
    ZK_TRY(tpm_read_sized(call, &parameters, &digest, SHA256_BYTES));
    ZK_CHECK(digest.len == SHA256_BYTES, "length");
    ZK_TRY(tpm_read_constant(call, &parameters, TPM_ECDAA_SHA256));
    ZK_TRY(zk_read(call, &parameters, encoded_counter, sizeof encoded_counter));
    hash_ticket ticket = ticket_for(tpm, digest);
    /* The refusal tells whether the ticket is genuine, and below whether a commitment is open. */
    bool is_genuine =
        parameters.len == sizeof ticket && zk_declassified(zk_equal(parameters.data, &ticket, sizeof ticket));
    ZK_CHECK(is_genuine, "ticket");

    uint16_t counter = (uint16_t)(encoded_counter[0] << 8 | encoded_counter[1]);
    uint16_t age = (uint16_t)(tpm->next_counter - 1 - counter);
    scalar *r = &tpm->r[counter % OPEN_COMMITMENTS];
    ZK_CHECK(age < OPEN_COMMITMENTS && !zk_declassified(scalar_is_zero(r)), "commit-counter");

    opt_tpm_proof proof;
    scalar_random(&proof.nonce, call->rng);
    zk_declassify(&proof.nonce, sizeof proof.nonce); /* it is sent */
    tpm_challenge(&proof.c, &proof.nonce, digest.data);
    scalar_add_product(&proof.s, r, &proof.c, &tpm->tsk);
    zk_wipe(r, sizeof *r); /* two responses to one r give tsk */

    uint8_t bytes[CURVE_BYTES];
    tpm_start_response(call, TPM_SIGN);
    tpm_write_constant(call, "scheme", TPM_ECDAA_SHA256);
    tpm_write_sized(call, "nT", tpm_trim_nonce(bytes, &proof.nonce));
    scalar_to_bytes(bytes, &proof.s);
    tpm_write_sized(call, "s", zk_view(bytes, sizeof bytes));
    return tpm_send_response(call, TPM_SIGN, "sign-response");
}

/* No real TPM has this command. It stands for breaking the chip open. */
static zk_status tpm_leak_secret(void *state, zk_call *call) {
    opt_tpm *tpm = state;
    ZK_REQUIRE(tpm->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    scalar_write(call, "tsk", &tpm->tsk);
    return zk_send(call, "leaked-share");
}

static void tpm_save(const void *state, zk_call *call) {
    const opt_tpm *tpm = state;
    zk_write_flag(call, "hasKey", tpm->has_key);
    scalar_write(call, "tsk", &tpm->tsk);
    zk_write(call, "ticketKey", tpm->ticket_key, sizeof tpm->ticket_key);
}

static zk_status tpm_load(void *state, zk_call *call, zk_bytes *saved) {
    opt_tpm *tpm = state;
    ZK_TRY(zk_read_flag(call, saved, &tpm->has_key));
    ZK_TRY(scalar_read(call, saved, &tpm->tsk));
    return zk_read(call, saved, tpm->ticket_key, sizeof tpm->ticket_key);
}

static const zk_step_type TPM_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, tpm_generate_key},
    {"publicKey", "Key Export", 0, 0, tpm_public_key},
    {"commit", "TPM2_Commit", 1, 1, tpm_commit},
    {"hash", "TPM2_Hash", 1, 1, tpm_hash},
    {"sign", "TPM2_Sign", 1, 1, tpm_sign},
    {"leakSecret", "Key Export", 0, 0, tpm_leak_secret},
};

const zk_role_type OPT_TPM = {ZK_ROLE("tpm", opt_tpm, TPM_STEPS), .save = tpm_save, .load = tpm_load};
