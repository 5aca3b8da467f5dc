/* How the seeds of all rounds grow from one, and how their commitments c0 fold into one root.
 *
 * A node stands for a run of rounds, and nodes are numbered by depth. In the fast sets the top has four children, whose
 * own children are the rounds. Otherwise the tree is binary. */
#pragma once

#include "schemes/cross/hash.h"

enum { CROSS_MAX_NODES = 2 * CROSS_MAX_ROUNDS - 1 };

typedef struct {
    uint16_t first_round;
    uint16_t rounds;
    uint16_t first_child;
    uint16_t children;
} cross_node;

typedef struct {
    const cross_set *set;
    size_t count;
    cross_node node[CROSS_MAX_NODES];
    uint16_t leaf[CROSS_MAX_ROUNDS]; /* the node of each round */
    bool is_open[CROSS_MAX_NODES];   /* its seed is known */
    uint8_t seed[CROSS_MAX_NODES][CROSS_SEED_BYTES];
    uint8_t digest[CROSS_MAX_NODES][CROSS_DIGEST_BYTES];
} cross_tree;

void cross_tree_init(cross_tree *tree, const cross_set *set);

/* Opens the nodes that a signature gives away for the challenge b, and writes the highest of them in rising order: the
 * cover. Returns how many those are. With NULL for b it opens all, and the cover is the top. */
size_t cross_tree_open(cross_tree *tree, uint16_t cover[CROSS_MAX_ROUNDS], const uint8_t *b);

/* Grows the seeds of the cover down to the rounds. */
void cross_tree_grow(cross_tree *tree, const uint8_t salt[CROSS_DIGEST_BYTES]);

/* Folds the digests up to the top. A verifier has those of the cover and of the closed rounds, and a signer all c0. */
void cross_tree_fold(cross_tree *tree, bool is_signer);
