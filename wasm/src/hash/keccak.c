#include "hash/keccak.h"

#include "base/bytes.h"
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

/* It rotates one lane, or a vector of them. */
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

#define LANE uint64_t
#define KECCAK(name) keccak_single_##name
#include "hash/keccak_rounds.inc"

ZK_INLINE void permute_in(keccak_single_workspace *work, uint64_t state[KECCAK_LANES]) {
    ZK_UNROLL
    for (unsigned i = 0; i < KECCAK_LANES; i++) work->state[i] = state[i] ^ complement_mask(i);
    keccak_single_rounds(work);
    ZK_UNROLL
    for (unsigned i = 0; i < KECCAK_LANES; i++) state[i] = work->state[i] ^ complement_mask(i);
}

ZK_NOINLINE static void permute_on_stack(uint64_t state[KECCAK_LANES]) {
    keccak_single_workspace work;
    permute_in(&work, state);
}

#ifdef __wasm__

/* An instance has one thread, and this carries nothing from call to call. Its fixed address frees the register
 * that V8 and SpiderMonkey are short of. */
static keccak_single_workspace fixed_workspace;

/* JavaScriptCore spends extra instructions on every fixed address and every vector shift. */
static bool in_javascriptcore;

void ZK_EXPORT(zk_tune_for_javascriptcore)(void) {
    in_javascriptcore = true;
}

ZK_NOINLINE static void permute_at_fixed_address(uint64_t state[KECCAK_LANES]) {
    permute_in(&fixed_workspace, state);
}

void zk_keccak_forget(void) {
    zk_wipe(&fixed_workspace, sizeof fixed_workspace);
}

#else
#define in_javascriptcore false
#define permute_at_fixed_address permute_on_stack
#endif

ZK_OPERATION(keccak_permutations, "Keccak permutation") {
    uint64_t state[KECCAK_LANES] = {0};
    while (times-- > 0) zk_keccak_permute(state);
}

void zk_keccak_permute(uint64_t state[KECCAK_LANES]) {
    ZK_TALLY(keccak_permutations);
    if (in_javascriptcore) {
        permute_on_stack(state);
        return;
    }
    permute_at_fixed_address(state);
}

#if ZK_SIMD

typedef uint64_t keccak_two_lanes __attribute__((vector_size(16)));

#define LANE keccak_two_lanes
#define KECCAK(name) keccak_pair_##name
#include "hash/keccak_rounds.inc"

ZK_OPERATION(keccak_pairs, "Keccak permutation of two states") {
    uint64_t states[2][KECCAK_LANES] = {{0}};
    while (times-- > 0) zk_keccak_permute_pair(states[0], states[1]);
}

/* Lanes move in and out two at a time, which leaves the last by itself. */
ZK_NOINLINE static void permute_side_by_side(uint64_t first[KECCAK_LANES], uint64_t second[KECCAK_LANES]) {
    ZK_TALLY(keccak_pairs);
    enum { LAST = KECCAK_LANES - 1 };
    keccak_pair_workspace work;
    ZK_UNROLL
    for (unsigned i = 0; i < LAST; i += 2) {
        zk_u64x2 one = *(const zk_u64x2 *)&first[i];
        zk_u64x2 other = *(const zk_u64x2 *)&second[i];
        work.state[i] = __builtin_shufflevector(one, other, 0, 2) ^ complement_mask(i);
        work.state[i + 1] = __builtin_shufflevector(one, other, 1, 3) ^ complement_mask(i + 1);
    }
    work.state[LAST] = (keccak_two_lanes){first[LAST], second[LAST]};
    keccak_pair_rounds(&work);
    ZK_UNROLL
    for (unsigned i = 0; i < LAST; i += 2) {
        keccak_two_lanes even = work.state[i] ^ complement_mask(i);
        keccak_two_lanes odd = work.state[i + 1] ^ complement_mask(i + 1);
        *(zk_u64x2 *)&first[i] = __builtin_shufflevector(even, odd, 0, 2);
        *(zk_u64x2 *)&second[i] = __builtin_shufflevector(even, odd, 1, 3);
    }
    keccak_two_lanes last = work.state[LAST];
    first[LAST] = last[0];
    second[LAST] = last[1];
}

#endif

void zk_keccak_permute_pair(uint64_t first[KECCAK_LANES], uint64_t second[KECCAK_LANES]) {
#if ZK_SIMD
    if (!in_javascriptcore) {
        permute_side_by_side(first, second);
        return;
    }
#endif
    zk_keccak_permute(first);
    zk_keccak_permute(second);
}
