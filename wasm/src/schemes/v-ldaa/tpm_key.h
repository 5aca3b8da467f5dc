/* What a TPM does with its key for one issuer. It always derives the base D and the pseudonym itself: a host that could
 * choose D would read the key off the answer. */
#pragma once

#include "schemes/v-ldaa/attestation.h"

typedef struct {
    int64_t *secret; /* e0 and e1, and then e' of the party's current base */
    uint8_t noise_key[VL_DIGEST_BYTES];
    int64_t *nym_secret; /* e0 and e' */
    int64_t *nym;
} vl_tpm_key;

void vl_tpm_key_start(const vl_party *party, vl_tpm_key *key);
void vl_tpm_key_generate(vl_party *party, vl_tpm_key *key, zk_stream *rng);

/* Erasing also replaces the generators that the key and its masks came from. */
void vl_tpm_key_erase(vl_party *party, vl_tpm_key *key, zk_stream *rng);

/* Moves the party's base to a basename, and derives nym = D e0 + e'. The second skips that if it is there already. */
void vl_derive_pseudonym(vl_party *party, vl_tpm_key *key, zk_bytes basename);
void vl_recall_pseudonym(vl_party *party, vl_tpm_key *key, zk_bytes basename);

/* The rest are about the current pseudonym, and return messages in scratch space. */

/* The pseudonym with its revocation signature. */
zk_bytes vl_revocable_pseudonym(vl_party *party, const zk_call *call, const vl_tpm_key *key, zk_bytes basename);

/* The challenge's seed and z_T, for the host's share wH. Rejected attempts never leave this function. */
zk_bytes vl_attest(vl_party *party, const zk_call *call, const vl_tpm_key *key, zk_bytes basename, zk_bytes host_digest,
                   const int64_t *share);
