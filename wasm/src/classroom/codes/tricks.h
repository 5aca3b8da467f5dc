/* What can be done without the key. Each family defines these, and only the classroom's modules hold them.
 *
 * Two fake secrets are free to anyone: a heavy one that satisfies the linear relation, and a light one that
 * has the right weight. */
#pragma once

#include "schemes/codes/round.h"

/* Fills a round so that it answers every challenge but round->gives_up. With five passes it answers that
 * one too, if alpha is round->guess. */
void trick_fill_round(code_party *party, code_round *round);

/* Changes a restored round's beta, and keeps its answer to b = 0 right. Only with five passes. */
void trick_vary_blend(code_party *party, code_round *round);

/* Writes s, as 16-bit elements, from a round of which both the first and the last challenge were read. */
void trick_write_secret(code_party *party, code_round *round, zk_call *call);

/* The step that answers alpha, and the reader of alpha. With three passes there is no such message. */
zk_status trick_blend(void *state, zk_call *call);
ZK_MUST_USE zk_status trick_read_alpha(const code_party *party, zk_call *call, zk_bytes message, uint16_t *alpha);
