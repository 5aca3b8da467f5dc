/* Including this makes a module one of the repaired Véron scheme. */
#pragma once

#include "schemes/three-pass/binary.h"
