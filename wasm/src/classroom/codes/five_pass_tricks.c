/* The tricks of CVE. */
#include "classroom/codes/tricks.h"
#include "schemes/codes/five-pass/blend.h"
#include "schemes/codes/five-pass/cve.h"

/* Slot 0 is made honestly from the heavy fake, whose image is h. Slot 1 holds a light t and the mask
 * v' = v + guess (h + t). Then v + alpha h passes b = 0, v' + alpha t passes b = 1, and the two differ by
 * (alpha + guess)(h + t). */
void trick_fill_round(code_party *party, code_round *round) {
    const gf_field *field = &party->key->field;
    cve_round *own = cve_round_of(round);
    cve_draw_maps(party, own, NULL);
    cve_draw_masks(party, own, NULL);
    cve_fill_round(party, own, &party->key->y); /* y followed by zeros */

    own->offset = own->t;
    cve_draw_light(party, &own->t, &party->coins.stream);
    gf_add_scaled(field, &own->offset, &own->offset, 1, &own->t, party->n);
    gf_add_scaled(field, &own->v, &own->v, round->guess, &own->offset, party->n);
    cve_fill_slot_1(party, own);
    if (round->gives_up == 0) memset(&own->offset, 0, sizeof own->offset);
}

/* Adds the image of a random codeword (R x, x). */
void trick_vary_blend(code_party *party, code_round *round) {
    const gf_field *field = &party->key->field;
    cve_round *own = cve_round_of(round);
    gf_vector codeword = {0};
    gf_vector image;
    for (size_t i = party->k; i < party->n; i++) {
        gf_set(field, &codeword, i, round_draw_alpha(party, &party->coins.stream));
    }
    gf_matrix_syndrome(&party->key->matrix, &image, &codeword);
    memcpy(&codeword, &image, gf_stored_bytes(field, party->k));
    cve_draw_maps(party, own, NULL);
    cve_apply(party, &image, own, &codeword);
    gf_add_scaled(field, &own->v, &own->v, 1, &image, party->n);
}

void trick_write_secret(code_party *party, code_round *round, zk_call *call) {
    gf_vector s;
    uint16_t elements[GF_MAX_LENGTH];
    cve_undo(party, &s, cve_round_of(round), &cve_round_of(round)->t);
    for (size_t i = 0; i < party->n; i++) elements[i] = gf_get(&party->key->field, &s, i);
    zk_write(call, "s", elements, party->n * sizeof *elements);
}

zk_status trick_blend(void *state, zk_call *call) {
    return card_blend(state, call);
}

zk_status trick_read_alpha(const code_party *party, zk_call *call, zk_bytes message, uint16_t *alpha) {
    return blend_read_alpha(party, call, message, alpha);
}
