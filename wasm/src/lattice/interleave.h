/* Shuffles of two vectors in runs of 2, 4 or 8 bytes, for the stages of a transform that are narrower than one. */
#pragma once

#include "base/vector.h"

#if ZK_SIMD

typedef struct {
    zk_u16x8 first;
    zk_u16x8 second;
} vector_pair;

/* Takes runs from a and b in turn. */
ZK_INLINE vector_pair interleave_runs(zk_u16x8 a, zk_u16x8 b, size_t run_bytes) {
    if (run_bytes == 2) {
        return (vector_pair){__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11),
                             __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15)};
    }
    if (run_bytes == 4) {
        return (vector_pair){__builtin_shufflevector(a, b, 0, 1, 8, 9, 2, 3, 10, 11),
                             __builtin_shufflevector(a, b, 4, 5, 12, 13, 6, 7, 14, 15)};
    }
    return (vector_pair){__builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11),
                         __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15)};
}

/* Undoes interleave_runs. */
ZK_INLINE vector_pair separate_runs(zk_u16x8 a, zk_u16x8 b, size_t run_bytes) {
    if (run_bytes == 2) {
        return (vector_pair){__builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14),
                             __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15)};
    }
    if (run_bytes == 4) {
        return (vector_pair){__builtin_shufflevector(a, b, 0, 1, 4, 5, 8, 9, 12, 13),
                             __builtin_shufflevector(a, b, 2, 3, 6, 7, 10, 11, 14, 15)};
    }
    return interleave_runs(a, b, run_bytes);
}

#endif
