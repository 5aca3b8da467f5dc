/* The steps on the rogue list, for any verifier on a curve. */
#pragma once

#include "schemes/daa/rogue_list.h"
#include "schemes/daa/verification.h"

zk_status daa_revoke(void *state, zk_call *call);
zk_status daa_revoke_random(void *state, zk_call *call);
zk_status daa_screen(void *state, zk_call *call);

// clang-format off
#define ROGUE_LIST_STEPS \
    {"revoke", "Revocation", 1, 1, daa_revoke}, \
    {"revokeRandom", "Revocation", 1, 1, daa_revoke_random}, \
    {"screen", "Rogue List", 1, 1, daa_screen}
// clang-format on
