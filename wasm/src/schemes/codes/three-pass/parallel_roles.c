/* The card and the reader of an identification in three passes altogether. */
#include "base/role.h"
#include "schemes/codes/parallel.h"

static zk_status reader_challenge(void *state, zk_call *call) {
    ZK_TRY(parallel_begin(state, call));
    return parallel_send_challenges(state, call);
}

static const zk_step_type CARD_STEPS[] = {
    {"respond", "Response", 1, 1, parallel_respond},
    {"commit", "Commitment", 0, 0, parallel_commit},
    {"generateKey", "Key Generation", 0, 0, code_generate_key},
    {"publicKey", "Key Export", 0, 0, code_public_key},
};

static const zk_step_type READER_STEPS[] = {
    {"challenge", "Challenge", 1, 1, reader_challenge},
    {"finish", "Verification", 1, 1, parallel_finish},
    {"trust", "Key Import", 1, 1, code_trust},
    {"reset", "Reset", 0, 0, parallel_reset},
};

static const zk_role_type CARD = CODE_CARD_ROLE(parallel_run, CARD_STEPS, parallel_release);
static const zk_role_type READER = CODE_READER_ROLE(parallel_run, READER_STEPS, parallel_release);

const zk_role_type *const zk_module_roles[] = {&CARD, &READER, NULL};
