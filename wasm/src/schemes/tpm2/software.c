#include "schemes/tpm2/software.h"

#include "hash/tagged.h"
#include "pairing/show.h"

static const uint8_t KEY_HANDLE[TPM_HANDLE_BYTES] = {0x80, 0, 0, 0};

typedef struct {
    uint8_t header[8]; /* the tag of a hash check, the hierarchy, and the length of the MAC */
    uint8_t mac[SHA256_BYTES];
} hash_ticket;

static zk_status write_tpm_key(const software_tpm *tpm, zk_call *call, const char *name) {
    g1_point tpk;
    g1_mul(&tpk, &tpm->tsk, &g1_generator);
    g1_write(call, "tpk", &tpk);
    return zk_send(call, name);
}

zk_status software_tpm_generate_key(void *state, zk_call *call) {
    software_tpm *tpm = state;
    ZK_REQUIRE(!tpm->has_key, ZK_OUT_OF_ORDER, "it already has a key");
    scalar_random(&tpm->tsk, call->rng);
    zk_stream_read(call->rng, tpm->ticket_key, sizeof tpm->ticket_key);
    scalar_show(call, "tsk", &tpm->tsk);
    tpm->has_key = true;
    zk_write(call, "handle", KEY_HANDLE, sizeof KEY_HANDLE);
    return write_tpm_key(tpm, call, "loaded-key");
}

