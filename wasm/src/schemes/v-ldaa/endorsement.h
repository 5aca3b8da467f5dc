/* The channel from the issuer to one TPM: Ring-LWE encryption to its endorsement key, with a re-encryption check.
 * Decryption cannot fail, as 2d + 1 < q/4. Departure: the paper names a zero-knowledge proof of the key. */
#pragma once

#include "schemes/v-ldaa/party.h"

typedef struct {
    uint8_t id[VL_DIGEST_BYTES];
    uint8_t key[VL_DIGEST_BYTES];
} vl_session;

/* a_E x0 + x1 for a ternary pair, encoded in scratch space. */
zk_bytes vl_endorsement_key(const vl_party *party, const int64_t *secret);

void vl_session_id(uint8_t out[VL_DIGEST_BYTES], zk_bytes endorsement_key, zk_bytes ciphertext);

/* Draws a session for a key that is known to decode, and returns the ciphertext in scratch space. */
zk_bytes vl_open_session(const vl_party *party, vl_session *session, zk_bytes endorsement_key, zk_stream *rng);

ZK_MUST_USE zk_status vl_enter_session(const vl_party *party, zk_call *call, vl_session *session, const int64_t *secret,
                                       zk_bytes ciphertext);

void vl_session_mac(const vl_session *session, uint8_t out[VL_DIGEST_BYTES], const char *label, const zk_bytes *pieces,
                    size_t count);

/* Tests whether a message ends in the MAC of the rest. */
bool vl_session_sealed(const vl_session *session, const char *label, zk_bytes message);

/* Encrypts or decrypts in place. */
void vl_session_crypt(const vl_session *session, uint8_t *data, size_t len);
