/* The split form's TPM is any TPM 2.0, and its key is f. */
#include "schemes/epid/group.h"
#include "schemes/tpm2/commit.h"
#include "schemes/tpm2/software.h"

const epid_form EPID_FORM = EPID_SPLIT;

const zk_role_type *const zk_module_roles[] = {&EPID_ISSUER, &EPID_TPM, &EPID_HOST, &EPID_VERIFIER, NULL};

static const zk_step_type TPM_STEPS[] = {SOFTWARE_TPM_STEPS,
                                         {"commit", "TPM2_Commit", 1, 1, software_tpm_commit_to_any}};

const zk_role_type EPID_TPM = {SOFTWARE_TPM_ROLE(TPM_STEPS), .init = software_tpm_pad_nonces};
