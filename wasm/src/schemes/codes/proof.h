/* All rounds at once, as a signature and a parallel identification have them.
 *
 *   the head (salt and d), every round's beta (five passes only), then each round's closed commitment and response
 *
 * d = Hash(FIRST, mu, all commitments), where mu says what the proof is for. The round count comes from the
 * parameters, never from the proof. */
#pragma once

#include "schemes/codes/round.h"

typedef struct {
    code_party party;
    uint8_t mu[CODE_MAX_HASH_BYTES];
    uint8_t d[CODE_MAX_HASH_BYTES];
    zk_buffer commitments; /* by round, and then by slot */
    zk_buffer records;     /* a card keeps what each round's answers are made from */
    uint16_t alpha[CODE_MAX_ROUNDS];
    uint8_t b[CODE_MAX_ROUNDS];
} code_proof;

/* It takes the state of any role whose first member is a code_proof. */
void proof_release(void *state);

/* Starts the hash of mu with the salt and the public key. */
void proof_start_context(code_hash *hash, const code_party *party, code_tag tag);

/* Prepares and records every round, for the salt and mu. */
ZK_MUST_USE zk_status proof_prepare_rounds(code_proof *proof, zk_call *call);

/* Between a round and its record. The second returns party.round[0]. */
void proof_record_round(code_proof *proof, code_round *round);
code_round *proof_restore_round(code_proof *proof, size_t index);

/* Computes d from the commitments. */
void proof_seal(code_proof *proof);

void proof_write_head(const code_proof *proof, zk_call *call);
ZK_MUST_USE zk_status proof_read_head(code_proof *proof, zk_call *call, zk_bytes *from);

/* These answer every alpha, and every b. */
void proof_write_blends(code_proof *proof, zk_call *call);
void proof_write_responses(code_proof *proof, zk_call *call);

/* Wipes the rounds. */
void proof_forget(code_proof *proof);

ZK_INLINE size_t proof_blends_bytes(const code_party *party) {
    return family_has_five_passes() ? party->rounds * bits_bytes((size_t)party->n * party->m) : 0;
}

/* Rebuilds every commitment from the answers. It makes every check but that of d, which needs mu. */
ZK_MUST_USE zk_status proof_reopen_rounds(code_proof *proof, zk_call *call, zk_bytes betas, zk_bytes responses);
ZK_MUST_USE zk_status proof_check_digest(const code_proof *proof, zk_call *call);
