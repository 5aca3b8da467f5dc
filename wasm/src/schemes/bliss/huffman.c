#include "schemes/bliss/huffman.h"

#include "lattice/pack.h"
#include "lattice/small.h"

enum { PLAIN_BITS = 7, PLAIN_MASK = 127, LONGEST_MAGNITUDE_RUN = 16, LONGEST_HINT_RUN = 4 };

/* A coefficient with its hint takes at most 8 + 17 + 5 = 30 bits, which all but an 8-bit chip move at once. */
#define MOVES_BOTH (sizeof(pack_window) == 8)

ZK_INLINE unsigned magnitude_of(int16_t value) {
    return (unsigned)(value < 0 ? -value : value);
}

ZK_INLINE unsigned hint_place(int16_t hint) {
    return 2 * magnitude_of(hint) - (hint > 0);
}

/* It takes one bit more than its run. */
ZK_INLINE uint32_t unary(unsigned run) {
    return ((uint32_t)1 << run) - 1;
}

/* The ones at the start of `ones`. A run that is too long clears `valid`, and counts as the longest. */
ZK_INLINE unsigned unary_run(bool *valid, uint32_t ones, unsigned longest) {
    unsigned run = (unsigned)__builtin_ctzl(~ones | (uint32_t)1 << longest);
    *valid &= (ones >> run & 1) == 0;
    return run;
}

size_t huffman_bytes(const int16_t z1[BLISS_N], const int16_t h[BLISS_N]) {
    size_t bits = (size_t)BLISS_N * (PLAIN_BITS + 3);
    SMALL_VECTOR_LOOP
    for (size_t i = 0; i < BLISS_N; i++) bits += (magnitude_of(z1[i]) >> PLAIN_BITS) + hint_place(h[i]);
    return (bits + 7) / 8;
}

void huffman_encode(uint8_t *out, const int16_t z1[BLISS_N], const int16_t h[BLISS_N]) {
    bit_packer packer = pack_start(out);
    for (size_t i = 0; i < BLISS_N; i++) {
        unsigned magnitude = magnitude_of(z1[i]);
        unsigned head = (magnitude & PLAIN_MASK) | (unsigned)(z1[i] < 0) << PLAIN_BITS;
        unsigned rest = magnitude >> PLAIN_BITS;
        unsigned place = hint_place(h[i]);
        uint32_t code = head | unary(rest) << (PLAIN_BITS + 1);
        unsigned width = PLAIN_BITS + 2 + rest;
        if (MOVES_BOTH) {
            pack_bits(&packer, code | unary(place) << width, width + place + 1);
        } else {
            pack_bits(&packer, code, width);
            pack_bits(&packer, unary(place), place + 1);
        }
    }
    pack_finish(&packer);
}

bool huffman_decode(int16_t z1[BLISS_N], int16_t h[BLISS_N], zk_bytes encoded) {
    static const int16_t HINTS[LONGEST_HINT_RUN + 1] = {0, 1, -1, 2, -2};
    bit_unpacker unpacker = {encoded, 0};
    bool valid = true;
    for (size_t i = 0; i < BLISS_N; i++) {
        uint32_t bits = unpack_peek(&unpacker); /* z1[i] takes at most 25 */
        unsigned head = (uint8_t)bits;
        unsigned rest = unary_run(&valid, bits >> (PLAIN_BITS + 1), LONGEST_MAGNITUDE_RUN);
        unsigned width = PLAIN_BITS + 2 + rest;
        unpacker.position += width;
        unsigned place = unary_run(&valid, MOVES_BOTH ? bits >> width : unpack_peek(&unpacker), LONGEST_HINT_RUN);
        unpacker.position += place + 1;
        int magnitude = (int)(rest << PLAIN_BITS | (head & PLAIN_MASK));
        int negative = (int)(head >> PLAIN_BITS);
        valid &= magnitude >= negative; /* zero has no sign */
        z1[i] = (int16_t)(magnitude * (1 - 2 * negative));
        h[i] = HINTS[place];
    }
    return valid && (unpacker.position + 7) / 8 == encoded.len && unpack_peek(&unpacker) == 0;
}
