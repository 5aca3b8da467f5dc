/* Values of a few bits each in a byte string, lowest bit first. */
#pragma once

#include "base/bytes.h"

/* A value may have 31 bits, or 25 on an 8-bit chip, where 64-bit shifts are slow. */
#ifdef __AVR__
typedef uint32_t pack_window;
enum { PACK_FLUSH_BYTES = 1, PACK_FLUSH_BITS = 8 };
#else
typedef uint64_t pack_window;
enum { PACK_FLUSH_BYTES = 4, PACK_FLUSH_BITS = 32 };
#endif

typedef struct {
    uint8_t *out;
    pack_window pending;
    unsigned pending_bits;
} bit_packer;

ZK_INLINE bit_packer pack_start(uint8_t *out) {
    return (bit_packer){out, 0, 0};
}

/* The value must fit its width. */
ZK_INLINE void pack_bits(bit_packer *packer, uint32_t value, unsigned width) {
    pack_window pending = packer->pending | (pack_window)value << packer->pending_bits;
    for (packer->pending_bits += width; packer->pending_bits >= PACK_FLUSH_BITS; pending >>= PACK_FLUSH_BITS) {
        memcpy(packer->out, &pending, PACK_FLUSH_BYTES);
        packer->out += PACK_FLUSH_BYTES;
        packer->pending_bits -= PACK_FLUSH_BITS;
    }
    packer->pending = pending;
}

/* The values, of `count` to come, that pack_two may take. It writes a whole word, which must lie within them. */
ZK_INLINE size_t pack_pairable(size_t count, unsigned width) {
    size_t in_last_word = (64 + width - 1) / width;
    bool two_fit = sizeof(pack_window) == 8 && 7 + 2 * width < 64;
    return two_fit && count > in_last_word ? (count - in_last_word) & ~(size_t)1 : 0;
}

/* Two values with no branch, for a packer with fewer than 8 bits pending. */
ZK_INLINE void pack_two(bit_packer *packer, pack_window first, pack_window second, unsigned width) {
    pack_window pending = packer->pending | (first | second << width) << packer->pending_bits;
    unsigned bits = packer->pending_bits + 2 * width;
    memcpy(packer->out, &pending, sizeof pending);
    packer->out += bits / 8;
    packer->pending = pending >> (bits & ~7U);
    packer->pending_bits = bits % 8;
}

/* Pads the last byte with zeros. */
ZK_INLINE void pack_finish(bit_packer *packer) {
    for (unsigned bit = 0; bit < packer->pending_bits; bit += 8) *packer->out++ = (uint8_t)(packer->pending >> bit);
}

typedef struct {
    zk_bytes packed;
    size_t position; /* in bits */
} bit_unpacker;

/* The next bits, without taking them. Those past the end are zeros. */
ZK_INLINE uint32_t unpack_peek(const bit_unpacker *unpacker) {
    size_t start = unpacker->position / 8;
    pack_window window = 0;
    if (start + sizeof window <= unpacker->packed.len) {
        memcpy(&window, unpacker->packed.data + start, sizeof window);
    } else {
        for (size_t i = unpacker->packed.len; i > start; i--) window = window << 8 | unpacker->packed.data[i - 1];
    }
    return (uint32_t)(window >> unpacker->position % 8);
}

ZK_INLINE uint32_t unpack_bits(bit_unpacker *unpacker, unsigned width) {
    uint32_t value = unpack_peek(unpacker) & (((uint32_t)1 << width) - 1);
    unpacker->position += width;
    return value;
}