zk_status software_tpm_public_key(void *state, zk_call *call) {
    software_tpm *tpm = state;
    ZK_REQUIRE(tpm->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    return write_tpm_key(tpm, call, "tpm-key");
}

zk_status software_tpm_accept(const software_tpm *tpm, zk_call *call, tpm_command command, zk_bytes *parameters) {
    ZK_REQUIRE(tpm->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    *parameters = call->input[0];
    return tpm_open_command(call, parameters, command, KEY_HANDLE);
}

static void write_multiple(zk_call *call, const char *field, const scalar *k, const g1_point *base) {
    if (base == NULL) {
        tpm_write_constant(call, field, TPM_NO_POINT);
        return;
    }
    g1_point multiple;
    g1_mul(&multiple, k, base);
    tpm_write_point(call, field, &multiple);
}

zk_status software_tpm_commit(software_tpm *tpm, zk_call *call, const g1_point *P1, const g1_point *J) {
    uint16_t counter = tpm->next_counter++;
    scalar *r = &tpm->r[counter % TPM_OPEN_COMMITMENTS];
    scalar_random(r, call->rng);
    scalar_show(call, "r", r);
    tpm_start_response(call, TPM_COMMIT);
    write_multiple(call, "K", &tpm->tsk, J);
    write_multiple(call, "L", r, J);
    write_multiple(call, "E", r, P1);
    zk_write(call, "counter", (uint8_t[]){(uint8_t)(counter >> 8), (uint8_t)counter}, TPM_COUNTER_BYTES);
    return tpm_send_response(call, TPM_COMMIT, "commit-response");
}

static hash_ticket ticket_for(const software_tpm *tpm, zk_bytes digest) {
    hash_ticket ticket = {.header = {0x80, 0x24, 0x40, 0, 0, 1, 0, SHA256_BYTES}};
    zk_sha256 hash;
    zk_tagged_start(&hash, "opt/ticket");
    zk_tagged_add(&hash, tpm->ticket_key, sizeof tpm->ticket_key);
    zk_tagged_add(&hash, digest.data, digest.len);
    zk_tagged_finish(&hash, ticket.mac, sizeof ticket.mac);
    return ticket;
}

static zk_status read_data_to_hash(const software_tpm *tpm, zk_call *call, zk_bytes *data) {
    enum { CODE_AT = 6 };
    zk_bytes command = call->input[0];
    if (command.len > TPM_MAX_DATA_BYTES && zk_load_be32(command.data + CODE_AT) == TPM_HASH_SEQUENCE) {
        return software_tpm_accept(tpm, call, TPM_HASH_SEQUENCE, data);
    }
    ZK_TRY(software_tpm_accept(tpm, call, TPM_HASH, &command));
    ZK_TRY(tpm_read_sized(call, &command, data, TPM_MAX_DATA_BYTES));
    ZK_TRY(tpm_read_constant(call, &command, TPM_SHA256_AS_OWNER));
    return zk_read_end(call, command);
}

/* Data that starts like a TPM's own report gets no ticket, so the host cannot have it signed. */
zk_status software_tpm_hash(void *state, zk_call *call) {
    static const uint8_t NO_TICKET[] = {0x80, 0x24, 0x40, 0, 0, 7, 0, 0};
    const software_tpm *tpm = state;
    zk_bytes data;
    ZK_TRY(read_data_to_hash(tpm, call, &data));

    uint8_t digest[SHA256_BYTES];
    zk_sha256_of(digest, data);
    tpm_start_response(call, TPM_HASH);
    tpm_write_sized(call, "digest", zk_view(digest, sizeof digest));
    if (data.len >= TPM_MARKER_BYTES && zk_equal(data.data, TPM_MARKER, TPM_MARKER_BYTES)) {
        zk_write(call, "ticket", NO_TICKET, sizeof NO_TICKET);
    } else {
        hash_ticket ticket = ticket_for(tpm, zk_view(digest, sizeof digest));
        zk_write(call, "ticket", &ticket, sizeof ticket);
    }
    return tpm_send_response(call, TPM_HASH, "hash-response");
}

zk_status software_tpm_read_counter(zk_call *call, zk_bytes *parameters, uint16_t *counter) {
    uint8_t encoded[TPM_COUNTER_BYTES];
    ZK_TRY(tpm_read_constant(call, parameters, TPM_ECDAA_SHA256));
    ZK_TRY(zk_read(call, parameters, encoded, sizeof encoded));
    *counter = (uint16_t)(encoded[0] << 8 | encoded[1]);
    return ZK_OK;
}

zk_status software_tpm_prove(software_tpm *tpm, zk_call *call, uint16_t counter, const uint8_t digest[SHA256_BYTES]) {
    uint16_t age = (uint16_t)(tpm->next_counter - 1 - counter);
    scalar *r = &tpm->r[counter % TPM_OPEN_COMMITMENTS];
    /* The refusal tells whether a commitment is open. */
    ZK_CHECK(age < TPM_OPEN_COMMITMENTS && !zk_declassified(scalar_is_zero(r)), "commit-counter");

    tpm_proof proof;
    scalar_random(&proof.nonce, call->rng);
    zk_declassify(&proof.nonce, sizeof proof.nonce); /* it is sent */
    proof.nonce_len = tpm->pads_nonce ? CURVE_BYTES : tpm_trimmed_len(&proof.nonce);
    tpm_challenge(&proof.c, &proof, digest);
    scalar_add_product(&proof.s, r, &proof.c, &tpm->tsk);
    zk_wipe(r, sizeof *r); /* two responses to one r give tsk */

    uint8_t bytes[CURVE_BYTES];
    scalar_to_bytes(bytes, &proof.s);
    tpm_write_constant(call, "scheme", TPM_ECDAA_SHA256);
    tpm_write_nonce(call, "nT", &proof);
    tpm_write_sized(call, "s", zk_view(bytes, sizeof bytes));
    return ZK_OK;
}

zk_status software_tpm_sign(void *state, zk_call *call) {
    software_tpm *tpm = state;
    zk_bytes parameters;
    zk_bytes digest;
    uint16_t counter;
    ZK_TRY(software_tpm_accept(tpm, call, TPM_SIGN, &parameters));
    ZK_TRY(tpm_read_sized(call, &parameters, &digest, SHA256_BYTES));
    ZK_CHECK(digest.len == SHA256_BYTES, "length");
    ZK_TRY(software_tpm_read_counter(call, &parameters, &counter));
    hash_ticket ticket = ticket_for(tpm, digest);
    /* The refusal tells whether the ticket is genuine. */
    bool is_genuine =
        parameters.len == sizeof ticket && zk_declassified(zk_equal(parameters.data, &ticket, sizeof ticket));
    ZK_CHECK(is_genuine, "ticket");
    tpm_start_response(call, TPM_SIGN);
    ZK_TRY(software_tpm_prove(tpm, call, counter, digest.data));
    return tpm_send_response(call, TPM_SIGN, "sign-response");
}

/* No real TPM has this command. It stands for breaking the chip open. */
zk_status software_tpm_leak_secret(void *state, zk_call *call) {
    software_tpm *tpm = state;
    ZK_REQUIRE(tpm->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    scalar_write(call, "tsk", &tpm->tsk);
    return zk_send(call, "leaked-share");
}

void software_tpm_save(const void *state, zk_call *call) {
    const software_tpm *tpm = state;
    zk_write_flag(call, "hasKey", tpm->has_key);
    scalar_write(call, "tsk", &tpm->tsk);
    zk_write(call, "ticketKey", tpm->ticket_key, sizeof tpm->ticket_key);
}

zk_status software_tpm_load(void *state, zk_call *call, zk_bytes *saved) {
    software_tpm *tpm = state;
    ZK_TRY(zk_read_flag(call, saved, &tpm->has_key));
    ZK_TRY(scalar_read(call, saved, &tpm->tsk));
    return zk_read(call, saved, tpm->ticket_key, sizeof tpm->ticket_key);
}
