/* Including this defines classroom/tricks.h for the three-pass schemes. */
#pragma once

#include "schemes/classroom/tricks.h"
