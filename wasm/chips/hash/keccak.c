/* The permutation itself is in each chip's keccak.S. */
#include "hash/keccak.h"

void zk_keccak_permute_pair(uint64_t first[KECCAK_LANES], uint64_t second[KECCAK_LANES]) {
    zk_keccak_permute(first);
    zk_keccak_permute(second);
}
