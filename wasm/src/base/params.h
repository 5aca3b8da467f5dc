/* A role's parameters arrive as text: `name=value`, separated by spaces. */
#pragma once

#include "base/bytes.h"

/* Returns false if there is no such parameter. */
ZK_MUST_USE bool zk_param_text(zk_bytes params, const char *name, zk_bytes *value);

/* Is the parameter there, and 1? */
bool zk_param_is_set(zk_bytes params, const char *name);

/* Returns false unless the parameter is a decimal number from `min` to `max`. */
ZK_MUST_USE bool zk_param_number(zk_bytes params, const char *name, uint16_t min, uint16_t max, uint16_t *value);
