/* The five-pass scheme of Cayrel, Véron and El Yousfi (2010): the card knows s of weight w over GF(2^m)
 * with H s = y. Including this makes a module one of that scheme.
 *
 * With a monomial map Pi, a mask v, u = Pi^-1(v) and t = Pi(s), the slots hold
 *   0: Pi and H u     1: v and t
 * The card answers alpha with beta = v + alpha t, and then opens the slot b. */
#pragma once

#include "codes/gf_matrix.h"
#include "codes/monomial.h"
#include "schemes/codes/round.h"

typedef struct {
    code_round head;
    gf_vector v;
    gf_vector t;
    gf_vector offset; /* a cheat adds (alpha + guess) times this to beta */
    gf_vector beta;
    uint8_t packed_syndrome[GF_MAX_VECTOR_BYTES / 2];
    uint8_t packed_pair[2 * GF_MAX_VECTOR_BYTES];
    monomial_map pi;
} cve_round;

typedef struct family_key {
    gf_field field;
    gf_matrix matrix;
    gf_vector y;
    gf_vector s;
    shuffler shuffler;
    shuffle swaps[ROUNDS_AT_ONCE];
    gf_vector scratch[2];
    cve_round rounds[ROUNDS_AT_ONCE];
} cve_key;

ZK_INLINE cve_round *cve_round_of(code_round *head) {
    return (cve_round *)head;
}

/* Draws a vector of weight w. */
void cve_draw_light(code_party *party, gf_vector *out, zk_stream *stream);

/* Expand the seeds of one or two rounds. */
void cve_draw_maps(code_party *party, cve_round *first, cve_round *second);
void cve_draw_masks(code_party *party, cve_round *first, cve_round *second);

/* Pi and its inverse. `out` is another vector. */
void cve_apply(const code_party *party, gf_vector *out, const cve_round *round, const gf_vector *in);
void cve_undo(const code_party *party, gf_vector *out, const cve_round *round, const gf_vector *in);

/* Fills all of an honest round whose seeds are expanded, for any s. */
void cve_fill_round(code_party *party, cve_round *round, const gf_vector *s);

/* Slot 1 is made from round->v and round->t. */
void cve_fill_slot_1(const code_party *party, cve_round *round);
