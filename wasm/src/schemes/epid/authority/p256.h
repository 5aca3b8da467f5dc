/* The authority's ECDSA on P-256. It is compiled on that curve, beside the module's own, so only bytes cross here. */
#pragma once

#include "hash/sha256.h"
#include "hash/stream.h"

enum { P256_SEED_BYTES = 48, P256_POINT_BYTES = 64, P256_SIGNATURE_BYTES = 64, P256_PARAMETER_BYTES = 192 };

/* The prime, a, b, the base point and its order. */
void p256_write_parameters(uint8_t out[P256_PARAMETER_BYTES]);

void p256_public_key(uint8_t out[P256_POINT_BYTES], const uint8_t seed[P256_SEED_BYTES]);
void p256_sign(uint8_t out[P256_SIGNATURE_BYTES], const uint8_t seed[P256_SEED_BYTES],
               const uint8_t digest[SHA256_BYTES], zk_stream *rng);

/* Finds the two keys under which the signature is valid (SEC 1, section 4.1.6). Whoever knows the secret of one knows
 * that of the other. False if there are none. */
ZK_MUST_USE bool p256_recover(uint8_t keys[2][P256_POINT_BYTES], const uint8_t signature[P256_SIGNATURE_BYTES],
                              const uint8_t digest[SHA256_BYTES]);
