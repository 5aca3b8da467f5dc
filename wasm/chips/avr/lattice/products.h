/* The products of ring16.c and ring32.c from single bytes, for which the compiler would call its library.
 *
 * A wide modulus must be below 2^23 here. Then every residue has three bytes, and no 64-bit number is needed. */
#pragma once

#include "base/platform.h"

#define PRODUCT static inline __attribute__((always_inline))

/* (a * b + 2^8 * rounding) / 2^16. */
PRODUCT uint16_t rounded_high_half_16(uint16_t a, uint16_t b, uint8_t rounding) {
    uint16_t high;
    __asm__("mul %B[a], %B[b]\n movw %[high], r0\n"
            "mul %A[a], %A[b]\n add %[middle], r1\n adc %A[high], %[zero]\n adc %B[high], %[zero]\n"
            "mul %A[a], %B[b]\n add %[middle], r0\n adc %A[high], r1\n adc %B[high], %[zero]\n"
            "mul %B[a], %A[b]\n add %[middle], r0\n adc %A[high], r1\n adc %B[high], %[zero]\n clr r1"
            : [high] "=&r"(high), [middle] "+&r"(rounding)
            : [a] "r"(a), [b] "r"(b), [zero] "r"((uint8_t)0));
    return high;
}

PRODUCT uint16_t avr_high16(uint16_t a, uint16_t b) {
    return rounded_high_half_16(a, b, 0);
}

/* As ring16_scale. An int has 16 bits here, so its products are the low halves. */
PRODUCT uint16_t avr_scale16(uint16_t a, uint16_t factor, uint16_t quotient, uint16_t q) {
    return a * factor - rounded_high_half_16(2 * a, quotient, 0x80) * q;
}

/* Adds the product of two bytes to the three bytes from `low` up. */
#define MULTIPLY_ADD(left, right, low, middle, high) \
    "mul " left ", " right "\n add " low ", r0\n adc " middle ", r1\n adc " high ", %[zero]\n"

/* floor(a * b / 2^24), for factors below 2^24. The sum's bytes 0 to 2 are in `low`, and 3 to 5 in `high`. */
PRODUCT __uint24 high_half_24(__uint24 a, __uint24 b) {
    __uint24 low;
    __uint24 high;
    /* clang-format off */
    __asm__("mul %A[a], %A[b]\n mov %B[low], r1\n clr %C[low]\n clr %A[high]\n clr %B[high]\n clr %C[high]\n"
            MULTIPLY_ADD("%A[a]", "%B[b]", "%B[low]", "%C[low]", "%A[high]")
            MULTIPLY_ADD("%B[a]", "%A[b]", "%B[low]", "%C[low]", "%A[high]")
            MULTIPLY_ADD("%A[a]", "%C[b]", "%C[low]", "%A[high]", "%B[high]")
            MULTIPLY_ADD("%B[a]", "%B[b]", "%C[low]", "%A[high]", "%B[high]")
            MULTIPLY_ADD("%C[a]", "%A[b]", "%C[low]", "%A[high]", "%B[high]")
            MULTIPLY_ADD("%B[a]", "%C[b]", "%A[high]", "%B[high]", "%C[high]")
            MULTIPLY_ADD("%C[a]", "%B[b]", "%A[high]", "%B[high]", "%C[high]")
            "mul %C[a], %C[b]\n add %B[high], r0\n adc %C[high], r1\n clr r1"
            : [low] "=&r"(low), [high] "=&r"(high)
            : [a] "r"(a), [b] "r"(b), [zero] "r"((uint8_t)0));
    /* clang-format on */
    return high;
}

/* a * b modulo 2^24. */
PRODUCT __uint24 low_half_24(__uint24 a, __uint24 b) {
    __uint24 low;
    __asm__("mul %A[a], %A[b]\n mov %A[low], r0\n mov %B[low], r1\n"
            "mul %A[a], %C[b]\n mov %C[low], r0\n"
            "mul %B[a], %B[b]\n add %C[low], r0\n"
            "mul %C[a], %A[b]\n add %C[low], r0\n"
            "mul %A[a], %B[b]\n add %B[low], r0\n adc %C[low], r1\n"
            "mul %B[a], %A[b]\n add %B[low], r0\n adc %C[low], r1\n clr r1"
            : [low] "=&r"(low)
            : [a] "r"(a), [b] "r"(b));
    return low;
}

/* Montgomery's reduction asks for halves of 32 bits, of a product whose second factor is below 2^24. The first
 * factor's lowest byte adds less than 2^32, so it can only carry. */
PRODUCT uint32_t avr_high32(uint32_t a, uint32_t b) {
    __uint24 upper = (__uint24)(a >> 8);
    uint32_t carried = (uint32_t)low_half_24(upper, (__uint24)b) + ((uint8_t)a * b >> 8);
    return (uint32_t)high_half_24(upper, (__uint24)b) + (carried >> 24);
}

/* a * factor, from -q to q. With the quotient cut to 24 bits, the estimate of a * factor / q is short by less than
 * 1 + a / 2^24, so what is left lies below 2q < 2^24. */
PRODUCT uint32_t avr_scale32(uint32_t a, uint32_t factor, uint32_t quotient, uint32_t q) {
    __uint24 estimate = high_half_24((__uint24)a, (__uint24)(quotient >> 8));
    __uint24 left = low_half_24((__uint24)a, (__uint24)factor) - low_half_24(estimate, (__uint24)q);
    return left - q;
}
