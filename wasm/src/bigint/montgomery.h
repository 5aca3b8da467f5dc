/* Products modulo an odd number of up to MODULUS_MAX_BITS bits, in Montgomery's form. The kernels differ in their
 * digits and in the radix R, but give the same numbers. An output may be an operand. It is constant time, in
 * the modulus too. */
#pragma once

#include "bigint/big.h"

_Static_assert(MODULUS_MAX_BITS <= 3072, "the kernels' sums have room for no more digits");

#ifdef ZK_CORTEX_M0
enum { MONT_SPARE_BITS = 0 };
#else
enum { MONT_SPARE_BITS = 8 }; /* R > 256 m, so that products need no final subtraction */
#endif

#define MONT_DIGITS_FOR(bits) (((bits) + MONT_SPARE_BITS - 1) / MONT_DIGIT_BITS / MONT_BLOCK * MONT_BLOCK + MONT_BLOCK)

#if ZK_SIMD

enum { MONT_DIGIT_BITS = 13, MONT_BLOCK = 16, MONT_MAX_DIGITS = MONT_DIGITS_FOR(MODULUS_MAX_BITS) };
typedef int16_t mont_digit;

/* Entry MONT_BLOCK + j holds the digits j and j - 1. A block of zeros lies at each end. */
typedef struct {
    int32_t entry[MONT_MAX_DIGITS + 2 * MONT_BLOCK];
} digit_pairs;

typedef struct {
    digit_pairs value;
    digit_pairs inverse; /* -1/m mod R */
    mont_digit reversed[MONT_MAX_DIGITS + 1];
} mont_constants;

#else

#ifdef ZK_CORTEX_M0
enum { MONT_DIGIT_BITS = 32 };
#else
enum { MONT_DIGIT_BITS = 28 };
#endif

enum { MONT_BLOCK = 4, MONT_MAX_DIGITS = MONT_DIGITS_FOR(MODULUS_MAX_BITS) };
typedef uint32_t mont_digit;

typedef struct {
    mont_digit value[MONT_MAX_DIGITS];
    mont_digit inverse; /* -1/m modulo one digit */
} mont_constants;

#endif

/* x R mod m, not fully reduced: equal numbers may have different digits. */
typedef struct {
    mont_digit digit[MONT_MAX_DIGITS];
} residue;

typedef struct {
    big value;
    size_t digits; /* whole blocks */
    residue r_squared;
    mont_constants constants;
} modulus;

/* `value` is odd, above 1 and of at most MODULUS_MAX_BITS bits. */
void modulus_init(modulus *m, const big *value);

/* Takes any number, and gives the least one back. */
void residue_from_big(residue *out, const big *a, const modulus *m);
void residue_to_big(big *out, const residue *a, const modulus *m);

void residue_mul(residue *out, const residue *a, const residue *b, const modulus *m);
void residue_square(residue *out, const residue *a, const modulus *m);
