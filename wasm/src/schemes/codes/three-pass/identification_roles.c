/* The card and the reader of a three-pass identification. */
#include "base/role.h"
#include "schemes/codes/card.h"
#include "schemes/codes/reader.h"

static zk_status reader_challenge(void *state, zk_call *call) {
    ZK_TRY(reader_begin_round(state, call));
    return reader_send_b(state, call);
}

static const zk_step_type CARD_STEPS[] = {
    {"respond", "Response", 1, 1, card_respond},
    {"commit", "Commitment", 0, 0, card_commit},
    {"generateKey", "Key Generation", 0, 0, code_generate_key},
    {"publicKey", "Key Export", 0, 0, code_public_key},
};

static const zk_step_type READER_STEPS[] = {
    {"challenge", "Verification", 1, 1, reader_challenge},
    {"finish", "Verification", 1, 1, reader_finish},
    {"trust", "Key Import", 1, 1, code_trust},
    {"reset", "Reset", 0, 0, reader_reset},
};

static const zk_role_type CARD = CODE_CARD_ROLE(code_card, CARD_STEPS, code_party_release);
static const zk_role_type READER = CODE_READER_ROLE(code_reader, READER_STEPS, code_party_release);

const zk_role_type *const zk_module_roles[] = {&CARD, &READER, NULL};
