/* Including this makes a module one of Véron's scheme. */
#pragma once

#include "schemes/three-pass/binary.h"
