/* Counts of the main operations, from which a benchmark estimates their share of the time.
 *
 * Only WebAssembly counts. There each role has an instance, and so counters, of its own, and no step reads them.
 *
 *     ZK_OPERATION(transforms, "Transform") {
 *         ... does the operation `times` times on operands of its own, of the size that `variant` stands for ...
 *     }
 *
 * The operation itself then starts with ZK_TALLY(transforms), or ZK_TALLY_VARIANT(transforms, n) if its cost
 * depends on a size. It may call other counted operations: their cost is taken off its own. */
#pragma once

#include "base/platform.h"

/* Keeps the compiler from dropping or hoisting work whose result is at `address`. */
#define ZK_KEEP(address) __asm__ volatile("" : : "r"(address) : "memory")

/* Operands for timing, which no branch predictor can learn. They are not random. */
static inline void zk_fill_arbitrary(void *out, size_t len, uint32_t start) {
    uint64_t state = start;
    for (size_t at = 0; at < len; at += sizeof state) {
        state = (state ^ state >> 31) * 0x9e3779b97f4a7c15 + 1;
        memcpy((uint8_t *)out + at, &state, len - at < sizeof state ? len - at : sizeof state);
    }
}

#define ZK_REPEAT_PARAMETERS (__attribute__((unused)) uintptr_t variant, uint32_t times)

#ifdef __wasm__

enum { ZK_TALLY_VARIANTS = 8 };

/* wasm/bindings/probes.ts reads this as 32-bit words. The counts wrap, and it takes differences. */
typedef struct {
    const char *name;
    struct {
        uintptr_t variant;
        uint32_t count;
    } entry[ZK_TALLY_VARIANTS];
} zk_tally;

/* A variant is not 0. Any past the last entry are counted with it. */
ZK_INLINE void zk_tally_variant(zk_tally *tally, uintptr_t variant) {
    size_t at = 0;
    while (at + 1 < ZK_TALLY_VARIANTS && tally->entry[at].variant != variant && tally->entry[at].variant != 0) at++;
    tally->entry[at].variant = variant;
    tally->entry[at].count++;
}

#define ZK_TALLY(tally) ((void)(tally).entry[0].count++)
#define ZK_TALLY_VARIANT(tally, variant) zk_tally_variant(&(tally), (uintptr_t)(variant))

#define ZK_OPERATION(tally, label) ZK_EXPANDED_OPERATION(tally, label)
#define ZK_EXPANDED_OPERATION(tally, label) \
    static zk_tally tally = {.name = (label)}; \
    const zk_tally *ZK_EXPORT(zk_tally_##tally)(void) { \
        return &(tally); \
    } \
    void ZK_EXPORT(zk_repeat_##tally) ZK_REPEAT_PARAMETERS

#else

#define ZK_TALLY(tally) ((void)0)
#define ZK_TALLY_VARIANT(tally, variant) ((void)0)

#define ZK_OPERATION(tally, label) ZK_EXPANDED_OPERATION(tally, label)
#define ZK_EXPANDED_OPERATION(tally, label) \
    __attribute__((unused)) static inline void zk_repeat_##tally ZK_REPEAT_PARAMETERS

#endif
