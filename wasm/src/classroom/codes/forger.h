/* The forger gives up the last challenge in every round, and tries hashes until that is never asked. With
 * five passes it does so twice (Kales and Zaverucha, 2020): first until enough alphas hit its guess, and then
 * until the other rounds' bits are all 0. */
#pragma once

#include "base/role.h"

extern const zk_role_type CODE_FORGER;
