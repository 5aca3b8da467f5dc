/* How a scheme describes itself: a table of roles, each with a table of steps. */
#pragma once

#include "base/call.h"

typedef struct {
    const char *name;
    const char *part; /* what its time is reported as, up to the first zk_mark */
    uint8_t min_inputs;
    uint8_t max_inputs;
    zk_status (*run)(void *state, zk_call *call);
} zk_step_type;

typedef struct {
    const char *name;
    size_t state_size; /* the state starts as zeros and is wiped at the end */
    const zk_step_type *steps;
    size_t step_count;

    /* Each of these may be NULL. */
    zk_status (*init)(void *state, zk_call *call, zk_bytes params);
    void (*release)(void *state);
    void (*stir)(void *state, zk_stream *rng); /* renews generators of its own, once `rng` has fresh randomness */

    /* A saved state holds what outlives a phase. It never holds a generator or an open round: loading
     * those twice would reuse coins and give the key away. */
    void (*save)(const void *state, zk_call *call);
    zk_status (*load)(void *state, zk_call *call, zk_bytes *saved);
} zk_role_type;

/* Fills in what every zk_role_type has: its name, the type of its state, and its table of steps. */
#define ZK_ROLE(role_name, state_type, table) \
    .name = (role_name), .state_size = sizeof(state_type), .steps = (table), .step_count = ZK_COUNT(table)

/* The scheme that the module is built from defines this list, and ends it with NULL. */
extern const zk_role_type *const zk_module_roles[];
