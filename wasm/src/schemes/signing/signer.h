/* What ML-DSA, ECDSA and CROSS each define. A module holds one of them, and the roles in this folder serve any. */
#pragma once

#include "base/role.h"

enum { SIGNER_MAX_SEED_BYTES = 48 };

/* It holds a secret key or a public one, and the message that is under way. */
typedef struct signer signer;

/* Sets `*created` even if it fails, for signer_destroy. */
ZK_MUST_USE zk_status signer_create(signer **created, zk_call *call, zk_bytes params);
void signer_destroy(signer *own);

extern const size_t SIGNER_SEED_BYTES;

/* Either of these gives it its secret key. The second takes the scheme's own encoding, which the third writes. */
void signer_derive_key(signer *own, zk_call *call, const uint8_t *seed);
ZK_MUST_USE zk_status signer_read_secret_key(signer *own, zk_call *call, zk_bytes encoded);
void signer_write_secret_key(const signer *own, zk_call *call);

ZK_MUST_USE zk_status signer_write_public_key(signer *own, zk_call *call);
ZK_MUST_USE zk_status signer_read_public_key(signer *own, zk_call *call, zk_bytes encoded);

/* Only ML-DSA has a context, and the others refuse one. */
ZK_MUST_USE zk_status signer_start_message(signer *own, zk_call *call, zk_bytes context);
void signer_absorb(signer *own, zk_bytes piece);

/* Ends the message, and writes the signature's fields. */
ZK_MUST_USE zk_status signer_sign(signer *own, zk_call *call);

/* Decodes and keeps a signature. Then the message is started, and signer_verify ends it. */
ZK_MUST_USE zk_status signer_read_signature(signer *own, zk_call *call, zk_bytes signature);
ZK_MUST_USE zk_status signer_verify(signer *own, zk_call *call);
