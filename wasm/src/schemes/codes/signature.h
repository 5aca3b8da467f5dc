/* The Fiat-Shamir transform: mu is the message's digest, and the challenges are drawn from a hash. */
#pragma once

#include "schemes/codes/proof.h"

typedef struct {
    code_proof proof;
    bool absorbing;
    code_hash message;
} code_signature;

/* The steps that start a signature, and that take the next piece of the message. */
zk_status signature_start(void *state, zk_call *call);
zk_status signature_absorb(void *state, zk_call *call);

/* Ends the message, and prepares every round. */
ZK_MUST_USE zk_status signature_prepare_rounds(code_signature *signature, zk_call *call);

/* Computes d and the alphas from the commitments. */
void signature_seal(code_proof *proof);

/* Writes the head and the betas, and draws every b. */
void signature_write_start(code_proof *proof, zk_call *call);

/* Writes the rest, and wipes the rounds. */
zk_status signature_send(code_proof *proof, zk_call *call);

/* The steps of a verifier, around signature_absorb. The first takes the signature. */
zk_status signature_start_verifying(void *state, zk_call *call);
zk_status signature_finish_verifying(void *state, zk_call *call);
