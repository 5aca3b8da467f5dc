#include "schemes/v-ldaa/proof.h"

sparse_poly vl_sparse_challenge(const vl_set *set, vl_challenge *space, const uint8_t seed[VL_DIGEST_BYTES]) {
    uint64_t taken[4096 / 64] = {0};
    unsigned bits = bit_length(set->recipe.d);
    vl_stream stream;
    vl_stream_start(&stream, "challenge", VL_PIECES(vl_digest_view(seed)));
    for (size_t count = 0; count < set->recipe.kappa;) {
        space->powers[count] = (uint16_t)vl_stream_bits(&stream, bits);
        size_t position = space->powers[count] & (set->recipe.d - 1);
        count += ~taken[position / 64] >> position % 64 & 1;
        taken[position / 64] |= (uint64_t)1 << position % 64;
    }
    return (sparse_poly){space->powers, set->recipe.kappa};
}

sparse_poly vl_monomial_challenges(const vl_set *set, vl_challenge *space, const uint8_t seed[VL_DIGEST_BYTES]) {
    unsigned bits = bit_length(set->recipe.d);
    vl_stream stream;
    vl_stream_start(&stream, "challenge", VL_PIECES(vl_digest_view(seed)));
    for (size_t i = 0; i < set->rho; i++) space->powers[i] = (uint16_t)vl_stream_bits(&stream, bits);
    return (sparse_poly){space->powers, set->rho};
}

/* A proof's attempts all draw from the same tables. */
static const gaussian_table *mask_table(vl_party *party, const vl_block *blocks, size_t index) {
    gaussian_table *table = &party->mask_tables[index];
    if (table->sigma != blocks[index].xi) gaussian_table_start(table, blocks[index].xi);
    return table;
}

void vl_draw_masks(vl_party *party, int64_t *masks, const vl_block *blocks, size_t block_count) {
    for (size_t j = 0; j < block_count; j++) {
        size_t words = blocks[j].count * party->ring.d;
        gaussian_draw(&party->coins, mask_table(party, blocks, j), masks, words);
        masks += words;
    }
}

/* |y + v|^2 - |y|^2, as two sums, so that one addition need not wait for the last. */
typedef struct {
    double sums[2];
} norm_growth;

/* Adds v to y. */
static norm_growth shift_masks(norm_growth growth, int64_t *y, const int64_t *v, size_t words) {
    for (size_t i = 0; i < words; i += 2) {
        ZK_UNROLL
        for (size_t j = 0; j < 2; j++) {
            growth.sums[j] += (double)v[i + j] * (double)(2 * y[i + j] + v[i + j]);
            y[i + j] += v[i + j];
        }
    }
    return growth;
}

static bool survives_rejection(vl_party *party, const norm_growth *growths, const vl_block *blocks, size_t count) {
    double decay = real_sqrt((double)count) + (double)count / 288;
    for (size_t j = 0; j < count; j++) {
        decay += (growths[j].sums[0] + growths[j].sums[1]) / (2 * blocks[j].xi * blocks[j].xi);
    }
    return coins_fraction(&party->coins) < real_decay(decay) || zk_check_is_disabled("rejection-sampling");
}

bool vl_respond(vl_party *party, int64_t *masks, const int64_t *shifts, const vl_block *blocks, size_t block_count) {
    const wide_ring *ring = &party->ring;
    norm_growth growths[VL_HOST_BLOCKS] = {0};
    for (size_t j = 0, at = 0; j < block_count; at += blocks[j++].count * ring->d) {
        growths[j] = shift_masks(growths[j], masks + at, shifts + at, blocks[j].count * ring->d);
    }
    if (!survives_rejection(party, growths, blocks, block_count)) return false;
    for (size_t j = 0; j < block_count; masks += blocks[j++].count * ring->d) {
        if (!ring_fits(ring, masks, blocks[j].count, blocks[j].width)) return false;
        if (ring_norm_squared(ring, masks, blocks[j].count) > blocks[j].bound) return false;
    }
    return true;
}

zk_status vl_read_responses(const vl_party *party, zk_call *call, int64_t *z, const uint8_t *bytes,
                            const vl_block *block) {
    ring_unpack_short(&party->ring, z, bytes, block->count, block->width);
    ZK_CHECK(ring_norm_squared(&party->ring, z, block->count) <= block->bound, "response-norm");
    return ZK_OK;
}

