#include "schemes/daa/rogue_steps.h"

zk_status daa_revoke(void *state, zk_call *call) {
    daa_verification *verifier = state;
    return rogue_list_add(&verifier->rogues, call, call->input[0]);
}

/* Input: how many, as four big-endian bytes. */
zk_status daa_revoke_random(void *state, zk_call *call) {
    daa_verification *verifier = state;
    ZK_REQUIRE(call->input[0].len == 4, ZK_BAD_ARGUMENT, "the count must have four bytes");
    return rogue_list_add_random(&verifier->rogues, call, zk_load_be32(call->input[0].data));
}

zk_status daa_screen(void *state, zk_call *call) {
    const daa_verification *verifier = state;
    return rogue_list_screen(&verifier->rogues, call, call->input[0]);
}
