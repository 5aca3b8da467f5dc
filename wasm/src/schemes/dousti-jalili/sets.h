/* The sets of the identification of Dousti and Jalili (2013). The paper gives none of the bounds. */
#pragma once

#include "lattice/lp_lwe.h"
#include "schemes/retrying/common.h"

typedef struct {
    const char *label;
    lwe_params lwe;
    uint16_t error_bound; /* it bounds the squared length of (e1, e2) */
    uint8_t error_bits;   /* a packed coefficient of e1 has this many */
} dj_set;

/* Finds the set that the parameter `label` names, and draws its a into `key`. */
ZK_MUST_USE zk_status dj_choose_set(const dj_set **set, lwe_public_key *key, zk_call *call, zk_bytes params);

/* The bound on each coefficient of an error: the largest that the sampler returns. */
ZK_INLINE uint16_t dj_error_height(const dj_set *set) {
    return set->lwe.noise->largest;
}

ZK_INLINE size_t dj_message_bytes(const dj_set *set) {
    return set->lwe.ring->n / 8U;
}

ZK_INLINE size_t dj_error_bytes(const dj_set *set) {
    return dj_message_bytes(set) * set->error_bits;
}
