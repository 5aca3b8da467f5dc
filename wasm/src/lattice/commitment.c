#include "lattice/commitment.h"

#include "base/tally.h"
#include "base/vector.h"
#include "commitment_key.h"
#include "lattice/ring16.h"
#include "ring_128_257.h"

static void spread_bits(uint16_t out[8], uint8_t byte) {
#if ZK_SIMD
    const zk_u16x8 places = {1, 2, 4, 8, 16, 32, 64, 128};
    *(zk_u16x8 *)out = (zk_u16x8)((places & byte) == places) & 1;
#else
    for (size_t i = 0; i < 8; i++, byte >>= 1) out[i] = byte & 1;
#endif
}

static void load_key_row(uint16_t out[KTX_DEGREE], size_t row) {
    const ZK_FLASH uint16_t *key = COMMITMENT_KEY + row * KTX_DEGREE;
#ifdef __AVR__
    for (size_t i = 0; i < KTX_DEGREE; i++) out[i] = key[i]; /* memcpy cannot read flash */
#else
    memcpy(out, key, KTX_DEGREE * sizeof *key);
#endif
}

ZK_OPERATION(ktx_commitments, "Lattice commitment") {
    ktx_scratch scratch;
    ktx_opening opening = {0};
    uint8_t commitment[KTX_COMMITMENT_BYTES];
    while (times-- > 0) {
        ktx_commit(&scratch, commitment, &opening);
        ZK_KEEP(commitment);
    }
}

void ktx_commit(ktx_scratch *scratch, uint8_t out[KTX_COMMITMENT_BYTES], const ktx_opening *opening) {
    ZK_TALLY(ktx_commitments);
    const ring16_params *ring = &RING_128_257;
    const uint8_t *bits = (const uint8_t *)opening;
    memset(scratch->sum, 0, sizeof scratch->sum);
    for (size_t row = 0; row < ZK_COUNT(COMMITMENT_KEY) / KTX_DEGREE; row++) {
        for (size_t i = 0; i < KTX_DEGREE; i += 8) spread_bits(scratch->term + i, *bits++);
        ring16_transform(ring, scratch->term);
        load_key_row(scratch->key, row);
        ring16_multiply(ring, scratch->term, scratch->term, scratch->key);
        ring16_add(ring, scratch->sum, scratch->sum, scratch->term);
    }
    ring16_pack(ring, out, scratch->sum, KTX_DEGREE);
    zk_wipe(scratch->term, sizeof scratch->term);
}
