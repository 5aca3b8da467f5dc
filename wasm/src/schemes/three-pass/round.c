#include "schemes/three-pass/round.h"

#include "schemes/three-pass/relation.h"

/* The salt and the round's number enter every hash, so that equal seeds in two rounds do not show. */
static void start_round_stream(zk_stream *stream, code_tag tag, const code_params *params, const code_round *round) {
    code_stream_start(stream, tag);
    zk_stream_absorb(stream, round->salt, params->hash_bytes);
    zk_stream_absorb(stream, &round->index, sizeof round->index);
}

/* Returns the stream, or NULL if there is no round. */
static zk_stream *expand_seed(zk_stream *stream, code_tag tag, const code_params *params, const code_round *round) {
    if (round == NULL) return NULL;
    start_round_stream(stream, tag, params, round);
    zk_stream_absorb(stream, tag == TAG_PERM ? round->perm_seed : round->mask_seed, CODE_SEED_BYTES);
    zk_stream_finish(stream);
    return stream;
}

bit_vector *round_content(code_round *round, size_t slot, bool has_seed, size_t len) {
    round->slot[slot].has_seed = has_seed;
    round->slot[slot].len = len;
    return &round->slot[slot].vector;
}

void round_draw_shuffles(const code_key *key, code_round *first, code_round *second) {
    zk_stream streams[2];
    zk_stream *first_stream = expand_seed(&streams[0], TAG_PERM, &key->params, first);
    zk_stream *second_stream = expand_seed(&streams[1], TAG_PERM, &key->params, second);
    shuffle_draw_pair(&key->shuffler, &first->sigma, first_stream, second ? &second->sigma : NULL, second_stream);
    zk_wipe(streams, sizeof streams);
}

void round_draw_masks(const code_key *key, code_round *first, code_round *second) {
    size_t len = relation_mask_bits(&key->params);
    zk_stream streams[2];
    zk_stream *first_stream = expand_seed(&streams[0], TAG_MASK, &key->params, first);
    zk_stream *second_stream = expand_seed(&streams[1], TAG_MASK, &key->params, second);
    zk_stream_read_pair(first_stream, &first->mask, second_stream, second ? &second->mask : NULL, bits_bytes(len));
    bits_trim(&first->mask, len);
    if (second != NULL) bits_trim(&second->mask, len);
    zk_wipe(streams, sizeof streams);
}

/* Absorbs all that comes before the slot's vector, which never fills a block, and returns the vector. */
static zk_bytes start_commitment(zk_stream *stream, const code_params *params, const code_round *round, size_t index) {
    const round_slot *slot = &round->slot[index];
    uint8_t number = (uint8_t)index;
    start_round_stream(stream, TAG_COMMIT, params, round);
    zk_stream_absorb(stream, &number, 1);
    zk_stream_absorb(stream, slot->opening, CODE_SEED_BYTES);
    if (slot->has_seed) zk_stream_absorb(stream, round->perm_seed, CODE_SEED_BYTES);
    return zk_view(slot->vector.byte, bits_bytes(slot->len));
}

void round_commit(const code_params *params, code_round *first, size_t first_slot, code_round *second,
                  size_t second_slot) {
    zk_stream streams[2];
    zk_stream *other = second != NULL ? &streams[1] : NULL;
    zk_bytes first_vector = start_commitment(&streams[0], params, first, first_slot);
    zk_bytes second_vector = other ? start_commitment(other, params, second, second_slot) : zk_view(NULL, 0);
    zk_stream_absorb_pair(&streams[0], first_vector, other, second_vector);
    zk_stream_finish(&streams[0]);
    if (other != NULL) zk_stream_finish(other);
    zk_stream_read_pair(&streams[0], first->slot[first_slot].commitment, other,
                        other ? second->slot[second_slot].commitment : NULL, params->hash_bytes);
    zk_wipe(streams, sizeof streams);
}

void round_wipe(code_round *round, const code_params *params) {
    zk_wipe(round, offsetof(code_round, sigma.partner) + params->n * sizeof round->sigma.partner[0]);
}
