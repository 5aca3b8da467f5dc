#include "schemes/cross/sets.h"

static const cross_problem RSDP = {{127, 7}, {7, 3}, 2, 127, 76, 127, 90, 141, 0, 3504};
static const cross_problem RSDP_G = {{509, 9}, {127, 7}, 16, 55, 36, 25, 43, 92, 710, 828};

static const cross_set CROSS_SETS[] = {
    {"rsdp-128-fast", &RSDP, 157, 82, 82, 178, 457, true},
    {"rsdp-128-balanced", &RSDP, 256, 215, 108, 272, 597, false},
    {"rsdp-128-small", &RSDP, 520, 488, 129, 517, 1299, false},
    {"rsdpg-128-fast", &RSDP_G, 147, 76, 76, 206, 434, true},
    {"rsdpg-128-balanced", &RSDP_G, 256, 220, 101, 336, 597, false},
    {"rsdpg-128-small", &RSDP_G, 512, 484, 117, 636, 1145, false},
};

const cross_set *cross_set_named(zk_bytes name) {
    for (size_t i = 0; i < ZK_COUNT(CROSS_SETS); i++) {
        if (zk_is_text(name, CROSS_SETS[i].name)) return &CROSS_SETS[i];
    }
    return NULL;
}
