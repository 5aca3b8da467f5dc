#include "schemes/codes/five-pass/cve.h"

#include "base/params.h"
#include "base/secret.h"
#include "schemes/codes/five-pass/show.h"

const uint8_t FAMILY_SLOTS = 2;

_Static_assert(GF_MAX_VECTOR_BYTES / 2 <= CODE_MAX_TARGET_BYTES, "a packed syndrome must fit the public key");

zk_status family_init(code_party *party, zk_call *call, zk_bytes params) {
    /* Over GF(2) alpha has one value, and a cheat always wins. */
    ZK_REQUIRE(zk_param_number(params, "m", 2, GF_MAX_BITS, &party->m), ZK_BAD_ARGUMENT,
               "m must be from 2 to 16, or to 8 on a card");
    ZK_REQUIRE(party->n <= GF_MAX_LENGTH, ZK_BAD_ARGUMENT, "n must be at most 1024, or what a card was built for");
    ZK_REQUIRE(party->m == 8 || party->timing == VARIABLE_TIME, ZK_BAD_ARGUMENT, "constant time needs m = 8");
    party->target_bits = (size_t)party->k * party->m;
    cve_key *key = party->key = zk_alloc(sizeof *key);
    ZK_ALLOCATED(key);
    bool allocated = gf_init(&key->field, party->m, party->timing) &&
                     gf_matrix_init(&key->matrix, &key->field, party->kind, party->k);
    ZK_REQUIRE(allocated, ZK_NO_MEMORY, "its memory is full");
    shuffler_init(&key->shuffler, party->n, party->timing);
    for (size_t i = 0; i < ROUNDS_AT_ONCE; i++) party->round[i] = &key->rounds[i].head;
    return ZK_OK;
}

void family_release(code_party *party) {
    gf_matrix_release(&party->key->matrix);
    gf_release(&party->key->field);
    zk_free(party->key, sizeof *party->key);
}

void family_draw_matrix(code_party *party, zk_stream *stream) {
    gf_matrix_draw(&party->key->matrix, stream);
}

void cve_draw_light(code_party *party, gf_vector *out, zk_stream *stream) {
    cve_key *key = party->key;
    const gf_field *field = &key->field;
    shuffle *swaps = &key->swaps[0];
    gf_vector *values = &key->scratch[0];
    shuffle_draw_steps(&key->shuffler, swaps, party->w, stream);
    gf_draw_nonzero_pair(field, party->w, values, stream, NULL, NULL);
    memset(out, 0, gf_stored_bytes(field, party->n));
    if (is_constant_time(party->timing)) {
        zk_copy(out, values, party->w);
        masked_swaps_on_bytes(out->narrow, party->n, shuffle_swaps(swaps, true));
        return;
    }
    for (size_t i = party->w; i-- > 0;) {
        gf_set(field, out, i, gf_get(field, out, swaps->partner[i]));
        gf_set(field, out, swaps->partner[i], gf_get(field, values, i));
    }
}

void family_draw_secret(code_party *party, zk_stream *stream) {
    cve_key *key = party->key;
    cve_draw_light(party, &key->s, stream);
    gf_matrix_syndrome(&key->matrix, &key->y, &key->s);
    gf_pack(&key->field, party->target, &key->y, party->k);
}

void family_unpack_target(code_party *party) {
    gf_unpack(&party->key->field, &party->key->y, party->target, party->k);
}

void cve_draw_maps(code_party *party, cve_round *first, cve_round *second) {
    cve_key *key = party->key;
    shuffle *other_swaps = second != NULL ? &key->swaps[ROUNDS_AT_ONCE - 1] : NULL;
    code_hash xofs[2];
    zk_stream *first_stream = round_expand_seed(&xofs[0], party, &first->head, TAG_PERM);
    zk_stream *second_stream = round_expand_seed(&xofs[1], party, (code_round *)second, TAG_PERM);
    shuffle_draw_pair(&key->shuffler, &key->swaps[0], first_stream, other_swaps, second_stream);
    gf_draw_nonzero_pair(&key->field, party->n, &first->pi.gamma, first_stream, second ? &second->pi.gamma : NULL,
                         second_stream);
    monomial_set_permutation(&key->field, &first->pi, &key->swaps[0]);
    if (second != NULL) monomial_set_permutation(&key->field, &second->pi, other_swaps);
    zk_wipe(xofs, sizeof xofs);
}

