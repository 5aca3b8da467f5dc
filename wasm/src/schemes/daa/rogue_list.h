/* Secret keys that were taken out of broken TPMs, as a list of encoded scalars. */
#pragma once

#include "pairing/codec.h"
#include "schemes/daa/revoked.h"

/* Adds the key that `encoded` holds, unless it is listed already. */
ZK_MUST_USE zk_status rogue_list_add(rogue_list *list, zk_call *call, zk_bytes encoded);

/* Adds keys that belong to nobody, so that the cost of a long list can be measured. */
ZK_MUST_USE zk_status rogue_list_add_random(rogue_list *list, zk_call *call, size_t count);

bool rogue_list_is_worth_a_table(const rogue_list *list);

/* Refuses the suspect if the test holds for any listed key. */
typedef bool (*rogue_test)(const void *suspect, const scalar *key);
ZK_MUST_USE zk_status rogue_list_scan(const rogue_list *list, zk_call *call, rogue_test is_signer, const void *suspect);

/* Refuses a point that is a listed key's multiple of `base`. It takes one multiplication for each key. */
ZK_MUST_USE zk_status rogue_list_check(const rogue_list *list, zk_call *call, const g1_point *base,
                                       const g1_point *point);

/* The step "screen": the same search, for a subject that was reported. */
ZK_MUST_USE zk_status rogue_list_screen(const rogue_list *list, zk_call *call, zk_bytes subject);

/* The step "pseudonyms": names each listed key's multiple of `base`. */
ZK_MUST_USE zk_status rogue_list_send_multiples(const rogue_list *list, zk_call *call, const g1_point *base);
