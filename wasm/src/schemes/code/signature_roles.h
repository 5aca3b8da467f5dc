/* Including this makes a module's roles those of a signature: the card signs and the reader verifies. */
#pragma once

#include "base/role.h"