void cve_draw_masks(code_party *party, cve_round *first, cve_round *second) {
    const gf_field *field = &party->key->field;
    code_hash xofs[2];
    zk_stream *first_stream = round_expand_seed(&xofs[0], party, &first->head, TAG_MASK);
    zk_stream *second_stream = round_expand_seed(&xofs[1], party, (code_round *)second, TAG_MASK);
    uint8_t *other_packed = second != NULL ? second->packed_pair : NULL;
    zk_stream_read_pair(first_stream, first->packed_pair, second_stream, other_packed,
                        gf_packed_bytes(field, party->n));
    gf_unpack(field, &first->v, first->packed_pair, party->n);
    if (second != NULL) gf_unpack(field, &second->v, other_packed, party->n);
    zk_wipe(xofs, sizeof xofs);
}

void cve_apply(const code_party *party, gf_vector *out, const cve_round *round, const gf_vector *in) {
    monomial_apply(&party->key->field, out, &round->pi, in, party->n);
}

void cve_undo(const code_party *party, gf_vector *out, const cve_round *round, const gf_vector *in) {
    monomial_undo(&party->key->field, out, &round->pi, in, party->n);
}

/* H Pi^-1(word) + factor y. That is H u both for v with no factor, and for beta with the factor alpha. */
static void cve_fill_slot_0(code_party *party, cve_round *round, const gf_vector *word, uint16_t factor) {
    cve_key *key = party->key;
    gf_vector *syndrome = &key->scratch[1];
    cve_undo(party, &key->scratch[0], round, word);
    gf_matrix_syndrome(&key->matrix, syndrome, &key->scratch[0]);
    if (factor != 0) gf_add_scaled(&key->field, syndrome, syndrome, factor, &key->y, party->k);
    gf_pack(&key->field, round->packed_syndrome, syndrome, party->k);
    round->head.slot[0].has_seed = true;
    round->head.slot[0].content = zk_view(round->packed_syndrome, gf_packed_bytes(&key->field, party->k));
}

void cve_fill_slot_1(const code_party *party, cve_round *round) {
    const gf_field *field = &party->key->field;
    size_t len = gf_packed_bytes(field, party->n);
    gf_pack(field, round->packed_pair, &round->v, party->n);
    gf_pack(field, round->packed_pair + len, &round->t, party->n);
    round->head.slot[1].content = zk_view(round->packed_pair, 2 * len);
}

void cve_fill_round(code_party *party, cve_round *round, const gf_vector *s) {
    cve_apply(party, &round->t, round, s);
    cve_fill_slot_0(party, round, &round->v, 0);
    cve_fill_slot_1(party, round);
}

void family_fill_rounds(code_party *party, code_round *first, code_round *second) {
    cve_draw_maps(party, cve_round_of(first), cve_round_of(second));
    cve_draw_masks(party, cve_round_of(first), cve_round_of(second));
    cve_fill_round(party, cve_round_of(first), &party->key->s);
    if (second != NULL) cve_fill_round(party, cve_round_of(second), &party->key->s);
}

void family_wipe_round(const code_party *party, code_round *round) {
    cve_round *own = cve_round_of(round);
    gf_vector *vectors[] = {&own->v, &own->t, &own->offset, &own->beta};
    size_t used_bytes = gf_stored_bytes(&party->key->field, party->n);
    zk_wipe(round, sizeof *round);
    for (size_t i = 0; i < ZK_COUNT(vectors); i++) zk_wipe(vectors[i], used_bytes);
    zk_wipe(own->packed_syndrome, used_bytes / 2);
    zk_wipe(own->packed_pair, 2 * used_bytes);
    monomial_wipe(&party->key->field, &own->pi, party->n);
}

void family_wipe_scratch(code_party *party) {
    cve_key *key = party->key;
    for (size_t i = 0; i < ZK_COUNT(key->swaps); i++) shuffle_wipe(&key->swaps[i], party->n);
    for (size_t i = 0; i < ZK_COUNT(key->scratch); i++)
        zk_wipe(&key->scratch[i], gf_stored_bytes(&key->field, party->n));
}

