/* The Fiat-Shamir transform: all rounds at once, with the challenges drawn from a hash.
 *
 *   salt, d, every round's beta (five passes only), then each round's closed commitment and response
 *
 * d = Hash(FIRST, mu, all commitments), for the message's digest mu. The round count comes from the
 * parameters, never from the signature. */
#pragma once

#include "schemes/codes/round.h"

typedef struct {
    code_party party;
    bool absorbing;
    code_hash message;
    uint8_t mu[CODE_MAX_HASH_BYTES];
    uint8_t d[CODE_MAX_HASH_BYTES];
    zk_buffer commitments; /* by round, and then by slot */
    zk_buffer records;     /* a signer keeps what each round's answers are made from */
    uint16_t alpha[CODE_MAX_ROUNDS];
    uint8_t b[CODE_MAX_ROUNDS];
} code_proof;

void proof_release(void *state);

/* The steps that start a signature, and that take the next piece of the message. */
zk_status proof_start_signing(void *state, zk_call *call);
zk_status proof_absorb(void *state, zk_call *call);

/* Ends the message, and prepares and records every round. */
ZK_MUST_USE zk_status proof_prepare_rounds(code_proof *proof, zk_call *call);

/* Between a round and its record. The second returns party.round[0]. */
void proof_record_round(code_proof *proof, code_round *round);
code_round *proof_restore_round(code_proof *proof, size_t index);

/* Computes d and the alphas from the commitments. */
void proof_seal(code_proof *proof);

/* Writes the salt, d and the betas, and draws every b. */
void proof_write_head(code_proof *proof, zk_call *call);

/* Writes the rest, and wipes the rounds. */
zk_status proof_write_responses(code_proof *proof, zk_call *call);

/* The steps of a verifier, around proof_absorb. The first takes the signature. */
zk_status proof_start_verifying(void *state, zk_call *call);
zk_status proof_finish_verifying(void *state, zk_call *call);
