/* A card of a set at full strength works in constant time. A reader, whose vectors are public, and the papers' weak
 * sets look things up by their values, as the papers do. Both ways give the same bytes. */
#pragma once

#include "base/platform.h"

typedef enum { VARIABLE_TIME, CONSTANT_TIME } code_timing;

/* The emulated AVR is there to count the cycles of the papers' methods, so its firmware has only those. */
ZK_INLINE bool is_constant_time(code_timing timing) {
#ifdef __AVR__
    return false;
#else
    return timing == CONSTANT_TIME;
#endif
}
