/* With E(x) = exp(-x / 2 sigma^2) and tau = |<z, v>|, P = E(N - |v|^2 + 2 tau) / ((1 + E(4 tau)) / 2). All of it
 * is in fixed point, since an AVR's doubles have 24 bits. The error stays below 2^-56. */
#include "schemes/bliss/rejection.h"

#include "decay_215.h"
#include "schemes/bliss/params.h"

#define FIXED_ONE ((uint64_t)1 << 63)

/* floor(a * b / 2^64). */
static uint64_t times_fraction(uint64_t a, uint64_t b) {
    uint64_t low = (uint64_t)(uint32_t)a * (uint32_t)b;
    uint64_t first = (a >> 32) * (uint32_t)b + (low >> 32);
    uint64_t second = (b >> 32) * (uint32_t)a + (uint32_t)first;
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

/* E(x), as the product of E(2^i) over the bits of x. */
static uint64_t decay(uint32_t x) {
    uint64_t product = FIXED_ONE;
    for (size_t i = 0; x > 0; i++, x >>= 1) {
        if (x & 1) product = times_fraction(product, DECAY_215[i]);
    }
    return product;
}

/* Departure: the paper aborts early on the first factor, which lets a reader time |v|^2. */
bool bliss_keeps(uint64_t coin, uint32_t v_squared, int32_t z_dot_v) {
    ZK_ASSERT(v_squared <= BLISS_KEY_BOUND);
    uint32_t tau = (uint32_t)(z_dot_v < 0 ? -z_dot_v : z_dot_v); /* at most |z| * |v|, below 2^24 */
    uint64_t numerator = decay((uint32_t)BLISS_KEY_BOUND - v_squared + 2 * tau);
    uint64_t denominator = FIXED_ONE / 2 + decay(4 * tau) / 2;
    return times_fraction(denominator, coin >> 11 << 11) < numerator;
}
