/* The commands that use an ECDAA key, as the bytes that a TPM 2.0 takes and gives. A host writes these whether a chip
 * or software.c answers. Numbers are big-endian, and a *sized* string follows a 2-byte length. */
#pragma once

#include "hash/sha256.h"
#include "pairing/codec.h"

_Static_assert(SCALAR_BYTES == CURVE_BYTES, "on the curves of a TPM, a scalar is as long as a coordinate");

enum { TPM_HANDLE_BYTES = 4, TPM_COUNTER_BYTES = 2, TPM_MAX_DATA_BYTES = 1024, TPM_MARKER_BYTES = 4 };

typedef enum {
    TPM_CERTIFY = 0x148,
    TPM_QUOTE = 0x158,
    TPM_SIGN = 0x15D,
    TPM_HASH = 0x17D,
    /* Its header is followed by data that is too long for TPM_HASH, and it has the same response. Whoever drives a chip
     * turns it into TPM2_HashSequenceStart, TPM2_SequenceUpdate and TPM2_SequenceComplete. */
    TPM_HASH_SEQUENCE = 0x186,
    TPM_COMMIT = 0x18B,
} tpm_command;

/* A TPM's own reports start with these bytes, and it gives no ticket for other data that does. */
static const uint8_t TPM_MARKER[TPM_MARKER_BYTES] = {0xFF, 'T', 'C', 'G'};

/* What a TPM's signature yields: s = r + c tsk. */
typedef struct {
    scalar c;
    scalar s;
    scalar nonce;
    size_t nonce_len; /* the TPM sent and hashed this many bytes of it */
} tpm_proof;

/* Fields that never vary. */
typedef enum {
    TPM_NO_POINT,        /* an empty point, with its length */
    TPM_NO_BASENAME,     /* an empty s2 and an empty y2 */
    TPM_SHA256_AS_OWNER, /* the null hierarchy would give no ticket */
    TPM_ECDAA_SHA256,
} tpm_constant;

void tpm_write_constant(zk_call *call, const char *field, tpm_constant constant);
ZK_MUST_USE zk_status tpm_read_constant(zk_call *call, zk_bytes *from, tpm_constant constant);

/* Starts a command, with a handle and an empty password for each key that it uses. Certify uses two. */
void tpm_start_command(zk_call *call, tpm_command command, const uint8_t *handles);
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

/* A TPM gives both coordinates of a point, so this test takes the place of a square root. */
bool tpm_is_on_curve(const g1_point *point);

void tpm_write_point(zk_call *call, const char *field, const g1_point *point);
ZK_MUST_USE zk_status tpm_read_point(zk_call *call, zk_bytes *from, g1_point *out);

/* Most TPMs send and hash their nonce without leading zero bytes. This gives what is then left. */
size_t tpm_trimmed_len(const scalar *nonce);

/* The nonce as a sized string. */
void tpm_write_nonce(zk_call *call, const char *field, const tpm_proof *proof);
ZK_MUST_USE zk_status tpm_read_nonce(zk_call *call, zk_bytes *from, tpm_proof *proof);

/* c = SHA-256(nonce, digest) mod q. */
void tpm_challenge(scalar *c, const tpm_proof *proof, const uint8_t digest[SHA256_BYTES]);
