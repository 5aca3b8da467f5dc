/* The permutation Keccak-f[1600] of FIPS 202. Lane (x, y) is at index x + 5y. */
#pragma once

#include "base/platform.h"

enum { KECCAK_LANES = 25, KECCAK_ROUNDS = 24 };

void zk_keccak_permute(uint64_t state[KECCAK_LANES]);

/* Permutes two different states. With SIMD this costs little more than one. */
void zk_keccak_permute_pair(uint64_t first[KECCAK_LANES], uint64_t second[KECCAK_LANES]);

#ifdef __wasm__
/* Wipes the last state that was permuted, which lies outside the stack and the heap. */
void zk_keccak_forget(void);
#endif
