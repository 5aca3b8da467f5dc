#include "schemes/codes/three-pass/binary.h"

#include "schemes/codes/three-pass/show.h"

const uint8_t FAMILY_SLOTS = 3;

zk_status family_init(code_party *party, zk_call *call, zk_bytes params) {
    party->m = 1;
    party->target_bits = RELATION_USES_GENERATOR ? party->n : party->k;
    binary_key *key = party->key = zk_alloc(sizeof *key);
    ZK_ALLOCATED(key);
    ZK_REQUIRE(matrix_init(&key->matrix, party->kind, party->k, party->timing), ZK_NO_MEMORY, "its memory is full");
    shuffler_init(&key->shuffler, party->n, party->timing);
    for (size_t i = 0; i < ROUNDS_AT_ONCE; i++) party->round[i] = &key->rounds[i].head;
    return ZK_OK;
}

void family_release(code_party *party) {
    matrix_release(&party->key->matrix);
    zk_free(party->key, sizeof *party->key);
}

void family_draw_matrix(code_party *party, zk_stream *stream) {
    matrix_draw(&party->key->matrix, RELATION_USES_GENERATOR ? ROW_TIMES_MATRIX : MATRIX_TIMES_COLUMN, stream);
}

void binary_syndrome(code_party *party, bit_vector *out, const bit_vector *v) {
    bit_vector right;
    bits_slice(&right, v, party->k, party->k);
    matrix_multiply(&party->key->matrix, out, &right);
    bits_add(out, out, v, party->k);
    bits_trim(out, party->k);
    zk_wipe(&right, bits_bytes(party->k));
}

void binary_encode(code_party *party, bit_vector *out, const bit_vector *u) {
    bit_vector right;
    bits_slice(out, u, 0, party->k);
    matrix_multiply(&party->key->matrix, &right, out);
    bits_append(out, party->k, &right, party->k);
    zk_wipe(&right, bits_bytes(party->k));
}

void binary_draw_light(const code_party *party, bit_vector *out, zk_stream *stream, binary_round *scratch) {
    shuffle_draw_steps(&party->key->shuffler, &scratch->sigma, party->w, stream);
    memset(out, 0, sizeof *out);
    for (size_t i = 0; i < party->w; i++) bits_set(out->byte, i);
    shuffle_undo(&party->key->shuffler, out, &scratch->sigma, out);
}

void family_draw_secret(code_party *party, zk_stream *stream) {
    binary_key *key = party->key;
    binary_round *scratch = &key->rounds[0];
    binary_draw_light(party, &key->s, stream, scratch);
    if (RELATION_USES_GENERATOR) {
        zk_stream_read(stream, &scratch->mask, bits_bytes(party->k)); /* a, which y + s gives back */
        binary_encode(party, &key->y, &scratch->mask);
        bits_add(&key->y, &key->y, &key->s, party->n);
    } else {
        binary_syndrome(party, &key->y, &key->s);
    }
    memcpy(party->target, &key->y, bits_bytes(party->target_bits));
    family_wipe_round(party, &scratch->head);
}

void family_unpack_target(code_party *party) {
    memcpy(&party->key->y, party->target, bits_bytes(party->target_bits));
}

bit_vector *binary_content(binary_round *round, size_t slot, size_t len) {
    round->head.slot[slot].has_seed = slot == 0;
    round->head.slot[slot].content = zk_view(&round->content[slot], bits_bytes(len));
    return &round->content[slot];
}

void binary_fill_from_other(const code_party *party, binary_round *round, size_t slot) {
    bits_add(binary_content(round, slot, party->n), &round->content[3 - slot], &round->t, party->n);
}

void binary_draw_shuffles(code_party *party, binary_round *first, binary_round *second) {
    code_hash xofs[2];
    zk_stream *first_stream = round_expand_seed(&xofs[0], party, &first->head, TAG_PERM);
    zk_stream *second_stream = round_expand_seed(&xofs[1], party, (code_round *)second, TAG_PERM);
    shuffle_draw_pair(&party->key->shuffler, &first->sigma, first_stream, second ? &second->sigma : NULL,
                      second_stream);
    zk_wipe(xofs, sizeof xofs);
}

