#pragma once

#include "base/role.h"

extern const zk_role_type DJ_CARD;
extern const zk_role_type DJ_READER;
