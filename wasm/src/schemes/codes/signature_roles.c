/* The roles of a signature: the card signs and the reader verifies. */
#include "base/role.h"
#include "schemes/codes/signature.h"

static zk_status finish_signing(void *state, zk_call *call) {
    ZK_TRY(signature_prepare_rounds(state, call));
    signature_seal(state);
    signature_write_start(state, call);
    return signature_send(state, call);
}

static const zk_step_type SIGNER_STEPS[] = {
    {"absorb", "Message Hash", 1, 1, signature_absorb}, {"startSign", "Message Hash", 0, 0, signature_start},
    {"finishSign", "Signing", 0, 0, finish_signing},    {"generateKey", "Key Generation", 0, 0, code_generate_key},
    {"publicKey", "Key Export", 0, 0, code_public_key},
};

static const zk_step_type CHECKER_STEPS[] = {
    {"absorb", "Message Hash", 1, 1, signature_absorb},
    {"startVerify", "Verification", 1, 1, signature_start_verifying},
    {"finishVerify", "Verification", 0, 0, signature_finish_verifying},
    {"trust", "Key Import", 1, 1, code_trust},
};

static const zk_role_type SIGNER = CODE_CARD_ROLE(code_signature, SIGNER_STEPS, proof_release);
static const zk_role_type CHECKER = CODE_READER_ROLE(code_signature, CHECKER_STEPS, proof_release);

const zk_role_type *const zk_module_roles[] = {&SIGNER, &CHECKER, NULL};
