#include "schemes/cross/rounds.h"

#include "lattice/pack.h"

enum { CROSS_MAX_CHALLENGE_BYTES = 1299, CROSS_MAX_SYNDROME_BYTES = 45 };

static size_t round_tag(const cross_set *set, size_t i) {
    return (size_t)2 * set->t - 1 + i;
}

static bool has_seed(const cross_rounds *rounds, size_t i) {
    return rounds->tree.is_open[rounds->tree.leaf[i]];
}

/* A digest and a block each get a queue, since they differ in length. */
void cross_expand_rounds(cross_rounds *rounds) {
    const cross_set *set = rounds->key->set;
    const cross_problem *problem = set->problem;
    cross_queue queues[2] = {0};
    for (size_t i = 0; i < set->t; i++) {
        if (!has_seed(rounds, i)) continue;
        zk_bytes parts[] = {zk_view(rounds->tree.seed[rounds->tree.leaf[i]], CROSS_SEED_BYTES),
                            zk_view(rounds->salt, CROSS_DIGEST_BYTES)};
        cross_enqueue(&queues[0], rounds->round[i].block, (size_t)problem->exponent_bytes + problem->mask_bytes,
                      round_tag(set, i), parts, 2);
        cross_enqueue(&queues[1], rounds->c1[i], CROSS_DIGEST_BYTES, CROSS_DIGEST_TAG + round_tag(set, i), parts, 2);
    }
    for (size_t i = 0; i < ZK_COUNT(queues); i++) cross_flush(&queues[i]);

    cross_vector drawn = {0};
    for (size_t i = 0; i < set->t; i++) {
        cross_round *round = &rounds->round[i];
        if (!has_seed(rounds, i)) continue;
        cross_draw(drawn.at, problem->m, problem->z.q, problem->z.bits, zk_view(round->block, problem->exponent_bytes));
        ZK_VECTOR_LOOP(16)
        for (size_t j = 0; j < CROSS_MAX_N; j++) round->r[j] = (uint8_t)drawn.at[j];
        cross_draw(drawn.at, problem->n, problem->p.q, problem->p.bits,
                   zk_view(round->block + problem->exponent_bytes, problem->mask_bytes));
        ZK_VECTOR_LOOP(8)
        for (size_t j = 0; j < CROSS_MAX_N; j++) round->u[j] = (uint16_t)drawn.at[j];
    }
    zk_wipe(&drawn, sizeof drawn);
}

/* The vectors of the round at hand. */
typedef struct {
    cross_vector r;
    cross_vector u;
    cross_vector d;
    cross_vector v;
} round_vectors;

static void recall_round(round_vectors *restrict own, const cross_round *restrict round) {
    ZK_VECTOR_LOOP(8)
    for (size_t j = 0; j < CROSS_MAX_N; j++) {
        own->r.at[j] = round->r[j];
        own->u.at[j] = round->u[j];
    }
}

static void commit_to_syndrome(cross_rounds *rounds, cross_queue *queue, size_t i, const cross_vector *syndrome) {
    const cross_key *key = rounds->key;
    const cross_problem *problem = key->set->problem;
    uint8_t packed[CROSS_MAX_SYNDROME_BYTES];
    cross_pack(packed, syndrome, key->V.columns, problem->p);
    cross_enqueue(
        queue, rounds->tree.digest[rounds->tree.leaf[i]], CROSS_DIGEST_BYTES, CROSS_DIGEST_TAG + round_tag(key->set, i),
        CROSS_PARTS(zk_view(packed, cross_packed_bytes(key->V.columns, problem->p)),
                    zk_view(rounds->round[i].d, cross_d_bytes(problem)), zk_view(rounds->salt, CROSS_DIGEST_BYTES)));
    zk_wipe(packed, sizeof packed);
}

void cross_commit_to_rounds(cross_rounds *rounds, const zk_call *call) {
    const cross_key *key = rounds->key;
    const cross_problem *problem = key->set->problem;
    cross_queue queue = {0};
    round_vectors own = {0};
    for (size_t i = 0; i < key->set->t; i++) {
        recall_round(&own, &rounds->round[i]);
        cross_add_scaled(&own.d, &key->x, problem->z.q - 1U, &own.r, problem->m, problem->z);
        cross_pack(rounds->round[i].d, &own.d, problem->m, problem->z);
        cross_lift(problem, &key->W, &own.v, &own.d, &own.u);
        cross_syndrome(problem, &key->V, &own.v, &own.v);
        commit_to_syndrome(rounds, &queue, i, &own.v);
        if (i > 0) continue; /* one round shows what all are like */
        cross_show(call, "r", &own.r, problem->m);
        cross_show(call, "u", &own.u, problem->n);
        cross_show(call, "d", &own.d, problem->m);
    }
    cross_flush(&queue);
    zk_wipe(&own, sizeof own);
}

