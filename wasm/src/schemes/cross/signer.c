/* CROSS 2.2, a signature from a five-pass proof like CVE's. The secret's entries are all powers of g, so a mask is a
 * product entry by entry, and no permutation is needed. The parameter `set` names the set. */
#include "schemes/signing/signer.h"

#include "base/params.h"
#include "schemes/cross/rounds.h"

const size_t SIGNER_SEED_BYTES = CROSS_DIGEST_BYTES;

struct signer {
    cross_key key;
    zk_stream message;
    cross_rounds *rounds;
};

static size_t rounds_bytes(const cross_set *set) {
    return sizeof(cross_rounds) + set->t * sizeof(cross_round);
}

zk_status signer_create(signer **created, zk_call *call, zk_bytes params) {
    signer *own = *created = zk_alloc(sizeof *own);
    ZK_ALLOCATED(own);
    zk_bytes name;
    if (zk_param_text(params, "set", &name)) own->key.set = cross_set_named(name);
    ZK_REQUIRE(own->key.set != NULL, ZK_BAD_ARGUMENT, "set must name a set of category 1");
    own->rounds = zk_alloc(rounds_bytes(own->key.set));
    ZK_ALLOCATED(own->rounds);
    own->rounds->key = &own->key;
    cross_tree_init(&own->rounds->tree, own->key.set);
    return ZK_OK;
}

void signer_destroy(signer *own) {
    if (own->rounds != NULL) zk_free(own->rounds, rounds_bytes(own->key.set));
    zk_free(own, sizeof *own);
}

void signer_derive_key(signer *own, zk_call *call, const uint8_t *seed) {
    cross_derive_key(&own->key, call, seed);
}

zk_status signer_read_secret_key(signer *own, zk_call *call, zk_bytes encoded) {
    ZK_TRY(zk_expect_length(call, encoded, CROSS_DIGEST_BYTES));
    cross_derive_key(&own->key, call, encoded.data);
    return ZK_OK;
}

void signer_write_secret_key(const signer *own, zk_call *call) {
    zk_write(call, "sk", own->key.secret, sizeof own->key.secret);
}

zk_status signer_write_public_key(signer *own, zk_call *call) {
    return cross_write_public_key(&own->key, call);
}

zk_status signer_read_public_key(signer *own, zk_call *call, zk_bytes encoded) {
    return cross_read_public_key(&own->key, call, encoded);
}

zk_status signer_start_message(signer *own, zk_call *call, zk_bytes context) {
    ZK_REQUIRE(context.len == 0, ZK_BAD_ARGUMENT, "CROSS has no context");
    zk_stream_start(&own->message, ZK_SHAKE128);
    return ZK_OK;
}

void signer_absorb(signer *own, zk_bytes piece) {
    zk_stream_absorb(&own->message, piece.data, piece.len);
}

static void draw_alphas_for_message(signer *own, const zk_call *call) {
    uint8_t message_hash[CROSS_DIGEST_BYTES];
    cross_finish(&own->message, CROSS_DIGEST_TAG);
    zk_stream_read(&own->message, message_hash, sizeof message_hash);
    cross_draw_alphas(own->rounds, message_hash);
    if (zk_inspected(call)) zk_show("α", ZK_AS_U32, own->rounds->alpha, own->key.set->t);
}

/* The nodes of the cover, in the order of the path. */
typedef struct {
    uint16_t node[CROSS_MAX_ROUNDS];
    size_t count;
} cross_cover;

/* The sets' slots hold the largest cover that w ones can have. */
static void open_for_b(cross_rounds *rounds, const zk_call *call, cross_cover *cover) {
    cross_draw_b(rounds);
    cover->count = cross_tree_open(&rounds->tree, cover->node, rounds->b);
    ZK_ASSERT(cover->count <= rounds->key->set->slots);
    if (zk_inspected(call)) zk_show("b", ZK_AS_U8, rounds->b, rounds->key->set->t);
}

static size_t node_of_proof(const cross_set *set, const cross_cover *cover, size_t slot) {
    return cover->node[set->is_fast ? slot : cover->count - 1 - slot];
}

static zk_status write_signature(cross_rounds *rounds, zk_call *call) {
    const cross_set *set = rounds->key->set;
    cross_cover cover;
    uint8_t *out;
    open_for_b(rounds, call, &cover);
    zk_write(call, "salt", rounds->salt, CROSS_DIGEST_BYTES);
    zk_write(call, "C", rounds->commitment, CROSS_DIGEST_BYTES);
    zk_write(call, "h2", rounds->h2, CROSS_DIGEST_BYTES);

    ZK_TRY(zk_add_field(call, &out, "path", (size_t)set->slots * CROSS_SEED_BYTES));
    memset(out, 0, (size_t)set->slots * CROSS_SEED_BYTES);
    for (size_t i = 0; i < cover.count; i++)
        memcpy(out + i * CROSS_SEED_BYTES, rounds->tree.seed[cover.node[i]], CROSS_SEED_BYTES);

    ZK_TRY(zk_add_field(call, &out, "proof", (size_t)set->slots * CROSS_DIGEST_BYTES));
    memset(out, 0, (size_t)set->slots * CROSS_DIGEST_BYTES);
    for (size_t i = 0; i < cover.count; i++) {
        memcpy(out + i * CROSS_DIGEST_BYTES, rounds->tree.digest[node_of_proof(set, &cover, i)], CROSS_DIGEST_BYTES);
    }

    for (size_t i = 0; i < set->t; i++) {
        if (rounds->b[i] == 0) zk_write(call, "c1", rounds->c1[i], CROSS_DIGEST_BYTES);
    }
    for (size_t i = 0; i < set->t; i++) {
        if (rounds->b[i] == 1) continue;
        zk_write(call, "y", cross_y_of(rounds, i), cross_y_bytes(set->problem));
        zk_write(call, "d", rounds->round[i].d, cross_d_bytes(set->problem));
    }
    return ZK_OK;
}

