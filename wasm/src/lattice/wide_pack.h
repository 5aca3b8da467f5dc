/* Polynomials of a wide ring as little-endian bit strings: short ones in two's complement at a width of up to
 * 56 bits, and elements at the width of q. */
#pragma once

#include "base/bytes.h"
#include "lattice/wide_ring.h"

ZK_INLINE size_t ring_packed_bytes(const wide_ring *ring, size_t count, unsigned width) {
    return count * ring->d / 8 * width;
}

/* These two return bytes in the ring's scratch space. Bits beyond the width are dropped. */
zk_bytes ring_pack_short(const wide_ring *ring, const int64_t *x, size_t count, unsigned width);
zk_bytes ring_pack_elements(const wide_ring *ring, const int64_t *reduced, size_t count);

void ring_unpack_short(const wide_ring *ring, int64_t *out, const uint8_t *in, size_t count, unsigned width);

/* False if a coefficient is not below q. */
bool ring_unpack_elements(const wide_ring *ring, int64_t *out, const uint8_t *in, size_t count);
