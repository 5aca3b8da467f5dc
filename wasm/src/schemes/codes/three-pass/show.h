/* Including this defines the family_show functions for the three-pass schemes. */
#pragma once

#include "schemes/codes/three-pass/binary.h"
