/* Rounds, as identification and signatures share them. A second round may always be NULL. */
#pragma once

#include "schemes/codes/family.h"

ZK_INLINE size_t round_closed_slot(uint8_t b) {
    return (size_t)(FAMILY_SLOTS - 1 - b);
}

/* Starts the coins from the key and the salt. A signature and a parallel identification add their digest mu, and
 * others pass NULL. */
void round_start_coins(code_party *party, const uint8_t *message_digest);

/* Prepares the round at `index` in party->round[0], and the next one beside it where there is room.
 * Returns how many it prepared. */
size_t round_prepare(code_party *party, uint16_t index);

/* Wipes the coins, and all that was made from them. */
void round_forget_all(code_party *party);

/* The stream of a round's permutation or mask, or NULL if there is no round. It lives in `xof`. */
zk_stream *round_expand_seed(code_hash *xof, const code_party *party, const code_round *round, code_tag tag);

/* Computes the commitments of two slots, which may be of one round. */
void round_commit(const code_party *party, code_round *first, size_t first_slot, code_round *second,
                  size_t second_slot);

void round_write_commitment(const code_party *party, const code_round *round, size_t slot, zk_call *call);
void round_write_response(code_party *party, code_round *round, uint8_t b, zk_call *call);

ZK_MUST_USE zk_status round_read_response(code_party *party, code_round *round, uint8_t b, zk_call *call,
                                          zk_bytes *from);

/* Computes the commitments of the slots that b opens, in one or two rounds whose responses to b were read. */
void round_reopen(code_party *party, const zk_call *call, uint8_t b, code_round *first, code_round *second);

/* Draws alpha, a nonzero element of the field. */
uint16_t round_draw_alpha(const code_party *party, zk_stream *stream);
