#include "schemes/ml-dsa/sets.h"

#include "ring_256_8380417.h"

const ring32_params *const DSA_RING = &RING_256_8380417;

const dsa_set *dsa_set_named(zk_bytes name) {
    static const struct {
        const char *name;
        dsa_set set;
    } SETS[] = {
        {"44", {4, 4, 2, 39, 80, 32, 1 << 17, (DSA_Q - 1) / 88, 3, 18, 6}},
        {"65", {6, 5, 4, 49, 55, 48, 1 << 19, (DSA_Q - 1) / 32, 4, 20, 4}},
        {"87", {8, 7, 2, 60, 75, 64, 1 << 19, (DSA_Q - 1) / 32, 3, 20, 4}},
    };
    for (size_t i = 0; i < ZK_COUNT(SETS); i++) {
        if (zk_is_text(name, SETS[i].name)) return &SETS[i].set;
    }
    return NULL;
}
