#include "schemes/v-ldaa/tpm_key.h"

enum { NOISE_BITS = 3 };

#ifdef ZK_ON_CHIP
enum { DEEPEST_STACK_BYTES = 12 * 1024 };
#else
enum { DEEPEST_STACK_BYTES = 32 * 1024 };
#endif

void vl_tpm_key_start(const vl_party *party, vl_tpm_key *key) {
    key->secret = ring_take_short(&party->ring, 3);
    key->nym_secret = ring_take_short(&party->ring, 2);
    key->nym = ring_take_elements(&party->ring, 1);
}

void vl_tpm_key_generate(vl_party *party, vl_tpm_key *key, zk_stream *rng) {
    coins_ternary(&party->coins, key->secret, 2 * party->ring.d);
    zk_stream_read(rng, key->noise_key, sizeof key->noise_key);
}

/* Keccak also runs backwards, so a generator's state gives away all that it ever put out. Its output does not. */
ZK_NOINLINE static void renew_generators(vl_party *party, zk_stream *rng) {
    uint8_t seed[ZK_SEED_BYTES];
    zk_stream_read(rng, seed, sizeof seed);
    zk_rng_start(rng, seed, zk_view(NULL, 0));
    zk_wipe(&party->coins, sizeof party->coins);
    coins_start(&party->coins, rng);
}

/* Wipes what earlier calls left below the caller's frame. */
ZK_NOINLINE static void wipe_stack(void) {
    uint8_t frames[DEEPEST_STACK_BYTES];
    zk_wipe(frames, sizeof frames);
}

void vl_tpm_key_erase(vl_party *party, vl_tpm_key *key, zk_stream *rng) {
    size_t poly_bytes = party->ring.d * sizeof(int64_t);
    zk_wipe(key->secret, 3 * poly_bytes);
    zk_wipe(key->nym_secret, 2 * poly_bytes);
    zk_wipe(key->noise_key, sizeof key->noise_key);
    zk_wipe(party->base.id, sizeof party->base.id);
    renew_generators(party, rng);
    wipe_stack();
}

/* Departure: the noise is wider than ternary. A host may ask for any number of pseudonyms, and ternary noise would fall
 * to linearisation. */
void vl_derive_pseudonym(vl_party *party, vl_tpm_key *key, zk_bytes basename) {
    const wide_ring *ring = &party->ring;
    size_t d = ring->d;
    vl_stream stream;
    vl_stream_start(&stream, "noise", VL_PIECES(vl_digest_view(key->noise_key), vl_bare_name(basename)));
    vl_stream_small(&stream, key->secret + 2 * d, d, VL_NOISE);
    zk_wipe(&stream, sizeof stream);
    memcpy(key->nym_secret, key->secret, d * sizeof(int64_t));
    memcpy(key->nym_secret + d, key->secret + 2 * d, d * sizeof(int64_t));

    vl_base_expand(party, basename);
    memset(key->nym, 0, ring->element_words * sizeof *key->nym);
    ring_add_dot(ring, key->nym, 1, party->base.row, key->nym_secret, 2, NOISE_BITS);
    ring_reduce(ring, key->nym, 1);
}

void vl_recall_pseudonym(vl_party *party, vl_tpm_key *key, zk_bytes basename) {
    if (!vl_base_is(party, basename)) vl_derive_pseudonym(party, key, basename);
}

zk_bytes vl_revocable_pseudonym(vl_party *party, const zk_call *call, const vl_tpm_key *key, zk_bytes basename) {
    size_t len = vl_message_bytes(&party->set, VL_PSEUDONYM);
    uint8_t *message = scratch_take(&party->scratch, len);
    SCRATCH_FRAME(party->ring.scratch);
    vl_claim claim = vl_nym_claim(party, &party->set.rev, "revocable", basename, zk_view(NULL, 0), key->nym);
    zk_bytes nym = ring_pack_elements(&party->ring, key->nym, 1);
    memcpy(message, nym.data, nym.len);
    vl_prove_into(party, call, &claim, key->nym_secret, message + nym.len);
    return zk_view(message, len);
}

static bool attempt_attest(vl_party *party, const vl_tpm_key *key, const zk_stream *hash, const int64_t *share,
                           uint8_t *reply) {
    const wide_ring *ring = &party->ring;
    const vl_block *block = &party->set.tpm;
    SCRATCH_FRAME(ring->scratch);
    int64_t *z = ring_take_short(ring, block->count);
    int64_t *pair = ring_take_elements(ring, 2);
    vl_draw_masks(party, z, block, 1);
    memcpy(pair, share, ring->element_words * sizeof *pair);
    vl_add_tpm_images(party, pair, z);
    vl_finish_attest_seed(party, hash, reply, pair);

    vl_challenge space;
    int64_t *shifts = ring_take_short(ring, block->count);
    ring_add_sparse_product(ring, shifts, 1, vl_sparse_challenge(&party->set, &space, reply), key->secret,
                            block->count);
    if (!vl_respond(party, z, shifts, block, 1)) return false;
    memcpy(reply + VL_DIGEST_BYTES, ring_pack_short(ring, z, block->count, block->width).data, block->bytes);
    return true;
}

zk_bytes vl_attest(vl_party *party, const zk_call *call, const vl_tpm_key *key, zk_bytes basename, zk_bytes host_digest,
                   const int64_t *share) {
    size_t len = vl_message_bytes(&party->set, VL_ATTEST_SHARE);
    uint8_t *reply = scratch_take(&party->scratch, len);
    zk_stream hash;
    vl_start_attest_seed(party, &hash, basename, host_digest, ring_pack_elements(&party->ring, key->nym, 1));
    uint32_t attempts = 1;
    while (!attempt_attest(party, key, &hash, share, reply)) attempts++;
    vl_show_count(call, "attempts", attempts);
    return zk_view(reply, len);
}
