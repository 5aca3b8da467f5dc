/* What the three-pass schemes and the five-pass one each define. A module holds one of the two families,
 * and the card, the reader and the signatures in this folder serve either.
 *
 * A round has FAMILY_SLOTS commitments and as many values of the challenge b, which leaves the slot
 * FAMILY_SLOTS - 1 - b closed. With five passes a challenge alpha and its answer beta come before b. */
#pragma once

#include "schemes/codes/party.h"

extern const uint8_t FAMILY_SLOTS;

ZK_INLINE bool family_has_five_passes(void) {
    return FAMILY_SLOTS == 2;
}

/* Sets m, target_bits, key and round. family_release follows even if it fails. */
ZK_MUST_USE zk_status family_init(code_party *party, zk_call *call, zk_bytes params);
void family_release(code_party *party);

void family_draw_matrix(code_party *party, zk_stream *stream);

/* Draws s and computes party->target; or, for a reader, takes y from it. */
void family_draw_secret(code_party *party, zk_stream *stream);
void family_unpack_target(code_party *party);

/* Expands the seeds and fills every slot. `second` may be NULL. */
void family_fill_rounds(code_party *party, code_round *first, code_round *second);

/* Wipes all of a round. */
void family_wipe_round(const code_party *party, code_round *round);

/* Wipes what the last rounds left outside themselves. */
void family_wipe_scratch(code_party *party);

/* The memory of a filled round, beside its code_round, that its answers are made from. */
enum { FAMILY_KEPT_PARTS = 3 };
size_t family_kept_parts(const code_party *party, code_round *round, void *parts[FAMILY_KEPT_PARTS]);

/* These write and read beta for round->alpha. With three passes there is none, and these do nothing. */
void family_write_blend(code_party *party, code_round *round, zk_call *call);
ZK_MUST_USE zk_status family_read_blend(code_party *party, code_round *round, zk_call *call, zk_bytes *from);

/* The part of a response that follows the openings. Reading it makes every check that needs no hash. */
void family_write_reply(code_party *party, code_round *round, uint8_t b, zk_call *call);
ZK_MUST_USE zk_status family_read_reply(code_party *party, code_round *round, uint8_t b, zk_call *call, zk_bytes *from);

/* Fills the slots that b opens, in one or two rounds whose replies to b were read. */
void family_rebuild(code_party *party, uint8_t b, code_round *first, code_round *second);

/* These show an inspected run the key, a round as its card knows it, and a round as a reader rebuilt it. */
void family_show_key(code_party *party, bool with_secret);
void family_show_round(code_party *party, code_round *round);
void family_show_opened(code_party *party, code_round *round, uint8_t b);
