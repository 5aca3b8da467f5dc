/* The t rounds of one signature, as its signer makes them and its verifier makes them again. */
#pragma once

#include "schemes/cross/key.h"
#include "schemes/cross/tree.h"

enum { CROSS_MAX_BLOCK_BYTES = 90 + 141, CROSS_MAX_Y_BYTES = 112, CROSS_MAX_D_BYTES = 48 };

typedef struct {
    uint8_t block[CROSS_MAX_BLOCK_BYTES]; /* what the seed expands to */
    uint8_t r[CROSS_MAX_N];
    uint16_t u[CROSS_MAX_N];
    uint8_t d[CROSS_MAX_D_BYTES]; /* packed */
} cross_round;

typedef struct {
    const cross_key *key;
    uint8_t salt[CROSS_DIGEST_BYTES];
    uint8_t commitment[CROSS_DIGEST_BYTES]; /* C */
    uint8_t h1[CROSS_DIGEST_BYTES];
    uint8_t h2[CROSS_DIGEST_BYTES];
    uint32_t alpha[CROSS_MAX_ROUNDS];
    uint8_t b[CROSS_MAX_ROUNDS];
    uint8_t c1[CROSS_MAX_ROUNDS][CROSS_DIGEST_BYTES];
    uint8_t y[CROSS_MAX_ROUNDS * CROSS_MAX_Y_BYTES]; /* packed, end to end */
    cross_tree tree;
    cross_round round[]; /* t of them */
} cross_rounds;

ZK_INLINE size_t cross_y_bytes(const cross_problem *problem) {
    return cross_packed_bytes(problem->n, problem->p);
}

ZK_INLINE size_t cross_d_bytes(const cross_problem *problem) {
    return cross_packed_bytes(problem->m, problem->z);
}

ZK_INLINE uint8_t *cross_y_of(cross_rounds *rounds, size_t i) {
    return rounds->y + i * cross_y_bytes(rounds->key->set->problem);
}

/* Gives each round whose seed is open its r, u and c1. */
void cross_expand_rounds(cross_rounds *rounds);

/* The signer's d and c0 of every round. */
void cross_commit_to_rounds(cross_rounds *rounds, const zk_call *call);

/* The verifier's c0 of the closed rounds, from their y and d. */
void cross_recommit_to_rounds(cross_rounds *rounds);

/* C, from the root and every c1. */
void cross_hash_commitments(const cross_rounds *rounds, uint8_t out[CROSS_DIGEST_BYTES]);

/* h1 and alpha, from the message's hash and C. */
void cross_draw_alphas(cross_rounds *rounds, const uint8_t message_hash[CROSS_DIGEST_BYTES]);

/* Computes y of each round whose seed is open, and then the hash of every y and h1. */
void cross_respond(cross_rounds *rounds, uint8_t out[CROSS_DIGEST_BYTES]);

/* b, from h2. */
void cross_draw_b(cross_rounds *rounds);
