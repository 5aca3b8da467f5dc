#include "schemes/cross/tree.h"

enum { CROSS_QUARTERS = 4 };

static size_t rounds_of_child(const cross_tree *tree, size_t parent, size_t child) {
    size_t rounds = tree->node[parent].rounds;
    if (tree->set->is_fast) return parent > 0 ? 1 : rounds / CROSS_QUARTERS + (child < rounds % CROSS_QUARTERS);
    size_t left = 1;
    while (2 * left < rounds) left *= 2;
    return child == 0 ? left : rounds - left;
}

void cross_tree_init(cross_tree *tree, const cross_set *set) {
    tree->set = set;
    tree->node[0] = (cross_node){.rounds = set->t};
    tree->count = 1;
    for (size_t i = 0; i < tree->count; i++) {
        cross_node *node = &tree->node[i];
        node->first_child = (uint16_t)tree->count;
        if (node->rounds == 1) tree->leaf[node->first_round] = (uint16_t)i;
        for (size_t taken = 0; node->rounds > 1 && taken < node->rounds; node->children++) {
            size_t rounds = rounds_of_child(tree, i, node->children);
            tree->node[tree->count++] =
                (cross_node){.first_round = (uint16_t)(node->first_round + taken), .rounds = (uint16_t)rounds};
            taken += rounds;
        }
    }
}

/* A fast signature gives each round's seed by itself. */
size_t cross_tree_open(cross_tree *tree, uint16_t cover[CROSS_MAX_ROUNDS], const uint8_t *b) {
    for (size_t i = tree->count; i-- > 0;) {
        const cross_node *node = &tree->node[i];
        if (b == NULL || node->children == 0) {
            tree->is_open[i] = b == NULL || b[node->first_round] == 1;
        } else {
            tree->is_open[i] =
                !tree->set->is_fast && tree->is_open[node->first_child] && tree->is_open[node->first_child + 1];
        }
    }
    size_t count = 0;
    if (tree->is_open[0]) cover[count++] = 0;
    for (size_t i = 0; i < tree->count; i++) {
        const cross_node *node = &tree->node[i];
        for (size_t child = node->first_child; !tree->is_open[i] && child < node->first_child + node->children;
             child++) {
            if (tree->is_open[child]) cover[count++] = (uint16_t)child;
        }
    }
    return count;
}

/* A node may share the queue with the one before, unless it may be its child or has another number of children. */
void cross_tree_grow(cross_tree *tree, const uint8_t salt[CROSS_DIGEST_BYTES]) {
    cross_queue queue = {0};
    for (size_t i = 0; i < tree->count; i++) {
        const cross_node *node = &tree->node[i];
        size_t len = (size_t)node->children * CROSS_SEED_BYTES;
        if (!tree->is_open[i] || len == 0) continue;
        if (queue.waiting > 0 && (len != queue.len || queue.out[0] <= tree->seed[i])) cross_flush(&queue);
        cross_enqueue(&queue, tree->seed[node->first_child], len, i,
                      CROSS_PARTS(zk_view(tree->seed[i], CROSS_SEED_BYTES), zk_view(salt, CROSS_DIGEST_BYTES)));
    }
    cross_flush(&queue);
}

/* Likewise, a node must wait for its children. */
void cross_tree_fold(cross_tree *tree, bool is_signer) {
    cross_queue queue = {0};
    for (size_t i = tree->count; i-- > 0;) {
        const cross_node *node = &tree->node[i];
        if (node->children == 0 || (tree->is_open[i] && !is_signer)) continue;
        if (queue.waiting > 0 && queue.out[0] >= tree->digest[node->first_child]) cross_flush(&queue);
        zk_bytes children = zk_view(tree->digest[node->first_child], (size_t)node->children * CROSS_DIGEST_BYTES);
        cross_enqueue(&queue, tree->digest[i], CROSS_DIGEST_BYTES, CROSS_DIGEST_TAG, &children, 1);
    }
    cross_flush(&queue);
}
