/* What makes one three-pass scheme differ from another. The scheme's own folder defines all of this,
 * and card.c and reader.c do the rest. */
#pragma once

#include "schemes/three-pass/round.h"

extern const matrix_use RELATION_MATRIX_USE;

size_t relation_target_bits(const code_params *params);
size_t relation_mask_bits(const code_params *params);

/* Computes key->y. */
void relation_make_target(code_key *key, const code_secret *secret);

/* Card: fills the three contents and the replies of a round whose shuffle and mask are drawn. */
void relation_prepare(code_key *key, code_round *round, const code_secret *secret);

/* Card: writes what follows the two openings in a response. */
void relation_write_reply(const code_params *params, const code_round *round, uint8_t challenge, zk_call *call);

/* Reader: reads that reply, and rebuilds the contents of the two opened slots from it. */
ZK_MUST_USE zk_status relation_reopen(code_key *key, code_round *round, uint8_t challenge, zk_call *call,
                                      zk_bytes *reply);
