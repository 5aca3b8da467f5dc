/* The repaired Véron identification. */
#include "schemes/relations/veron_jkpt.h"
#include "schemes/three-pass/identification_roles.h"
