#include "schemes/v-ldaa/proof.h"

#include "lattice/wide_gaussian.h"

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

void vl_draw_masks(vl_party *party, int64_t *masks, const vl_block *blocks, size_t block_count) {
    for (size_t j = 0; j < block_count; j++) {
        size_t words = blocks[j].count * party->ring.d;
        gaussian_fill(&party->coins, masks, words, blocks[j].xi);
        masks += words;
    }
}

/* Adds v to y, and returns |y|^2 - |y + v|^2. */
static double shift_masks(int64_t *y, const int64_t *v, size_t words) {
    double sums[2] = {0}; /* two, so that one addition need not wait for the last */
    for (size_t i = 0; i < words; i += 2) {
        ZK_UNROLL
        for (size_t j = 0; j < 2; j++) {
            sums[j] += (double)v[i + j] * (double)(2 * y[i + j] + v[i + j]);
            y[i + j] += v[i + j];
        }
    }
    return -(sums[0] + sums[1]);
}

bool vl_respond(vl_party *party, int64_t *masks, const int64_t *shifts, const vl_block *blocks, size_t block_count) {
    const wide_ring *ring = &party->ring;
    double decay = real_sqrt((double)block_count) + (double)block_count / 288;
    for (size_t j = 0, at = 0; j < block_count; at += blocks[j++].count * ring->d) {
        decay -= shift_masks(masks + at, shifts + at, blocks[j].count * ring->d) / (2 * blocks[j].xi * blocks[j].xi);
    }
    bool is_lucky = coins_fraction(&party->coins) < real_decay(decay);
    if (!is_lucky && !zk_check_is_disabled("rejection-sampling")) return false;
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

bool vl_attempt_proof(vl_party *party, const zk_call *call, const vl_claim *claim, const int64_t *x, uint8_t *proof) {
    const wide_ring *ring = &party->ring;
    const vl_block *block = claim->block;
    SCRATCH_FRAME(ring->scratch);
    vl_time(claim->timer, VL_SAMPLING);
    int64_t *z = ring_take_short(ring, block->count);
    vl_draw_masks(party, z, block, 1);

    vl_time(claim->timer, VL_MULTIPLYING);
    vl_claim_seed(party, claim, proof, apply_to_rounds(party, claim, z));
    vl_challenge space;
    sparse_poly challenges = vl_challenges_of(party, claim->block, &space, proof);

    vl_time(claim->timer, VL_MULTIPLYING);
    int64_t *shifts = ring_take_short(ring, block->count);
    for (size_t round = 0; round < block->count / 2; round++) {
        ring_add_sparse_product(ring, shifts + 2 * round * ring->d, 1,
                                vl_challenge_of_round(claim->block, challenges, round), x, 2);
    }

    vl_time(claim->timer, VL_REJECTING);
    if (!vl_respond(party, z, shifts, block, 1)) return false;
    if (block->count == 2) {
        vl_show(party, call, "c·x", shifts, 2);
        vl_show(party, call, "z", z, 2);
    }
    memcpy(proof + VL_DIGEST_BYTES, ring_pack_short(ring, z, block->count, block->width).data, block->bytes);
    return true;
}

zk_bytes vl_prove(vl_party *party, const zk_call *call, const vl_claim *claim, const int64_t *x) {
    size_t len = VL_DIGEST_BYTES + claim->block->bytes;
    uint8_t *proof = scratch_take(&party->scratch, len);
    uint32_t attempts = 1;
    while (!vl_attempt_proof(party, call, claim, x, proof)) attempts++;
    vl_show_count(call, "attempts", attempts);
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
