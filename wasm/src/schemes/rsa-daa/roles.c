#include "base/role.h"

extern const zk_role_type RSA_TPM, RSA_HOST, RSA_ISSUER, RSA_VERIFIER;

const zk_role_type *const zk_module_roles[] = {&RSA_TPM, &RSA_HOST, &RSA_ISSUER, &RSA_VERIFIER, NULL};
