#include "hash/keccak.h"

#include "base/tally.h"
#include "base/vector.h"

static const ZK_FLASH uint64_t ROUND_CONSTANTS[KECCAK_ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000, 0x000000000000808b,
    0x0000000080000001, 0x8000000080008081, 0x8000000000008009, 0x000000000000008a, 0x0000000000000088,
    0x0000000080008009, 0x000000008000000a, 0x000000008000808b, 0x800000000000008b, 0x8000000000008089,
    0x8000000000008003, 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

/* The rotation that rho gives each lane. */
static const ZK_FLASH uint8_t ROTATIONS[KECCAK_LANES] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
};

/* For one lane or a vector of them. */
#define ROTATE_LANE(lane, count) ((lane) << (count) | (lane) >> ((64 - (count)) & 63))

/* The lane that pi moves to (x, y). */
ZK_INLINE unsigned pi_source(unsigned x, unsigned y) {
    return (x + 3 * y) % 5 + 5 * x;
}

/* Scalar WebAssembly has no and-not. With these lanes stored inverted, chi needs one NOT in each row
 * instead of five: the lane complementing transform of the Keccak team's implementation overview. */
ZK_INLINE uint64_t complement_mask(unsigned lane) {
    bool inverted = lane == 1 || lane == 2 || lane == 8 || lane == 12 || lane == 17 || lane == 20;
    return inverted ? UINT64_MAX : 0;
}

ZK_INLINE void complemented_chi(uint64_t out[5], const uint64_t b[5], unsigned y) {
    switch (y) {
    case 0:
        out[0] = b[0] ^ (b[1] | b[2]);
        out[1] = b[1] ^ (~b[2] | b[3]);
        out[2] = b[2] ^ (b[3] & b[4]);
        out[3] = b[3] ^ (b[4] | b[0]);
        out[4] = b[4] ^ (b[0] & b[1]);
        break;
    case 1:
        out[0] = b[0] ^ (b[1] | b[2]);
        out[1] = b[1] ^ (b[2] & b[3]);
        out[2] = b[2] ^ (b[3] | ~b[4]);
        out[3] = b[3] ^ (b[4] | b[0]);
        out[4] = b[4] ^ (b[0] & b[1]);
        break;
    case 2:
        out[0] = b[0] ^ (b[1] | b[2]);
        out[1] = b[1] ^ (b[2] & b[3]);
        out[2] = b[2] ^ (~b[3] & b[4]);
        out[3] = ~b[3] ^ (b[4] | b[0]);
        out[4] = b[4] ^ (b[0] & b[1]);
        break;
    case 3:
        out[0] = b[0] ^ (b[1] & b[2]);
        out[1] = b[1] ^ (b[2] | b[3]);
        out[2] = b[2] ^ (~b[3] | b[4]);
        out[3] = ~b[3] ^ (b[4] & b[0]);
        out[4] = b[4] ^ (b[0] | b[1]);
        break;
    default:
        out[0] = b[0] ^ (~b[1] & b[2]);
        out[1] = ~b[1] ^ (b[2] | b[3]);
        out[2] = b[2] ^ (b[3] & b[4]);
        out[3] = b[3] ^ (b[4] | b[0]);
        out[4] = b[4] ^ (b[0] & b[1]);
    }
}

/* Declares `effect`, what theta adds to each column of the state `in`. */
#define THETA(type, effect, in) \
    type parity[5]; \
    type effect[5]; \
    ZK_UNROLL \
    for (unsigned x = 0; x < 5; x++) { \
        parity[x] = (in)[x] ^ (in)[x + 5] ^ (in)[x + 10] ^ (in)[x + 15] ^ (in)[x + 20]; \
    } \
    ZK_UNROLL \
    for (unsigned x = 0; x < 5; x++) { \
        (effect)[x] = parity[(x + 4) % 5] ^ ROTATE_LANE(parity[(x + 1) % 5], 1); \
    }

