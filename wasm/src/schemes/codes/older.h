/* FSB-160 and the Fischer-Stern generator with their tables, as the `fsb-` sets use them. */
#pragma once

#include "base/call.h"
#include "hash/fischer_stern.h"
#include "hash/fsb.h"

typedef struct older_tables {
    bool ready;
    uint8_t pi[FSB_PI_BYTES];
    fsb_tables fsb;
    fischer_stern_tables generator;
} older_tables;

/* Keeps the table of pi, which is the call's only input. */
ZK_MUST_USE zk_status older_tables_create(older_tables **tables, zk_call *call);

/* Derives the other tables, once. Creating does not do this, so that a timed step pays for it. */
ZK_MUST_USE zk_status older_tables_prepare(older_tables *tables, zk_call *call);

void older_tables_free(older_tables *tables);

/* Seeds the generator with the digests of what `hash` has absorbed, followed by a byte 0, 1 and 2. The two
 * may share their memory. */
void older_start_generator(zk_stream *stream, const older_tables *tables, const fsb_hash *hash);