static void start_claim_hash(const vl_party *party, vl_claim *claim, const char *label, zk_bytes first,
                             zk_bytes second) {
    SCRATCH_FRAME(party->ring.scratch);
    zk_bytes t = ring_pack_elements(&party->ring, claim->t, 1);
    vl_hash_start(&claim->hash, label);
    vl_hash_add(&claim->hash, VL_PIECES(vl_digest_view(party->group.id), first, second));
    vl_hash_add(&claim->hash, &t, 1);
}

vl_claim vl_key_claim(const vl_party *party, const char *label, zk_bytes context, const spectrum a[2],
                      const int64_t *t) {
    vl_claim claim = {.block = &party->set.key, .a = a, .t = t};
    start_claim_hash(party, &claim, label, context, zk_view(NULL, 0));
    return claim;
}

vl_claim vl_nym_claim(const vl_party *party, const vl_block *block, const char *label, zk_bytes basename,
                      zk_bytes context, const int64_t *nym) {
    vl_claim claim = {.block = block, .a = party->base.row, .t = nym};
    start_claim_hash(party, &claim, label, basename, context);
    return claim;
}

void vl_claim_seed(const vl_party *party, const vl_claim *claim, uint8_t seed[VL_DIGEST_BYTES], int64_t *commitments) {
    SCRATCH_FRAME(party->ring.scratch);
    size_t rounds = claim->block->count / 2;
    ring_reduce(&party->ring, commitments, rounds);
    vl_time(claim->timer, VL_HASHING);
    zk_bytes packed = ring_pack_elements(&party->ring, commitments, rounds);
    zk_stream hash = claim->hash;
    vl_hash_add(&hash, &packed, 1);
    vl_hash_finish(&hash, seed);
}

sparse_poly vl_challenges_of(const vl_party *party, const vl_block *block, vl_challenge *space,
                             const uint8_t seed[VL_DIGEST_BYTES]) {
    if (block->count == 2) return vl_sparse_challenge(&party->set, space, seed);
    return vl_monomial_challenges(&party->set, space, seed);
}

sparse_poly vl_challenge_of_round(const vl_block *block, sparse_poly challenges, size_t round) {
    return block->count == 2 ? challenges : (sparse_poly){challenges.powers + round, 1};
}

/* a . x for the pair of each round, unreduced, in scratch space. */
static int64_t *apply_to_rounds(const vl_party *party, const vl_claim *claim, const int64_t *pairs) {
    const wide_ring *ring = &party->ring;
    size_t rounds = claim->block->count / 2;
    int64_t *images = ring_take_elements(ring, rounds);
    for (size_t round = 0; round < rounds; round++) {
        int64_t *image = images + round * ring->element_words;
        ring_add_dot(ring, image, 1, claim->a, pairs + 2 * round * ring->d, 2, claim->block->width - 1);
        if (rounds > 1) vl_progress(party, round + 1, rounds);
    }
    return images;
}

static bool attempt_one_round(vl_party *party, const zk_call *call, const vl_claim *claim, const int64_t *x,
                              uint8_t *proof) {
    const wide_ring *ring = &party->ring;
    const vl_block *block = claim->block;
    SCRATCH_FRAME(ring->scratch);
    vl_time(claim->timer, VL_SAMPLING);
    int64_t *z = ring_take_short(ring, 2);
    vl_draw_masks(party, z, block, 1);

    vl_time(claim->timer, VL_MULTIPLYING);
    vl_claim_seed(party, claim, proof, apply_to_rounds(party, claim, z));
    vl_challenge space;
    sparse_poly challenge = vl_sparse_challenge(&party->set, &space, proof);

    vl_time(claim->timer, VL_MULTIPLYING);
    int64_t *shifts = ring_take_short(ring, 2);
    ring_add_sparse_product(ring, shifts, 1, challenge, x, 2);

    vl_time(claim->timer, VL_REJECTING);
    if (!vl_respond(party, z, shifts, block, 1)) return false;
    vl_show(party, call, "c·x", shifts, 2);
    vl_show(party, call, "z", z, 2);
    memcpy(proof + VL_DIGEST_BYTES, ring_pack_short(ring, z, 2, block->width).data, block->bytes);
    return true;
}

/* Gives a round's pair as polynomials, in scratch space. */
static int64_t *widen_round(const wide_ring *ring, const int32_t *pairs, size_t round) {
    int64_t *pair = ring_take_short(ring, 2);
    for (size_t i = 0, words = 2 * ring->d; i < words; i++) pair[i] = pairs[round * words + i];
    return pair;
}

