#include "schemes/dousti-jalili/roles.h"

const zk_role_type *const zk_module_roles[] = {&DJ_CARD, &DJ_READER, NULL};
