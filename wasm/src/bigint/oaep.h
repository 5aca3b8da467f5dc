/* RSAES-OAEP (RFC 8017) with a key of MODULUS_MAX_BITS bits, the exponent 65537, SHA-256 and MGF1-SHA-256. Decryption
 * has one way to fail. Only the search for a key's primes is not constant time. */
#pragma once

#include "bigint/factors.h"
#include "hash/sha256.h"

enum { OAEP_BYTES = MODULUS_MAX_BITS / 8, OAEP_MAX_PLAIN_BYTES = OAEP_BYTES - 2 * SHA256_BYTES - 2 };

typedef struct {
    factored_modulus factors;
    big exponent[2]; /* 1/65537 modulo each prime minus 1 */
} oaep_key;

/* False if these cannot be the primes of a key. It does not test that they are primes. */
ZK_MUST_USE bool oaep_key_init(oaep_key *key, const big *p, const big *q);
void oaep_key_generate(oaep_key *key, zk_stream *rng);

ZK_INLINE bool oaep_is_public_key(const big *n) {
    return big_is_odd(n) && big_bit_length(n) == MODULUS_MAX_BITS;
}

void oaep_encrypt(big *sealed, const big *public_key, zk_bytes label, zk_bytes plain, zk_stream *rng);

/* False, with `plain` zero, unless the padding is right and holds exactly `len` bytes. */
ZK_MUST_USE bool oaep_decrypt(uint8_t *plain, size_t len, const oaep_key *key, zk_bytes label, const big *sealed);
