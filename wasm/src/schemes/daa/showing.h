/* Verify of ECC-DAA and ECDAA, for one signature or a batch. Only the proof of the key differs between the two. */
#pragma once

#include "schemes/daa/credential.h"
#include "schemes/daa/verifier.h"

/* schemes/shared/batch.ts has the same number. */
enum { DAA_MOST_IN_BATCH = 256 };

/* A signature shows a blinded credential, and proves that K is the same multiple of J as W is of S. */
typedef struct {
    g1_point blinded[DAA_CREDENTIAL_POINTS];
    bool has_pseudonym; /* without one, S and W stand for J and K */
    g1_point J;
    g1_point K;
} daa_showing;

/* The scheme defines this. It decodes the signature and checks its proof. */
ZK_MUST_USE zk_status daa_check_proof(const daa_verifier *verifier, zk_call *call, const daa_claim *claim,
                                      daa_showing *shown);

/* Checks what is left after the proof: the credential, and the rogue list. */
ZK_MUST_USE zk_status daa_check_showing(const daa_verifier *verifier, zk_call *call, const daa_showing *shown);

/* The scheme defines this too, since it has its own encoding. */
void daa_name_pseudonym(daa_pseudonym *pseudonym, const daa_showing *shown);

/* Inputs: the batch, and the basename of all. Each entry is a signature after its length in four bytes, a nonce of
 * `nonce_len` bytes, and a message after its length. The reply has a field for each entry: "refusal" with the name of
 * the failed check, or "pseudonym". */
ZK_MUST_USE zk_status daa_verify_batch_of(const daa_verifier *verifier, zk_call *call, size_t nonce_len);

zk_status daa_verify_batch(void *state, zk_call *call);
