/* The role behind attestlab/primitives: the curve's arithmetic, for a scheme written in TypeScript.
 *
 * Elements travel as they lie in memory, so that no step pays for decoding or for a test of membership. The
 * binding keeps those bytes private, and every element starts in a decoder, a hash or a generator here. */
#pragma once

#include "base/role.h"

extern const zk_role_type CURVE_LIBRARY;
