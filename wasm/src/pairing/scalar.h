/* Numbers modulo q, the order of the groups. All but the `_vartime` functions are constant time.
 * `out` may be an operand. */
#pragma once

#include "curve.h"
#include "hash/stream.h"

/* In [0, q). */
typedef struct {
    uint32_t word[SCALAR_WORDS];
} scalar;

/* Half of a scalar that the GLV method split: below 2^CURVE_HALF_BITS, with a sign. */
typedef struct {
    scalar magnitude;
    bool negative;
} scalar_half;

/* Big-endian. False if the number is q or more. */
ZK_MUST_USE bool scalar_from_bytes(scalar *out, const uint8_t in[SCALAR_BYTES]);
void scalar_to_bytes(uint8_t out[SCALAR_BYTES], const scalar *a);

/* For a big-endian number n of at most 2 SCALAR_BYTES bytes: n mod q, and 1 + n mod (q - 1). */
void scalar_from_long_bytes(scalar *out, const uint8_t *in, size_t len);
void scalar_nonzero_from_long_bytes(scalar *out, const uint8_t *in, size_t len);

/* Uniform in [1, q), and in [1, 2^128). */
void scalar_random(scalar *out, zk_stream *rng);
void scalar_random_128(scalar *out, zk_stream *rng);

bool scalar_is_zero(const scalar *a);
bool scalar_equal(const scalar *a, const scalar *b);

void scalar_add(scalar *out, const scalar *a, const scalar *b);
void scalar_negate(scalar *out, const scalar *a);

/* Zero gives zero. */
void scalar_invert(scalar *out, const scalar *a);

void scalar_mul(scalar *out, const scalar *a, const scalar *b);

/* out = r + c x, the response of a Schnorr proof. */
void scalar_add_product(scalar *out, const scalar *r, const scalar *c, const scalar *x);

/* On a curve with no lambda, the one "half" is the whole scalar. */
#ifdef CURVE_GLV_BASIS
enum { SCALAR_PARTS = 2 };
#else
enum { SCALAR_PARTS = 1 };
#endif

/* k = halves[0] + lambda halves[1]. The second function does not split a k that is already short. */
void scalar_split(scalar_half halves[SCALAR_PARTS], const scalar *k);
void scalar_split_vartime(scalar_half halves[SCALAR_PARTS], const scalar *k);

enum { SCALAR_WINDOW = 5, SCALAR_DIGITS = CURVE_HALF_BITS + SCALAR_WINDOW };

/* The signed-window form, lowest digit first: odd digits from -15 to 15 with zeros between. Returns how
 * many digits count. */
size_t scalar_digits_vartime(int8_t digits[SCALAR_DIGITS], const scalar_half *half);
