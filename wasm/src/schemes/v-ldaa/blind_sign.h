/* The host's side of the attestation, which the paper calls BlindSign. The TPM's side is in tpm_key.h. */
#pragma once

#include "schemes/v-ldaa/attestation.h"

/* A certificate in the making. */
typedef struct {
    int64_t *witness;
    int64_t *masks;
    int64_t *share; /* wH of the open attempt */
    int64_t *nym;
    uint8_t host_digest[VL_DIGEST_BYTES];
    spectrum row[VL_MOST_ROW];
    zk_stream head_hash;
    zk_buffer bytes;
} vl_draft;

void vl_draft_start(const vl_party *party, vl_draft *draft);

/* Begins the bytes with a basename. */
ZK_MUST_USE zk_status vl_draft_name(zk_call *call, vl_draft *draft, zk_bytes bare_name);
zk_bytes vl_draft_basename(const vl_draft *draft);

/* Draws the commitments' randomness, and computes s3. The witness must hold s. */
void vl_draft_draw_opening(vl_party *party, vl_draft *draft);

/* Adds the TPM's pseudonym and the commitments to `values`, which are k elements. The opening's coefficients are at
 * most 2^bits. */
ZK_MUST_USE zk_status vl_draft_commit(vl_party *party, zk_call *call, vl_draft *draft, zk_bytes pseudonym,
                                      const int64_t *values, unsigned bits);

/* Opens an attempt with the masks that are in place, and returns wH in scratch space. */
zk_bytes vl_draft_attempt(const vl_party *party, vl_draft *draft);

/* Checks that the TPM answered this attempt, with the key behind u_T and the pseudonym. */
ZK_MUST_USE zk_status vl_draft_check_share(const vl_party *party, zk_call *call, const vl_draft *draft, zk_bytes share,
                                           const int64_t *tpm_public);

/* c * witness, in scratch space. */
int64_t *vl_draft_shifts(const vl_party *party, const vl_draft *draft, zk_bytes share);

/* Ends the bytes with the TPM's share and the host's responses. */
ZK_MUST_USE zk_status vl_draft_finish(const vl_party *party, zk_call *call, vl_draft *draft, zk_bytes share,
                                      const int64_t *responses);