void cross_recommit_to_rounds(cross_rounds *rounds) {
    const cross_key *key = rounds->key;
    const cross_problem *problem = key->set->problem;
    cross_queue queue = {0};
    round_vectors own = {0};
    for (size_t i = 0; i < key->set->t; i++) {
        if (has_seed(rounds, i)) continue;
        /* Both were checked when the signature was read. */
        (void)!cross_unpack(&own.d, rounds->round[i].d, problem->m, problem->z);
        (void)!cross_unpack(&own.v, cross_y_of(rounds, i), problem->n, problem->p);
        cross_lift(problem, &key->W, &own.v, &own.d, &own.v);
        cross_syndrome(problem, &key->V, &own.v, &own.v);
        cross_add_scaled(&own.v, &own.v, problem->p.q - rounds->alpha[i], &key->s, key->V.columns, problem->p);
        commit_to_syndrome(rounds, &queue, i, &own.v);
    }
    cross_flush(&queue);
}

void cross_hash_commitments(const cross_rounds *rounds, uint8_t out[CROSS_DIGEST_BYTES]) {
    cross_hash(out, CROSS_PARTS(zk_view(rounds->c1, (size_t)rounds->key->set->t * CROSS_DIGEST_BYTES)));
    cross_hash(out, CROSS_PARTS(zk_view(rounds->tree.digest[0], CROSS_DIGEST_BYTES), zk_view(out, CROSS_DIGEST_BYTES)));
}

void cross_draw_alphas(cross_rounds *rounds, const uint8_t message_hash[CROSS_DIGEST_BYTES]) {
    const cross_set *set = rounds->key->set;
    uint8_t block[CROSS_MAX_CHALLENGE_BYTES];
    cross_hash(rounds->h1,
               CROSS_PARTS(zk_view(message_hash, CROSS_DIGEST_BYTES), zk_view(rounds->commitment, CROSS_DIGEST_BYTES),
                           zk_view(rounds->salt, CROSS_DIGEST_BYTES)));
    cross_expand(block, set->alpha_bytes, (size_t)3 * set->t - 1, CROSS_PARTS(zk_view(rounds->h1, CROSS_DIGEST_BYTES)));
    cross_draw(rounds->alpha, set->t, set->problem->p.q - 1U, set->problem->p.bits, zk_view(block, set->alpha_bytes));
    for (size_t i = 0; i < set->t; i++) rounds->alpha[i]++;
}

void cross_respond(cross_rounds *rounds, uint8_t out[CROSS_DIGEST_BYTES]) {
    const cross_key *key = rounds->key;
    const cross_problem *problem = key->set->problem;
    round_vectors own = {0};
    for (size_t i = 0; i < key->set->t; i++) {
        if (!has_seed(rounds, i)) continue;
        recall_round(&own, &rounds->round[i]);
        cross_lift(problem, &key->W, &own.v, &own.r, NULL);
        cross_add_scaled(&own.v, &own.u, rounds->alpha[i], &own.v, problem->n, problem->p);
        cross_pack(cross_y_of(rounds, i), &own.v, problem->n, problem->p);
    }
    cross_hash(out, CROSS_PARTS(zk_view(rounds->y, key->set->t * cross_y_bytes(problem)),
                                zk_view(rounds->h1, CROSS_DIGEST_BYTES)));
    zk_wipe(&own, sizeof own);
}

void cross_draw_b(cross_rounds *rounds) {
    const cross_set *set = rounds->key->set;
    uint8_t block[CROSS_MAX_CHALLENGE_BYTES];
    bit_unpacker unpacker = {zk_view(block, set->b_bytes), 0};
    cross_expand(block, set->b_bytes, (size_t)3 * set->t, CROSS_PARTS(zk_view(rounds->h2, CROSS_DIGEST_BYTES)));
    for (size_t i = 0; i < set->t; i++) rounds->b[i] = i < set->w;
    for (uint32_t i = 0; i < set->t; i++) {
        uint32_t bound = set->t - i;
        unsigned bits = 32 - (unsigned)__builtin_clz((bound - 1) | 1);
        uint32_t distance;
        do {
            distance = unpack_bits(&unpacker, bits);
        } while (distance >= bound);
        uint8_t moved = rounds->b[i];
        rounds->b[i] = rounds->b[i + distance];
        rounds->b[i + distance] = moved;
    }
}
