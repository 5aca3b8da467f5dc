/* The two passes that five have more than three: the challenge alpha and its answer beta. */
#pragma once

#include "schemes/codes/card.h"

zk_status card_blend(void *state, zk_call *call);

/* Reads a message that is one nonzero element. */
ZK_MUST_USE zk_status blend_read_alpha(const code_party *party, zk_call *call, zk_bytes message, uint16_t *alpha);
