/* The reader of an identification: it challenges, and stops at the first failed check. */
#pragma once

#include "schemes/codes/round.h"

typedef struct {
    code_party party;
    uint16_t begun;    /* it counts this run's rounds, and is 0 between runs */
    bool awaits_blend; /* alpha was sent, and b was not */
    uint8_t b;
    uint8_t commitments[CODE_MAX_SLOTS][CODE_MAX_HASH_BYTES];
} code_reader;

/* Takes the card's first message, or a response with the next round's commitments. */
ZK_MUST_USE zk_status reader_begin_round(code_reader *reader, zk_call *call);

zk_status reader_send_b(code_reader *reader, zk_call *call);

/* Any refused message ends the run. */
zk_status reader_end_run(code_reader *reader, zk_status status);

zk_status reader_finish(void *state, zk_call *call);
zk_status reader_reset(void *state, zk_call *call);