void binary_draw_masks(code_party *party, binary_round *first, binary_round *second) {
    size_t len = relation_mask_bits(party);
    code_hash xofs[2];
    zk_stream *first_stream = round_expand_seed(&xofs[0], party, &first->head, TAG_MASK);
    zk_stream *second_stream = round_expand_seed(&xofs[1], party, (code_round *)second, TAG_MASK);
    zk_stream_read_pair(first_stream, &first->mask, second_stream, second ? &second->mask : NULL, bits_bytes(len));
    bits_trim(&first->mask, len);
    if (second != NULL) bits_trim(&second->mask, len);
    zk_wipe(xofs, sizeof xofs);
}

void binary_fill_round(code_party *party, binary_round *round, const bit_vector *s) {
    binary_fill_from_other(party, round, relation_fill(party, round, s));
}

void family_fill_rounds(code_party *party, code_round *first, code_round *second) {
    binary_draw_shuffles(party, binary_round_of(first), binary_round_of(second));
    binary_draw_masks(party, binary_round_of(first), binary_round_of(second));
    binary_fill_round(party, binary_round_of(first), &party->key->s);
    if (second != NULL) binary_fill_round(party, binary_round_of(second), &party->key->s);
}

void family_wipe_round(const code_party *party, code_round *round) {
    binary_round *own = binary_round_of(round);
    bit_vector *vectors[] = {&own->mask, &own->z, &own->t, &own->content[0], &own->content[1], &own->content[2]};
    size_t used_bytes = bits_words((size_t)party->n + party->k) * sizeof(uint64_t);
    zk_wipe(round, sizeof *round);
    for (size_t i = 0; i < ZK_COUNT(vectors); i++) zk_wipe(vectors[i], used_bytes);
    shuffle_wipe(&own->sigma, party->n);
}

void family_wipe_scratch(code_party *party) {
    zk_wipe(party->key->shuffler.spread, 64 * bits_words(party->n) * sizeof(bit_cell));
}

size_t family_kept_parts(const code_party *party, code_round *round, void *parts[FAMILY_KEPT_PARTS]) {
    parts[0] = &binary_round_of(round)->z;
    parts[1] = &binary_round_of(round)->t;
    parts[2] = &binary_round_of(round)->content[2];
    return bits_bytes((size_t)party->n + party->k);
}

void family_write_blend(code_party *party, code_round *round, zk_call *call) {
}

zk_status family_read_blend(code_party *party, code_round *round, zk_call *call, zk_bytes *from) {
    family_write_blend(party, round, call);
    return ZK_OK;
}

void binary_write_seeds(const code_round *round, uint8_t b, zk_call *call) {
    if (b != CHALLENGE_WEIGHT) zk_write(call, "ps", round->perm_seed, CODE_SEED_BYTES);
    if (relation_reply_has_mask(b)) zk_write(call, "ms", round->mask_seed, CODE_SEED_BYTES);
}

zk_status binary_read_seeds(code_round *round, uint8_t b, zk_call *call, zk_bytes *from) {
    if (b != CHALLENGE_WEIGHT) ZK_TRY(zk_read(call, from, round->perm_seed, CODE_SEED_BYTES));
    if (relation_reply_has_mask(b)) ZK_TRY(zk_read(call, from, round->mask_seed, CODE_SEED_BYTES));
    return ZK_OK;
}

void family_rebuild(code_party *party, uint8_t b, code_round *first, code_round *second) {
    if (b != CHALLENGE_WEIGHT) binary_draw_shuffles(party, binary_round_of(first), binary_round_of(second));
    if (relation_reply_has_mask(b)) binary_draw_masks(party, binary_round_of(first), binary_round_of(second));
    relation_rebuild(party, binary_round_of(first), b);
    if (second != NULL) relation_rebuild(party, binary_round_of(second), b);
}

zk_status binary_read_vector(zk_call *call, zk_bytes *from, bit_vector *out, size_t len) {
    ZK_TRY(code_read_packed(call, from, out->byte, len));
    bits_trim(out, len);
    return ZK_OK;
}

zk_status binary_read_t(const code_party *party, binary_round *round, zk_call *call, zk_bytes *from) {
    ZK_TRY(binary_read_vector(call, from, &round->t, party->n));
    ZK_CHECK(bits_weight(&round->t, party->n) == party->w, "weight");
    return ZK_OK;
}

void binary_write_vector(zk_call *call, const char *field, const bit_vector *vector, size_t len) {
    zk_write(call, field, vector->byte, bits_bytes(len));
}
