/* Including this defines classroom/tricks.h for CVE. */
#pragma once

#include "schemes/classroom/tricks.h"
