/* An identification with all rounds at once. It is zero knowledge only if the reader draws its challenges at random.
 *
 * The card sends the head of a proof first, and so shows no commitment before it has every challenge. A reader that saw
 * them all could take its challenges from a hash, and hold a signature under the card's key. */
#pragma once

#include "schemes/codes/proof.h"

/* With five passes, the card first waits for the alphas and the reader for the betas. Last, the card waits for every b
 * and the reader for the responses. */
typedef enum { RUN_CLOSED, RUN_AWAITS_BLENDING, RUN_AWAITS_LAST } run_stage;

/* The card and the reader have the same state. */
typedef struct {
    code_proof proof;
    run_stage stage;
    zk_buffer betas; /* only a reader keeps them */
} parallel_run;

void parallel_release(void *state);

/* Any refused message ends the run. */
zk_status parallel_end(parallel_run *run, zk_status status);

/* The card's steps. The first gives up any run that is open. */
zk_status parallel_commit(void *state, zk_call *call);
zk_status parallel_respond(void *state, zk_call *call);

/* The reader takes the card's first message with one of these, and sends every b with the other. */
ZK_MUST_USE zk_status parallel_begin(parallel_run *run, zk_call *call);
zk_status parallel_send_challenges(parallel_run *run, zk_call *call);

zk_status parallel_finish(void *state, zk_call *call);
zk_status parallel_reset(void *state, zk_call *call);
