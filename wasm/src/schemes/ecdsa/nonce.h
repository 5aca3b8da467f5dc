/* The one-time number k of RFC 6979, which follows from the key and the message's hash. Fresh bytes may join them, as
 * in its section 3.6, so that neither a weak random source nor a fault alone gives the key away. */
#pragma once

#include "hash/hmac.h"
#include "pairing/scalar.h"

/* HMAC_DRBG's K and V. */
typedef struct {
    uint8_t key[SHA256_BYTES];
    uint8_t value[SHA256_BYTES];
    bool has_drawn;
} nonce_generator;

void nonce_start(nonce_generator *generator, const scalar *d, const scalar *e, zk_bytes fresh);

/* A number in [1, q). A further call gives the next one. */
void nonce_draw(nonce_generator *generator, scalar *k);
