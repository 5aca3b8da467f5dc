/* The two passes that five have more than three: the challenge alpha and its answer beta. */
#pragma once

#include "schemes/codes/card.h"

zk_status card_blend(void *state, zk_call *call);

/* These read a nonzero element: the next of several, or one that is a whole message. */
ZK_MUST_USE zk_status blend_read_next_alpha(const code_party *party, zk_call *call, zk_bytes *from, uint16_t *alpha);
ZK_MUST_USE zk_status blend_read_alpha(const code_party *party, zk_call *call, zk_bytes message, uint16_t *alpha);
