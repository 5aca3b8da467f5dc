/* Véron's scheme without the key. */
#include "schemes/classroom/roles.h"
#include "schemes/classroom/three_pass_tricks.h"
#include "schemes/relations/veron.h"