/* Gives the seed of vl_claim_seed, with one round's commitment in memory at a time. */
static void commit_to_rounds(const vl_party *party, const vl_claim *claim, const int32_t *masks, uint8_t *seed) {
    const wide_ring *ring = &party->ring;
    size_t rounds = claim->block->count / 2;
    zk_stream hash = claim->hash;
    vl_hash_length(&hash, rounds * party->set.element_bytes);
    for (size_t round = 0; round < rounds; round++) {
        SCRATCH_FRAME(ring->scratch);
        int64_t *image = ring_take_elements(ring, 1);
        ring_add_dot(ring, image, 1, claim->a, widen_round(ring, masks, round), 2, claim->block->width - 1);
        zk_bytes packed = vl_encode(party, image, 1);
        zk_stream_absorb(&hash, packed.data, packed.len);
        vl_progress(party, round + 1, rounds);
    }
    vl_hash_finish(&hash, seed);
}

/* This is a TPM's largest task. So it keeps the masks in 32 bits, and works on one round at a time. */
static bool attempt_many_rounds(vl_party *party, const vl_claim *claim, const int64_t *x, uint8_t *proof) {
    const wide_ring *ring = &party->ring;
    const vl_block *block = claim->block;
    size_t rounds = block->count / 2;
    size_t words = 2 * ring->d;
    SCRATCH_FRAME(ring->scratch);
    int32_t *z = scratch_take(ring->scratch, rounds * words * sizeof *z);
    gaussian_draw_narrow(&party->coins, mask_table(party, block, 0), z, rounds * words);
    commit_to_rounds(party, claim, z, proof);

    vl_challenge space;
    sparse_poly challenges = vl_monomial_challenges(&party->set, &space, proof);
    norm_growth growth = {0};
    for (size_t round = 0; round < rounds; round++) {
        SCRATCH_FRAME(ring->scratch);
        int64_t *pair = widen_round(ring, z, round);
        int64_t *shifts = ring_take_short(ring, 2);
        ring_add_sparse_product(ring, shifts, 1, vl_challenge_of_round(block, challenges, round), x, 2);
        growth = shift_masks(growth, pair, shifts, words);
        for (size_t i = 0; i < words; i++) z[round * words + i] = (int32_t)pair[i];
    }
    if (!survives_rejection(party, &growth, block, 1)) return false;

    uint128 norm = 0;
    for (size_t round = 0; round < rounds; round++) {
        SCRATCH_FRAME(ring->scratch);
        int64_t *pair = widen_round(ring, z, round);
        if (!ring_fits(ring, pair, 2, block->width)) return false;
        norm += ring_norm_squared(ring, pair, 2);
        zk_bytes packed = ring_pack_short(ring, pair, 2, block->width);
        memcpy(proof + VL_DIGEST_BYTES + round * packed.len, packed.data, packed.len);
    }
    return norm <= block->bound;
}

bool vl_attempt_proof(vl_party *party, const zk_call *call, const vl_claim *claim, const int64_t *x, uint8_t *proof) {
    if (claim->block->count == 2) return attempt_one_round(party, call, claim, x, proof);
    return attempt_many_rounds(party, claim, x, proof);
}

void vl_prove_into(vl_party *party, const zk_call *call, const vl_claim *claim, const int64_t *x, uint8_t *proof) {
    uint32_t attempts = 1;
    while (!vl_attempt_proof(party, call, claim, x, proof)) attempts++;
    vl_show_count(call, "attempts", attempts);
}

zk_bytes vl_prove(vl_party *party, const zk_call *call, const vl_claim *claim, const int64_t *x) {
    size_t len = VL_DIGEST_BYTES + claim->block->bytes;
    uint8_t *proof = scratch_take(&party->scratch, len);
    vl_prove_into(party, call, claim, x, proof);
    return zk_view(proof, len);
}

zk_status vl_verify(const vl_party *party, zk_call *call, const vl_claim *claim, const uint8_t *proof, bool *holds) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    int64_t *z = ring_take_short(ring, claim->block->count);
    ZK_TRY(vl_read_responses(party, call, z, proof + VL_DIGEST_BYTES, claim->block));
    vl_challenge space;
    sparse_poly challenges = vl_challenges_of(party, claim->block, &space, proof);

    vl_time(claim->timer, VL_MULTIPLYING);
    int64_t *commitments = apply_to_rounds(party, claim, z);
    for (size_t round = 0; round < claim->block->count / 2; round++) {
        sparse_poly c = vl_challenge_of_round(claim->block, challenges, round);
        ring_add_sparse_product(ring, commitments + round * ring->element_words, -1, c, claim->t, ring->limbs);
    }
    uint8_t seed[VL_DIGEST_BYTES];
    vl_claim_seed(party, claim, seed, commitments);
    *holds = zk_equal(seed, proof, sizeof seed);
    return ZK_OK;
}
