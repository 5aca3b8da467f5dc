/* Proofs of linear relations with rejection sampling (Lyubashevsky 2012), made non-interactive by a hash. */
#pragma once

#include "schemes/v-ldaa/party.h"

/* The kinds of work that the paper times apart. A step that reports them passes a function that marks each. */
typedef enum { VL_SAMPLING, VL_MULTIPLYING, VL_HASHING, VL_REJECTING } vl_work;
typedef void (*vl_timer)(vl_work work);

ZK_INLINE void vl_time(vl_timer timer, vl_work work) {
    if (timer != NULL) timer(work);
}

typedef struct {
    uint16_t powers[VL_MOST_TERMS];
} vl_challenge;

/* kappa distinct terms, each with a sign. */
sparse_poly vl_sparse_challenge(const vl_set *set, vl_challenge *space, const uint8_t seed[VL_DIGEST_BYTES]);

/* rho terms, each of which is the challenge of one round. */
sparse_poly vl_monomial_challenges(const vl_set *set, vl_challenge *space, const uint8_t seed[VL_DIGEST_BYTES]);

/* The one of those two kinds that a proof of this block has, and its part for one round. */
sparse_poly vl_challenges_of(const vl_party *party, const vl_block *block, vl_challenge *space,
                             const uint8_t seed[VL_DIGEST_BYTES]);
sparse_poly vl_challenge_of_round(const vl_block *block, sparse_poly challenges, size_t round);

void vl_draw_masks(vl_party *party, int64_t *masks, const vl_block *blocks, size_t block_count);

/* Turns the masks into responses, by adding the shifts c * witness, and decides whether those may be shown. That takes
 * exp(sqrt(J) + J/288) attempts for J blocks. A mask must never be used again. */
bool vl_respond(vl_party *party, int64_t *masks, const int64_t *shifts, const vl_block *blocks, size_t block_count);

/* Refuses responses that are too long. */
ZK_MUST_USE zk_status vl_read_responses(const vl_party *party, zk_call *call, int64_t *z, const uint8_t *bytes,
                                        const vl_block *block);

/* Knowledge of a short pair x with a . x = t. A block of more than one pair has a round for each, with monomial
 * challenges. */
typedef struct {
    const vl_block *block;
    const spectrum *a;
    const int64_t *t; /* t is reduced */
    zk_stream hash;   /* it has absorbed all but the commitments */
    vl_timer timer;
} vl_claim;

/* A claim about a ternary pair. */
vl_claim vl_key_claim(const vl_party *party, const char *label, zk_bytes context, const spectrum a[2],
                      const int64_t *t);

/* A claim about the secret behind a pseudonym, under the party's current base. */
vl_claim vl_nym_claim(const vl_party *party, const vl_block *block, const char *label, zk_bytes basename,
                      zk_bytes context, const int64_t *nym);

/* Reduces the commitment of each round, and hashes them all. */
void vl_claim_seed(const vl_party *party, const vl_claim *claim, uint8_t seed[VL_DIGEST_BYTES], int64_t *commitments);

/* One attempt. If it succeeds, `proof` holds the seed and the responses. */
bool vl_attempt_proof(vl_party *party, const zk_call *call, const vl_claim *claim, const int64_t *x, uint8_t *proof);

/* Attempts until one succeeds. */
void vl_prove_into(vl_party *party, const zk_call *call, const vl_claim *claim, const int64_t *x, uint8_t *proof);

/* Returns the seed and the responses, in scratch space. */
zk_bytes vl_prove(vl_party *party, const zk_call *call, const vl_claim *claim, const int64_t *x);

/* `proof` is a seed and the block's responses. The caller names the check that `holds` decides. */
ZK_MUST_USE zk_status vl_verify(const vl_party *party, zk_call *call, const vl_claim *claim, const uint8_t *proof,
                                bool *holds);