size_t family_kept_parts(const code_party *party, code_round *round, void *parts[FAMILY_KEPT_PARTS]) {
    parts[0] = &cve_round_of(round)->v;
    parts[1] = &cve_round_of(round)->t;
    parts[2] = &cve_round_of(round)->offset;
    return gf_stored_bytes(&party->key->field, party->n);
}

static void write_elements(code_party *party, zk_call *call, const char *name, const gf_vector *elements, size_t len) {
    uint8_t *packed = (uint8_t *)&party->key->scratch[1];
    gf_pack(&party->key->field, packed, elements, len);
    zk_write(call, name, packed, gf_packed_bytes(&party->key->field, len));
}

static zk_status read_elements(code_party *party, zk_call *call, zk_bytes *from, gf_vector *elements, size_t len) {
    uint8_t *packed = (uint8_t *)&party->key->scratch[1];
    ZK_TRY(code_read_packed(call, from, packed, len * party->m));
    gf_unpack(&party->key->field, elements, packed, len);
    return ZK_OK;
}

void family_write_blend(code_party *party, code_round *round, zk_call *call) {
    const gf_field *field = &party->key->field;
    cve_round *own = cve_round_of(round);
    gf_add_scaled(field, &own->beta, &own->v, round->alpha, &own->t, party->n);
    if (round->guess != 0)
        gf_add_scaled(field, &own->beta, &own->beta, round->alpha ^ round->guess, &own->offset, party->n);
    write_elements(party, call, "β", &own->beta, party->n);
    if (zk_inspected(call)) cve_show(party, "β", &own->beta, party->n);
}

zk_status family_read_blend(code_party *party, code_round *round, zk_call *call, zk_bytes *from) {
    return read_elements(party, call, from, &cve_round_of(round)->beta, party->n);
}

/* t travels as a map of its support, and its values by rising position. */
void family_write_reply(code_party *party, code_round *round, uint8_t b, zk_call *call) {
    if (b == 0) {
        zk_write(call, "ps", round->perm_seed, CODE_SEED_BYTES);
        return;
    }
    const gf_field *field = &party->key->field;
    gf_vector *values = &party->key->scratch[0];
    uint8_t support[GF_MAX_LENGTH / 8];
    zk_declassify(&cve_round_of(round)->t, gf_stored_bytes(field, party->n)); /* this reply is t */
    size_t count = gf_split_support_vartime(field, support, values, &cve_round_of(round)->t, party->n);
    zk_write(call, "support", support, bits_bytes(party->n));
    write_elements(party, call, "values", values, count);
}

static zk_status read_light_vector(code_party *party, gf_vector *t, zk_call *call, zk_bytes *from) {
    gf_vector *values = &party->key->scratch[0];
    bit_vector support;
    ZK_TRY(code_read_packed(call, from, support.byte, party->n));
    bits_trim(&support, party->n);
    ZK_CHECK(bits_weight(&support, party->n) == party->w, "weight");
    ZK_TRY(read_elements(party, call, from, values, party->w));
    ZK_CHECK(gf_join_support(&party->key->field, t, &support, values, party->n), "nonzero-values");
    return ZK_OK;
}

zk_status family_read_reply(code_party *party, code_round *round, uint8_t b, zk_call *call, zk_bytes *from) {
    if (b == 0) return zk_read(call, from, round->perm_seed, CODE_SEED_BYTES);
    return read_light_vector(party, &cve_round_of(round)->t, call, from);
}

static void cve_rebuild(code_party *party, cve_round *round, uint8_t b) {
    if (b == 0) {
        cve_fill_slot_0(party, round, &round->beta, round->head.alpha);
    } else {
        gf_add_scaled(&party->key->field, &round->v, &round->beta, round->head.alpha, &round->t, party->n);
        cve_fill_slot_1(party, round);
    }
}

void family_rebuild(code_party *party, uint8_t b, code_round *first, code_round *second) {
    if (b == 0) cve_draw_maps(party, cve_round_of(first), cve_round_of(second));
    cve_rebuild(party, cve_round_of(first), b);
    if (second != NULL) cve_rebuild(party, cve_round_of(second), b);
}
