/* The repaired Véron signature. */
#include "schemes/code/signature_roles.h"
#include "schemes/relations/veron_jkpt.h"
