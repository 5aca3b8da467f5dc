/* The base field of a curve. curve.h, which the build generates, gives the prime and the limb count.
 * fp_form.h says how an element is held, and a chip has its own.
 *
 * An element's *size* is a bound on |x| / p. It is *reduced* if that is 2. Results are reduced unless a
 * function says otherwise, and `out` may always be an operand. Everything here is constant time. */
#pragma once

#include "base/platform.h"
#include "base/secret.h"
#include "curve.h"
#include "pairing/fp_form.h"

/* The sizes of the operands may multiply to 32. */
void fp_mul(fp *out, const fp *a, const fp *b);
void fp_sqr(fp *out, const fp *a);

/* Each operand may have size 32. */
void fp_mul_wide(fp_wide *out, const fp *a, const fp *b);

/* Takes any sum of up to 2^14 products of reduced elements. */
void fp_reduce(fp *out, const fp_wide *a);

void fp_add(fp *out, const fp *a, const fp *b);
void fp_sub(fp *out, const fp *a, const fp *b);

/* Keeps the size. */
void fp_neg(fp *out, const fp *a);
void fp_negate_if(uint32_t mask, fp *a);

bool fp_is_zero(const fp *a);
bool fp_equal(const fp *a, const fp *b);

/* Zero gives zero. */
void fp_inv(fp *out, const fp *a);

/* False if `a` is no square. */
ZK_MUST_USE bool fp_sqrt(fp *out, const fp *a);

/* Big-endian. False if the number is p or more. */
ZK_MUST_USE bool fp_from_bytes(fp *out, const uint8_t in[CURVE_BYTES]);
void fp_to_bytes(uint8_t out[CURVE_BYTES], const fp *a);

/* Takes a big-endian number of at most 2 CURVE_BYTES bytes modulo p. */
void fp_from_long_bytes(fp *out, const uint8_t *in, size_t len);

/* Gives the parity of the representative in [0, p). */
bool fp_is_odd(const fp *a);
