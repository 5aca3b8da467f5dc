/* Véron's signature. */
#include "schemes/code/signature_roles.h"
#include "schemes/relations/veron.h"
