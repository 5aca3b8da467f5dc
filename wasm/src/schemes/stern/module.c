/* Stern's identification. */
#include "schemes/relations/stern.h"
#include "schemes/three-pass/identification_roles.h"
