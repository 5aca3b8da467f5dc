/* Calls as the fuzzer stores them, and what must hold of every reply.
 *
 * A call is framed as for replay.c: the operation, one byte that only a recording uses, the request's length
 * in four little-endian bytes, and the request. An input is the number of a moment in two bytes, the number
 * of the allocation that fails in one, and then calls. */
#pragma once

#include "base/abi.h"

enum { INPUT_HEADER_BYTES = 3, CALL_HEADER_BYTES = 6, MOST_CALLS = 8 };

typedef struct {
    uint8_t operation;
    uint8_t note;
    zk_bytes request;
} framed_call;

/* Returns false when no call is left. A request that is cut short is taken as far as it goes. */
bool take_call(zk_bytes *from, framed_call *call);

zk_status make_call(zk_slot *slot, framed_call call);

double processor_seconds(void);
