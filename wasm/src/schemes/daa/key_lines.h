/* What pairings with an issuer's key need: the lines of P2 and of each of the key's points. */
#pragma once

#include "pairing/pairing.h"

enum { DAA_KEY_MAX_POINTS = 2 };

typedef struct {
    pairing_lines generator;
    pairing_lines key[DAA_KEY_MAX_POINTS];
} daa_key_lines;
