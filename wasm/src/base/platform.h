/* What differs between WebAssembly, a native build, an 8-bit AVR and a Cortex-M0+. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Keccak states and bit vectors are read both as words and as little-endian bytes."
#endif

/* The build sets this to 1 for the vector kernels. */
#ifndef ZK_SIMD
#define ZK_SIMD 0
#endif

#ifdef __ARM_ARCH_6M__
#define ZK_CORTEX_M0
#endif

/* A chip runs one role, with little RAM, and cannot be inspected. */
#if defined(__AVR__) || defined(ZK_CORTEX_M0)
#define ZK_ON_CHIP
#endif

#ifdef __AVR__
#define ZK_FLASH __flash
#define ZK_INLINE static inline
#else
#define ZK_FLASH
#define ZK_INLINE static inline __attribute__((always_inline))
#endif

#ifdef __clang__
#define ZK_UNROLL _Pragma("clang loop unroll(full)")
#define ZK_KEEP_ROLLED _Pragma("clang loop unroll(disable)")
#else
#define ZK_UNROLL
#define ZK_KEEP_ROLLED
#endif

/* For memory whose loads and stores must reach a WebAssembly engine as they are written. The engine allocates the
 * registers, and it does so badly for what the C compiler has hoisted into locals. */
#ifdef __wasm__
#define ZK_IN_ORDER volatile
#else
#define ZK_IN_ORDER
#endif

#ifdef __wasm__
#define ZK_EXPORT(name) __attribute__((export_name(#name))) name
#define ZK_IMPORT(name) __attribute__((import_module("env"), import_name(#name))) name
#else
#define ZK_EXPORT(name) name
#define ZK_IMPORT(name) name
#endif

#ifdef ZK_TEST_BUILD
#include <assert.h>
#define ZK_ASSERT(condition) assert(condition)
#else
#define ZK_ASSERT(condition) ((void)0)
#endif

#define ZK_NOINLINE __attribute__((noinline))
#define ZK_MUST_USE __attribute__((warn_unused_result))
#define ZK_COUNT(array) (sizeof(array) / sizeof((array)[0]))
