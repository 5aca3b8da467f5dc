#include "base/role.h"

extern const zk_role_type VL_TPM, VL_HOST, VL_ISSUER, VL_VERIFIER;

const zk_role_type *const zk_module_roles[] = {&VL_TPM, &VL_HOST, &VL_ISSUER, &VL_VERIFIER, NULL};