/* Declares `row`, row y of the state after theta, rho and pi. */
#define RHO_PI(type, row, in, effect, y) \
    type row[5]; \
    ZK_UNROLL \
    for (unsigned x = 0; x < 5; x++) { \
        unsigned source = pi_source(x, y); \
        type lane = (in)[source] ^ (effect)[source % 5]; \
        (row)[x] = ROTATE_LANE(lane, ROTATIONS[source]); \
    }

ZK_INLINE void keccak_round(uint64_t out[KECCAK_LANES], const uint64_t in[KECCAK_LANES], uint64_t constant) {
    THETA(uint64_t, effect, in)
    ZK_UNROLL
    for (unsigned y = 0; y < 5; y++) {
        RHO_PI(uint64_t, row, in, effect, y)
        complemented_chi(&out[(size_t)5 * y], row, y);
    }
    out[0] ^= constant;
}

ZK_OPERATION(keccak_permutations, "Keccak permutation") {
    uint64_t state[KECCAK_LANES] = {0};
    while (times-- > 0) zk_keccak_permute(state);
}

/* Two rounds a pass, so that the two sets of locals swap places without a copy. */
ZK_NOINLINE void zk_keccak_permute(uint64_t state[KECCAK_LANES]) {
    ZK_TALLY(keccak_permutations);
    uint64_t even[KECCAK_LANES];
    uint64_t odd[KECCAK_LANES];
    ZK_UNROLL
    for (unsigned i = 0; i < KECCAK_LANES; i++) even[i] = state[i] ^ complement_mask(i);
    for (unsigned round = 0; round < KECCAK_ROUNDS; round += 2) {
        keccak_round(odd, even, ROUND_CONSTANTS[round]);
        keccak_round(even, odd, ROUND_CONSTANTS[round + 1]);
    }
    ZK_UNROLL
    for (unsigned i = 0; i < KECCAK_LANES; i++) state[i] = even[i] ^ complement_mask(i);
}

#if ZK_SIMD

ZK_OPERATION(keccak_pairs, "Keccak permutation of two states") {
    uint64_t states[2][KECCAK_LANES] = {{0}};
    while (times-- > 0) zk_keccak_permute_pair(states[0], states[1]);
}

/* The states stay in memory: 25 vectors do not fit the registers, and engines spill them badly. */
ZK_NOINLINE void zk_keccak_permute_pair(uint64_t first[KECCAK_LANES], uint64_t second[KECCAK_LANES]) {
    ZK_TALLY(keccak_pairs);
    zk_u64x2 states[2][KECCAK_LANES];
    zk_u64x2 *in = states[0];
    zk_u64x2 *out = states[1];
    ZK_UNROLL
    for (unsigned i = 0; i < KECCAK_LANES; i++) in[i] = (zk_u64x2){first[i], second[i]};
    for (unsigned round = 0; round < KECCAK_ROUNDS; round++) {
        THETA(zk_u64x2, effect, in)
        __asm__ volatile("" ::: "memory"); /* load each lane again rather than keep it */
        ZK_UNROLL
        for (unsigned y = 0; y < 5; y++) {
            RHO_PI(zk_u64x2, row, in, effect, y)
            ZK_UNROLL
            for (unsigned x = 0; x < 5; x++) {
                zk_u64x2 lane = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
                out[x + 5 * y] = x + y == 0 ? lane ^ ROUND_CONSTANTS[round] : lane;
            }
        }
        zk_u64x2 *done = out;
        out = in;
        in = done;
    }
    ZK_UNROLL
    for (unsigned i = 0; i < KECCAK_LANES; i++) {
        first[i] = in[i][0];
        second[i] = in[i][1];
    }
}

#else

void zk_keccak_permute_pair(uint64_t first[KECCAK_LANES], uint64_t second[KECCAK_LANES]) {
    zk_keccak_permute(first);
    zk_keccak_permute(second);
}

#endif
