/* Including this makes a module one of Stern's scheme. */
#pragma once

#include "schemes/three-pass/binary.h"
