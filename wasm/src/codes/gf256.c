#include "codes/gf256.h"

#include "base/secret.h"

/* The elements that one instruction handles. */
#if ZK_SIMD

typedef zk_u8x16 gf256_lanes;

ZK_INLINE gf256_lanes repeat_element(uint8_t element) {
    return (zk_u8x16){0} + element;
}

ZK_INLINE gf256_lanes shift_each(gf256_lanes a) {
    return zk_double_bytes(a);
}

ZK_INLINE gf256_lanes where_top_bit(gf256_lanes a) {
    return zk_where_top_bit(a);
}

#else

typedef uint64_t gf256_lanes;

ZK_INLINE gf256_lanes repeat_element(uint8_t element) {
    return element * UINT64_C(0x0101010101010101);
}

ZK_INLINE gf256_lanes shift_each(gf256_lanes a) {
    return (a & repeat_element(0x7F)) << 1;
}

ZK_INLINE gf256_lanes where_top_bit(gf256_lanes a) {
    return (a >> 7 & repeat_element(1)) * 0xFF;
}

#endif

ZK_INLINE gf256_lanes load_lanes(const uint8_t *from) {
    gf256_lanes lanes;
    ZK_LOAD(lanes, from);
    return lanes;
}

ZK_INLINE void store_lanes(uint8_t *to, gf256_lanes lanes) {
    ZK_STORE(to, lanes);
}

ZK_INLINE gf256_lanes times_x(gf256_lanes a) {
    return shift_each(a) ^ (where_top_bit(a) & repeat_element(GF256_MODULUS));
}

/* Horner's rule on the bits of b. */
ZK_INLINE gf256_lanes multiply_lanes(gf256_lanes a, gf256_lanes b) {
    gf256_lanes product = where_top_bit(b) & a;
    ZK_UNROLL
    for (unsigned bit = 1; bit < 8; bit++) {
        b = shift_each(b);
        product = times_x(product) ^ (where_top_bit(b) & a);
    }
    return product;
}

ZK_NOINLINE void gf256_multiply_each(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len) {
    for (size_t i = 0; i < len; i += sizeof(gf256_lanes)) {
        store_lanes(out + i, multiply_lanes(load_lanes(a + i), load_lanes(b + i)));
    }
}

/* The inverse is a^254, and 254 = 2 + 4 + ... + 128. */
void gf256_invert_each(uint8_t *out, const uint8_t *a, size_t len) {
    uint8_t power[256];
    for (size_t done = 0; done < len; done += sizeof power) {
        size_t count = zk_min(len - done, sizeof power);
        gf256_multiply_each(power, a + done, a + done, count);
        zk_copy(out + done, power, count);
        for (unsigned step = 0; step < 6; step++) {
            gf256_multiply_each(power, power, power, count);
            gf256_multiply_each(out + done, out + done, power, count);
        }
    }
    zk_wipe(power, sizeof power);
}

#if ZK_SIMD

/* The two tables of products lie in registers, where a look-up takes no address. */
void gf256_add_scaled(uint8_t *out, const uint8_t *a, uint8_t factor, const uint8_t *b, size_t len) {
    zk_u8x16 by_low =
        multiply_lanes(repeat_element(factor), (zk_u8x16){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
    zk_u8x16 by_high = times_x(times_x(times_x(times_x(by_low))));
    for (size_t i = 0; i < len; i += sizeof(gf256_lanes)) {
        zk_u8x16 elements = load_lanes(b + i);
        zk_u8x16 product = zk_look_up(by_low, elements & 15) ^ zk_look_up(by_high, zk_high_nibbles(elements));
        store_lanes(out + i, load_lanes(a + i) ^ product);
    }
}

#else

void gf256_add_scaled(uint8_t *out, const uint8_t *a, uint8_t factor, const uint8_t *b, size_t len) {
    gf256_lanes by_bit[8] = {factor};
    for (unsigned bit = 1; bit < 8; bit++) by_bit[bit] = times_x(by_bit[bit - 1]);
    for (size_t i = 0; i < len; i += sizeof(gf256_lanes)) {
        gf256_lanes elements = load_lanes(b + i);
        gf256_lanes sum = load_lanes(a + i);
        ZK_UNROLL
        for (unsigned bit = 0; bit < 8; bit++) sum ^= (elements >> bit & repeat_element(1)) * by_bit[bit];
        store_lanes(out + i, sum);
    }
}

#endif
