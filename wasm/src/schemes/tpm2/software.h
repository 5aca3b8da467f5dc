/* A TPM 2.0 in software, with one restricted ECDAA key tsk. Each scheme adds its own Commit and its table of steps. */
#pragma once

#include "base/role.h"
#include "schemes/tpm2/wire.h"

enum { TPM_OPEN_COMMITMENTS = 128 }; /* as in swtpm; it divides 2^16, so the counter may wrap */

typedef struct {
    bool has_key;
    bool pads_nonce; /* it keeps the nonce's leading zeros; otherwise it drops them, as most chips do */
    scalar tsk;
    uint8_t ticket_key[ZK_SEED_BYTES];
    uint16_t next_counter;
    scalar r[TPM_OPEN_COMMITMENTS]; /* by counter; zero once used */
} software_tpm;

/* Checks what surrounds the parameters of the step's input. */
ZK_MUST_USE zk_status software_tpm_accept(const software_tpm *tpm, zk_call *call, tpm_command command,
                                          zk_bytes *parameters);

/* Draws r and sends E = [r]P1. If J is not NULL it also sends K = [tsk]J and L = [r]J. */
ZK_MUST_USE zk_status software_tpm_commit(software_tpm *tpm, zk_call *call, const g1_point *P1, const g1_point *J);

/* Reads the scheme and the counter of a command that signs. */
ZK_MUST_USE zk_status software_tpm_read_counter(zk_call *call, zk_bytes *parameters, uint16_t *counter);

/* Uses that commitment up, and adds the signature on the digest to the response. */
ZK_MUST_USE zk_status software_tpm_prove(software_tpm *tpm, zk_call *call, uint16_t counter,
                                         const uint8_t digest[SHA256_BYTES]);

zk_status software_tpm_generate_key(void *state, zk_call *call);
zk_status software_tpm_public_key(void *state, zk_call *call);
zk_status software_tpm_hash(void *state, zk_call *call);
zk_status software_tpm_sign(void *state, zk_call *call);
zk_status software_tpm_leak_secret(void *state, zk_call *call);
void software_tpm_save(const void *state, zk_call *call);
zk_status software_tpm_load(void *state, zk_call *call, zk_bytes *saved);

// clang-format off
#define SOFTWARE_TPM_STEPS \
    {"generateKey", "Key Generation", 0, 0, software_tpm_generate_key}, \
    {"publicKey", "Key Export", 0, 0, software_tpm_public_key}, \
    {"hash", "TPM2_Hash", 1, 1, software_tpm_hash}, \
    {"sign", "TPM2_Sign", 1, 1, software_tpm_sign}, \
    {"leakSecret", "Key Export", 0, 0, software_tpm_leak_secret}
// clang-format on

#define SOFTWARE_TPM_ROLE(table) \
    ZK_ROLE("tpm", software_tpm, table), .save = software_tpm_save, .load = software_tpm_load
