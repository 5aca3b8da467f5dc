/* Secret keys that were taken out of broken TPMs, as a buffer of encoded scalars. */
#pragma once

#include "pairing/codec.h"

/* Adds the key that `encoded` holds, unless it is listed already. */
ZK_MUST_USE zk_status rogue_list_add(zk_buffer *list, zk_call *call, zk_bytes encoded);

/* Refuses a point that is a listed key's multiple of `base`. It takes one multiplication for each key. */
ZK_MUST_USE zk_status rogue_list_check(const zk_buffer *list, zk_call *call, const g1_point *base,
                                       const g1_point *point);
