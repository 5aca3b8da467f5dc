/* GF(2^m) for m = 2 to 16, and vectors over it. Bit i of an element is the coefficient of x^i. Products
 * look up tables by their operands, except on vectors over a GF(256) that works in constant time. */
#pragma once

#include "base/vector.h"
#include "codes/bits.h"
#include "codes/timing.h"
#include "hash/stream.h"

/* A small device names its longest vector, and has narrow elements only. */
#ifdef GF_SMALL_LENGTH
enum { GF_MAX_LENGTH = GF_SMALL_LENGTH, GF_MAX_BITS = 8 };
#else
enum { GF_MAX_LENGTH = 1024, GF_MAX_BITS = 16 };
#endif

enum { GF_MAX_VECTOR_BYTES = GF_MAX_LENGTH * (GF_MAX_BITS / 8) };

typedef struct {
    uint16_t bits;     /* m */
    uint16_t nonzeros; /* 2^m - 1 */
    code_timing timing;
    uint16_t *log;
    uint16_t *power; /* two periods, so that logarithms add without a remainder */
#if ZK_SIMD
    zk_u8x16 (*by_nibble)[2]; /* for m <= 8: each element times every low, and every high, nibble */
    uint8_t *inverses;        /* likewise */
#endif
} gf_field;

/* Elements take a byte each up to m = 8. Those past a vector's length mean nothing. */
typedef union {
    uint8_t narrow[GF_MAX_LENGTH];
    uint16_t wide[GF_MAX_VECTOR_BYTES / 2];
} gf_vector;

/* False if there is no memory for the tables. Constant time needs 8 bits. */
ZK_MUST_USE bool gf_init(gf_field *field, uint16_t bits, code_timing timing);
void gf_release(gf_field *field);

ZK_INLINE bool gf_is_wide(const gf_field *field) {
    return GF_MAX_BITS > 8 && field->bits > 8;
}

/* The bytes that `len` elements take in memory, and when packed. */
ZK_INLINE size_t gf_stored_bytes(const gf_field *field, size_t len) {
    return gf_is_wide(field) ? 2 * len : len;
}

ZK_INLINE size_t gf_packed_bytes(const gf_field *field, size_t len) {
    return (len * field->bits + 7) / 8;
}

ZK_INLINE uint16_t gf_get(const gf_field *field, const void *elements, size_t i) {
    return gf_is_wide(field) ? ((const uint16_t *)elements)[i] : ((const uint8_t *)elements)[i];
}

ZK_INLINE void gf_set(const gf_field *field, void *elements, size_t i, uint16_t value) {
    if (gf_is_wide(field)) {
        ((uint16_t *)elements)[i] = value;
    } else {
        ((uint8_t *)elements)[i] = (uint8_t)value;
    }
}

/* a x^exponent, for an exponent of at most 2^m - 1. */
ZK_INLINE uint16_t gf_mul_power(const gf_field *field, uint16_t a, size_t exponent) {
    uint16_t unless_zero = (uint16_t)-(a != 0); /* a branch would often be mispredicted; log[0] is 0 */
    return field->power[field->log[a] + exponent] & unless_zero;
}

ZK_INLINE uint16_t gf_mul(const gf_field *field, uint16_t a, uint16_t b) {
    return b == 0 ? 0 : gf_mul_power(field, a, field->log[b]);
}

#if ZK_SIMD
/* Sixteen narrow elements times one. */
ZK_INLINE zk_u8x16 gf_mul_sixteen(const gf_field *field, zk_u8x16 elements, uint16_t factor) {
    const zk_u8x16 *tables = field->by_nibble[factor];
    return zk_look_up(tables[0], elements & 15) ^ zk_look_up(tables[1], zk_high_nibbles(elements));
}
#endif

/* out = a + factor b. `out` may be an operand. */
void gf_add_scaled(const gf_field *field, gf_vector *out, const gf_vector *a, uint16_t factor, const gf_vector *b,
                   size_t len);

/* m bits for each element, lowest first, and zeros to fill the last byte. Unpacking ignores those. */
void gf_pack(const gf_field *field, uint8_t *out, const gf_vector *in, size_t len);
void gf_unpack(const gf_field *field, void *elements, const uint8_t *in, size_t len);

/* Writes a bit for each element, set where it is nonzero, and those elements in order. Returns how many they are. */
size_t gf_split_support_vartime(const gf_field *field, uint8_t *support, gf_vector *values, const gf_vector *in,
                                size_t len);

/* Undoes that. False if one of the values is zero. */
ZK_MUST_USE bool gf_join_support(const gf_field *field, gf_vector *out, const bit_vector *support,
                                 const gf_vector *values, size_t len);

/* Draws `len` nonzero elements from each stream, as 1 + zk_sample_below(2^m - 1) would. The second of
 * each may be NULL. Neither stream has preloaded bytes. */
void gf_draw_nonzero_pair(const gf_field *field, size_t len, gf_vector *first, zk_stream *first_stream,
                          gf_vector *second, zk_stream *second_stream);
