/* The TPM in software. Its only multiplication in a signature is the one in Commit. */
#include "schemes/daa-opt/protocol.h"
#include "schemes/tpm2/software.h"

/* A chip's Commit also takes points, and is then a static Diffie-Hellman oracle. This one takes none. */
static zk_status tpm_commit(void *state, zk_call *call) {
    zk_bytes parameters;
    ZK_TRY(software_tpm_accept(state, call, TPM_COMMIT, &parameters));
    ZK_TRY(tpm_read_constant(call, &parameters, TPM_NO_POINT));
    ZK_TRY(tpm_read_constant(call, &parameters, TPM_NO_BASENAME));
    ZK_TRY(zk_read_end(call, parameters));
    return software_tpm_commit(state, call, &g1_generator, NULL);
}

static const zk_step_type TPM_STEPS[] = {SOFTWARE_TPM_STEPS, {"commit", "TPM2_Commit", 1, 1, tpm_commit}};

const zk_role_type OPT_TPM = {SOFTWARE_TPM_ROLE(TPM_STEPS)};
