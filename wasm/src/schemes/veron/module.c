/* Véron's identification. */
#include "schemes/relations/veron.h"
#include "schemes/three-pass/identification_roles.h"
