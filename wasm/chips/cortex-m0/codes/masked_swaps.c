/* The swaps of wasm/src/codes/masked_swaps.c, one step at a time on 32-bit words. The compiler shifts a 64-bit word on
 * this core with a branch on the distance, which is secret here. */
#include "codes/masked_swaps.h"

#include "base/secret.h"

/* Counts down, and gives all ones as it passes zero. */
ZK_INLINE uint32_t count_down(uint32_t *counter) {
    uint32_t mask;
    __asm__(".syntax unified\n subs %1, #1\n sbcs %0, %0" : "=l"(mask), "+l"(*counter) : : "cc");
    return mask;
}

ZK_INLINE void swap_elements(uint32_t *words, const uint32_t *end, uint32_t own, uint32_t partner, unsigned width) {
    const uint32_t element = (UINT32_C(1) << width) - 1;
    uint32_t *first = &words[own * width / 32];
    uint32_t place = element << partner * width % 32;
    uint32_t value = (*first >> own * width % 32 & element) * (UINT32_MAX / element);
    uint32_t distance = partner * width / 32 - own * width / 32;
    uint32_t changes = 0;
    for (uint32_t *word = first; word < end; word++) {
        uint32_t change = (*word ^ value) & place & count_down(&distance);
        *word ^= change;
        changes |= change;
    }
    *first ^= changes >> partner * width % 32 << own * width % 32;
}

ZK_INLINE void swap_packed(uint8_t *packed, size_t len, swap_list swaps, unsigned width) {
    uint32_t words[MASKED_SWAPS_MAX_BYTES / sizeof(uint32_t)];
    size_t count = (len * width + 31) / 32;
    memcpy(words, packed, count * sizeof *words);
    for (size_t turn = 0; turn < swaps.steps; turn++) {
        size_t own = swaps.backwards ? swaps.steps - 1 - turn : turn;
        swap_elements(words, words + count, own, swaps.partners[own], width);
    }
    memcpy(packed, words, count * sizeof *words);
    zk_wipe(words, count * sizeof *words);
}

void masked_swaps_on_bits(uint8_t *packed, size_t len, swap_list swaps) {
    swap_packed(packed, len, swaps, 1);
}

void masked_swaps_on_bytes(uint8_t *packed, size_t len, swap_list swaps) {
    swap_packed(packed, len, swaps, 8);
}
