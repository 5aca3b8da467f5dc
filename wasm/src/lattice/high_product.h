/* The upper halves of four 64-bit products, with which the 32-bit transforms estimate their quotients. */
#pragma once

#include "base/vector.h"

#if ZK_SIMD

ZK_INLINE zk_u32x4 high_products(zk_u32x4 a, zk_u32x4 b) {
#ifdef __wasm_simd128__
    /* LLVM would widen a factor that a loop does not change ahead of that loop, and then multiply 64-bit lanes, which
     * engines emulate with three products each. This makes both factors seem to change. */
    __asm__("" : "+r"(a), "+r"(b));
    v128_t low = wasm_u64x2_extmul_low_u32x4((v128_t)a, (v128_t)b);
    v128_t high = wasm_u64x2_extmul_high_u32x4((v128_t)a, (v128_t)b);
    return (zk_u32x4)wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
#else
    typedef uint64_t products __attribute__((vector_size(32)));
    products whole = __builtin_convertvector(a, products) * __builtin_convertvector(b, products);
    return __builtin_convertvector(whole >> 32, zk_u32x4);
#endif
}

#endif
