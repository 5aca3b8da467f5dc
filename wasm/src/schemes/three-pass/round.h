/* One round of a three-pass scheme: its seeds, what they expand to, and three commitment slots.
 *
 * Functions that take two rounds hash them side by side. The second may be NULL. */
#pragma once

#include "schemes/three-pass/key.h"

enum { ROUND_SLOTS = 3, ROUND_CHALLENGES = 3 };

/* A slot's content is the permutation seed, if `has_seed`, and then `len` bits. */
typedef struct {
    bool has_seed;
    size_t len;
    bit_vector vector;
    uint8_t opening[CODE_SEED_BYTES];
    uint8_t commitment[CODE_MAX_HASH_BYTES];
} round_slot;

typedef struct {
    const uint8_t *salt;
    uint16_t index;
    uint8_t perm_seed[CODE_SEED_BYTES];
    uint8_t mask_seed[CODE_SEED_BYTES];
    bit_vector mask;
    bit_vector reply[2]; /* what the card holds ready for challenges 1 and 2 */
    round_slot slot[ROUND_SLOTS];
    shuffle sigma;
} code_round;

/* Challenges 0, 1 and 2 open the slots (0, 1), (0, 2) and (1, 2). `which` is 0 or 1. */
ZK_INLINE size_t round_opened_slot(uint8_t challenge, size_t which) {
    if (which == 0) return challenge == 2 ? 1 : 0;
    return challenge == 0 ? 1 : 2;
}

/* Sets the shape of a slot's content and returns its vector, to be filled. */
bit_vector *round_content(code_round *round, size_t slot, bool has_seed, size_t len);

void round_draw_shuffles(const code_key *key, code_round *first, code_round *second);
void round_draw_masks(const code_key *key, code_round *first, code_round *second);

/* Computes the commitments of two slots, which may be of one round. */
void round_commit(const code_params *params, code_round *first, size_t first_slot, code_round *second,
                  size_t second_slot);

void round_wipe(code_round *round, const code_params *params);
