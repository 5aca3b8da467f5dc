/* Encrypts the issuer's MAC key to a TPM's endorsement key. */
#pragma once

#include "hash/aes.h"
#include "pairing/codec.h"

enum { ECIES_PLAIN_BYTES = EMAC_KEY_BYTES };

typedef struct {
    g1_point V;
    uint8_t body[ECIES_PLAIN_BYTES];
    uint8_t tag[AES_BLOCK_BYTES];
} ecies_box;

void ecies_seal(ecies_box *box, const g1_point *public_key, const uint8_t plain[ECIES_PLAIN_BYTES], zk_stream *rng);
ZK_MUST_USE zk_status ecies_open(zk_call *call, uint8_t plain[ECIES_PLAIN_BYTES], const scalar *secret,
                                 const ecies_box *box);

void ecies_write(zk_call *call, const ecies_box *box);
ZK_MUST_USE zk_status ecies_read(zk_call *call, zk_bytes *from, ecies_box *box);
