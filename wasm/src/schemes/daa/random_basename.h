/* BBS and V-LDAA always show a pseudonym, so without a basename the host draws one and sends it. A verifier could later
 * ask for that very name, and see who repeats the pseudonym. So a drawn name has a mark, which no given one may have.
 */
#pragma once

#include "base/call.h"

enum { RANDOM_BASENAME_BYTES = 32 };

/* No text has the byte FF. */
static const uint8_t RANDOM_BASENAME_MARK[8] = {0xFF, 'r', 'a', 'n', 'd', 'o', 'm', 0xFF};

ZK_INLINE void random_basename_draw(uint8_t name[RANDOM_BASENAME_BYTES], zk_stream *rng) {
    zk_stream_read(rng, name, RANDOM_BASENAME_BYTES);
    memcpy(name, RANDOM_BASENAME_MARK, sizeof RANDOM_BASENAME_MARK);
    zk_declassify(name, RANDOM_BASENAME_BYTES); /* it is sent */
}

ZK_INLINE bool basename_is_random(zk_bytes name) {
    return name.len >= sizeof RANDOM_BASENAME_MARK &&
           zk_equal(name.data, RANDOM_BASENAME_MARK, sizeof RANDOM_BASENAME_MARK);
}
