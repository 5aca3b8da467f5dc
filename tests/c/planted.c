/* A role with faults planted in it, for tests/fuzz/harness.test.ts. The variable FAULT picks one. Each needs a role
 * that was opened with a password, which only the recording knows, and then an input that the recording lacks. */
#include <stdlib.h>

#include "base/role.h"

enum { TABLE_BYTES = 16 };

typedef struct {
    bool is_open;
    uint8_t last;
    uint8_t *table;
} planted;

static bool has_fault(const char *fault) {
    const char *chosen = getenv("FAULT");
    return chosen != NULL && strcmp(chosen, fault) == 0;
}

static zk_status planted_open(void *state, zk_call *call) {
    planted *role = state;
    ZK_CHECK(call->input[0].len == 9 && zk_equal(call->input[0].data, "swordfish", 9), "password");
    role->is_open = true;
    return ZK_OK;
}

static zk_status planted_store(void *state, zk_call *call) {
    planted *role = state;
    uint8_t at;
    ZK_REQUIRE(role->is_open, ZK_OUT_OF_ORDER, "it is closed");
    ZK_TRY(zk_read_all(call, call->input[0], &at, 1));
    if (at >= TABLE_BYTES && has_fault("leak")) ZK_ALLOCATED(zk_alloc(1));
    ZK_CHECK(at < TABLE_BYTES || (at == TABLE_BYTES && has_fault("overflow")), "range");
    role->table[role->last] = 0;
    role->table[at] = 1;
    role->last = at;
    return ZK_OK;
}

static zk_status planted_init(void *state, zk_call *call, zk_bytes params) {
    (void)params;
    planted *role = state;
    role->table = zk_alloc(TABLE_BYTES);
    ZK_ALLOCATED(role->table);
    return ZK_OK;
}

static void planted_release(void *state) {
    planted *role = state;
    zk_free(role->table, has_fault("residue") ? TABLE_BYTES / 2 : TABLE_BYTES);
}

static void planted_save(const void *state, zk_call *call) {
    const planted *role = state;
    zk_write_flag(call, "open", role->is_open);
    zk_write(call, "last", &role->last, 1);
}

static zk_status planted_load(void *state, zk_call *call, zk_bytes *saved) {
    planted *role = state;
    ZK_TRY(zk_read_flag(call, saved, &role->is_open));
    ZK_TRY(zk_read(call, saved, &role->last, 1));
    ZK_CHECK(role->last < TABLE_BYTES || (role->last < 2 * TABLE_BYTES && has_fault("state")), "range");
    return ZK_OK;
}

static const zk_step_type PLANTED_STEPS[] = {
    {"open", "Open", 1, 1, planted_open},
    {"store", "Store", 1, 1, planted_store},
};

static const zk_role_type PLANTED = {
    ZK_ROLE("planted", planted, PLANTED_STEPS),
    .init = planted_init,
    .release = planted_release,
    .save = planted_save,
    .load = planted_load,
};

const zk_role_type *const zk_module_roles[] = {&PLANTED, NULL};
