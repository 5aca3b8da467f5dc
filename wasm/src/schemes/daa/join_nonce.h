/* The nonces that an issuer has sent to start a Join. A key has at most one, and a nonce serves one response. */
#pragma once

#include "pairing/codec.h"
#include "schemes/daa/verification.h"

/* An issuer's record of a pending Join is this, or has it as its first member. */
typedef struct {
    uint8_t key[G1_BYTES];
    uint8_t nonce[DAA_NONCE_BYTES];
} join_nonce;

/* Draws the nonce of a record that has its key, keeps a copy of the record, and sends the message "join-request". */
ZK_MUST_USE zk_status join_nonce_send(zk_buffer *pending, zk_call *call, join_nonce *record, size_t record_len);

/* Fills in a record that has its key. That uses the nonce up, whatever the verdict on the response will be. */
ZK_MUST_USE zk_status join_nonce_take(zk_buffer *pending, zk_call *call, join_nonce *record, size_t record_len);
