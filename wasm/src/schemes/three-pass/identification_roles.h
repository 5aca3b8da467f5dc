/* Including this makes a module's roles the card and the reader of a three-pass identification. */
#pragma once

#include "base/role.h"
