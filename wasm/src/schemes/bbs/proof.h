/* The proof that someone holds a signature, which discloses some of its values and may show a pseudonym. */
#pragma once

#include "schemes/bbs/signature.h"

enum { BBS_BARE_PROOF_BYTES = 3 * G1_BYTES + 4 * SCALAR_BYTES };

typedef struct {
    zk_bytes header[2]; /* the presentation header is these two, end to end */
    zk_bytes context;   /* it counts only with pseudonyms */
} bbs_presentation;

/* Writes the proof, and then the pseudonym if the layout has secrets. B is the sum of the values. */
void bbs_prove(zk_call *call, const bbs_layout *layout, const bbs_signature *signature, const g1_point *B,
               bbs_value *values, const bbs_presentation *presentation);

/* `values` has the disclosed ones. The pseudonym is read only if the layout has secrets. */
ZK_MUST_USE zk_status bbs_check_proof(zk_call *call, const bbs_layout *layout, const bbs_public_key *key,
                                      zk_bytes proof, zk_bytes pseudonym, bbs_value *values,
                                      const bbs_presentation *presentation);
