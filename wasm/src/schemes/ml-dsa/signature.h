/* ML-DSA's signature on the hash mu of a key and a message. */
#pragma once

#include "schemes/ml-dsa/key.h"

typedef struct {
    uint8_t challenge[DSA_HASH_BYTES]; /* c with a tilde */
    dsa_poly z[DSA_MAX_L];
    uint8_t hint[DSA_MAX_K][DSA_N];
} dsa_signature;

/* False if no attempt is kept, which only a malformed key can cause. */
ZK_MUST_USE bool dsa_sign(const dsa_key *key, const zk_call *call, dsa_signature *out, const uint8_t mu[DSA_HASH_BYTES],
                          const uint8_t rnd[DSA_SEED_BYTES]);

bool dsa_verify(const dsa_key *key, const zk_call *call, const dsa_signature *signature,
                const uint8_t mu[DSA_HASH_BYTES]);

ZK_MUST_USE zk_status dsa_write_signature(const dsa_set *set, zk_call *call, const dsa_signature *signature);

/* Also checks the size of z. */
ZK_MUST_USE zk_status dsa_read_signature(const dsa_set *set, zk_call *call, dsa_signature *out, zk_bytes encoded);
