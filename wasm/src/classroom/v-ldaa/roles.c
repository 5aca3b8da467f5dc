#include "base/role.h"

extern const zk_role_type VL_FORGER, VL_WORKBENCH;

const zk_role_type *const zk_module_roles[] = {&VL_FORGER, &VL_WORKBENCH, NULL};
