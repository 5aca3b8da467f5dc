/* Including this makes a module's roles the classroom's: a cheating card, an extractor and a forger. */
#pragma once

#include "base/role.h"
