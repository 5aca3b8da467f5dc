/* The card of an identification: it commits, and answers each round's challenges once. */
#pragma once

#include "schemes/codes/round.h"

typedef enum { CARD_IDLE, CARD_AWAITS_ALPHA, CARD_AWAITS_B } card_stage;

typedef struct {
    code_party party;
    card_stage stage;
    uint16_t round;      /* the one whose commitments were sent last */
    uint16_t prepared;   /* the round that party.round[0] holds */
    uint16_t unprepared; /* the first round after those that are ready */
} code_card;

/* Starts a run, giving up any that is open. */
zk_status card_commit(void *state, zk_call *call);

zk_status card_respond(void *state, zk_call *call);

code_round *card_open_round(code_card *card);

/* Writes the commitments of the open round, after preparing it anew if `afresh`. */
void card_write_commitments(code_card *card, zk_call *call, bool afresh);

/* Any refused message ends the run. */
zk_status card_end_run(code_card *card, zk_status status);