zk_status signer_sign(signer *own, zk_call *call) {
    cross_rounds *rounds = own->rounds;
    cross_cover cover;
    /* These must be fresh: two challenges for one round give the key. */
    zk_stream_read(call->rng, rounds->tree.seed[0], CROSS_SEED_BYTES);
    zk_stream_read(call->rng, rounds->salt, CROSS_DIGEST_BYTES);
    cross_tree_open(&rounds->tree, cover.node, NULL);
    cross_tree_grow(&rounds->tree, rounds->salt);
    cross_expand_rounds(rounds);
    cross_commit_to_rounds(rounds, call);
    cross_tree_fold(&rounds->tree, true);
    cross_hash_commitments(rounds, rounds->commitment);
    draw_alphas_for_message(own, call);
    cross_respond(rounds, rounds->h2);
    zk_declassify(rounds->h2, CROSS_DIGEST_BYTES); /* the signature holds it */
    zk_status status = write_signature(rounds, call);
    zk_wipe(rounds->tree.seed, sizeof rounds->tree.seed);
    zk_wipe(rounds->round, own->key.set->t * sizeof *rounds->round);
    return status;
}

static size_t signature_bytes(const cross_set *set) {
    size_t of_round = CROSS_DIGEST_BYTES + cross_y_bytes(set->problem) + cross_d_bytes(set->problem);
    return (size_t)3 * CROSS_DIGEST_BYTES + (size_t)set->slots * (CROSS_SEED_BYTES + CROSS_DIGEST_BYTES) +
           (size_t)(set->t - set->w) * of_round;
}

static zk_status read_unused_slots(zk_call *call, zk_bytes *from, size_t len) {
    zk_bytes unused;
    ZK_TRY(zk_read_view(call, from, &unused, len));
    ZK_CHECK(zk_is_zero(unused.data, unused.len), "unused-slots");
    return ZK_OK;
}

static zk_status read_cover(cross_rounds *rounds, zk_call *call, zk_bytes *from) {
    const cross_set *set = rounds->key->set;
    cross_cover cover;
    open_for_b(rounds, call, &cover);
    for (size_t i = 0; i < cover.count; i++)
        ZK_TRY(zk_read(call, from, rounds->tree.seed[cover.node[i]], CROSS_SEED_BYTES));
    ZK_TRY(read_unused_slots(call, from, (set->slots - cover.count) * CROSS_SEED_BYTES));
    for (size_t i = 0; i < cover.count; i++) {
        ZK_TRY(zk_read(call, from, rounds->tree.digest[node_of_proof(set, &cover, i)], CROSS_DIGEST_BYTES));
    }
    return read_unused_slots(call, from, (set->slots - cover.count) * CROSS_DIGEST_BYTES);
}

/* Departure: the authors' verifier takes values that are out of range, and some set bits of padding. */
static zk_status read_packed(zk_call *call, zk_bytes *from, uint8_t *out, size_t len, cross_modulus modulus) {
    cross_vector values;
    ZK_TRY(zk_read(call, from, out, cross_packed_bytes(len, modulus)));
    ZK_CHECK(cross_unpack(&values, out, len, modulus), "encoding");
    return ZK_OK;
}

zk_status signer_read_signature(signer *own, zk_call *call, zk_bytes signature) {
    cross_rounds *rounds = own->rounds;
    const cross_set *set = own->key.set;
    const cross_problem *problem = set->problem;
    ZK_TRY(zk_expect_length(call, signature, signature_bytes(set)));
    ZK_TRY(zk_read(call, &signature, rounds->salt, CROSS_DIGEST_BYTES));
    ZK_TRY(zk_read(call, &signature, rounds->commitment, CROSS_DIGEST_BYTES));
    ZK_TRY(zk_read(call, &signature, rounds->h2, CROSS_DIGEST_BYTES));
    ZK_TRY(read_cover(rounds, call, &signature));
    for (size_t i = 0; i < set->t; i++) {
        if (rounds->b[i] == 0) ZK_TRY(zk_read(call, &signature, rounds->c1[i], CROSS_DIGEST_BYTES));
    }
    for (size_t i = 0; i < set->t; i++) {
        if (rounds->b[i] == 1) continue;
        ZK_TRY(read_packed(call, &signature, cross_y_of(rounds, i), problem->n, problem->p));
        ZK_TRY(read_packed(call, &signature, rounds->round[i].d, problem->m, problem->z));
    }
    return ZK_OK;
}

zk_status signer_verify(signer *own, zk_call *call) {
    cross_rounds *rounds = own->rounds;
    uint8_t digest[CROSS_DIGEST_BYTES];
    draw_alphas_for_message(own, call);
    cross_tree_grow(&rounds->tree, rounds->salt);
    cross_expand_rounds(rounds);
    cross_respond(rounds, digest);
    ZK_CHECK(zk_equal(digest, rounds->h2, sizeof digest), "responses");
    cross_recommit_to_rounds(rounds);
    cross_tree_fold(&rounds->tree, false);
    cross_hash_commitments(rounds, digest);
    ZK_CHECK(zk_equal(digest, rounds->commitment, sizeof digest), "commitments");
    return ZK_OK;
}
