#pragma once

#include "base/role.h"

extern const zk_role_type THREE_PASS_CARD;
