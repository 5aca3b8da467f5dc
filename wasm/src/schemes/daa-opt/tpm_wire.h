/* TPM2_Commit, TPM2_Hash and TPM2_Sign as the bytes that a TPM 2.0 takes and gives. The host writes these
 * whether a chip or tpm.c answers. Numbers are big-endian, and a *sized* string follows a 2-byte length. */
#pragma once

#include "hash/sha256.h"
#include "pairing/codec.h"

enum { TPM_HANDLE_BYTES = 4, TPM_COUNTER_BYTES = 2, TPM_MAX_DATA_BYTES = 1024 };

typedef enum { TPM_COMMIT = 0x18B, TPM_HASH = 0x17D, TPM_SIGN = 0x15D } tpm_command;

/* Fields that never vary. */
typedef enum {
    TPM_NO_POINT,        /* an empty point, with its length */
    TPM_NO_BASENAME,     /* an empty s2 and an empty y2 */
    TPM_SHA256_AS_OWNER, /* the null hierarchy would give no ticket */
    TPM_ECDAA_SHA256,
} tpm_constant;

void tpm_write_constant(zk_call *call, const char *field, tpm_constant constant);
ZK_MUST_USE zk_status tpm_read_constant(zk_call *call, zk_bytes *from, tpm_constant constant);

/* Starts a command. One that uses the key also gets the handle and an empty password. */
void tpm_start_command(zk_call *call, tpm_command command, const uint8_t handle[TPM_HANDLE_BYTES]);
ZK_MUST_USE zk_status tpm_send_command(zk_call *call, const char *name);

void tpm_start_response(zk_call *call, tpm_command command);
ZK_MUST_USE zk_status tpm_send_response(zk_call *call, tpm_command command, const char *name);

/* These check what surrounds the parameters, and leave only those in `message`. */
ZK_MUST_USE zk_status tpm_open_command(zk_call *call, zk_bytes *message, tpm_command command,
                                       const uint8_t handle[TPM_HANDLE_BYTES]);
ZK_MUST_USE zk_status tpm_open_response(zk_call *call, zk_bytes *message, tpm_command command);

/* A sized string has at most TPM_MAX_DATA_BYTES. The reader gives a view into the message. */
void tpm_write_sized(zk_call *call, const char *field, zk_bytes data);
ZK_MUST_USE zk_status tpm_read_sized(zk_call *call, zk_bytes *from, zk_bytes *data, size_t most);

/* A sized number of at most CURVE_BYTES bytes. */
ZK_MUST_USE zk_status tpm_read_scalar(zk_call *call, zk_bytes *from, scalar *out);

void tpm_write_point(zk_call *call, const char *field, const g1_point *point);
ZK_MUST_USE zk_status tpm_read_point(zk_call *call, zk_bytes *from, g1_point *out);

/* The TPM's nonce as it is sent and hashed: without leading zero bytes. The view is into `space`. */
zk_bytes tpm_trim_nonce(uint8_t space[CURVE_BYTES], const scalar *nonce);

/* c = SHA-256(nT, digest) mod q. */
void tpm_challenge(scalar *c, const scalar *nonce, const uint8_t digest[SHA256_BYTES]);

void tpm_digest(uint8_t digest[SHA256_BYTES], zk_bytes data);
