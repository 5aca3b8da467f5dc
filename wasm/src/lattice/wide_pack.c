#include "lattice/wide_pack.h"

/* It stores whole words, so its output needs 8 spare bytes. */
typedef struct {
    uint8_t *out;
    uint64_t pending;
    unsigned pending_bits; /* below 8 */
} word_packer;

ZK_INLINE uint64_t low_bits(uint64_t value, unsigned width) {
    return value & (((uint64_t)1 << width) - 1);
}

ZK_INLINE void pack_word(word_packer *packer, int64_t value, unsigned width) {
    uint64_t pending = packer->pending | low_bits((uint64_t)value, width) << packer->pending_bits;
    unsigned bits = packer->pending_bits + width;
    zk_store_le64(packer->out, pending);
    *packer = (word_packer){packer->out + bits / 8, pending >> (bits & ~7U), bits % 8};
}

ZK_NOINLINE zk_bytes ring_pack_short(const wide_ring *ring, const int64_t *x, size_t count, unsigned width) {
    size_t len = ring_packed_bytes(ring, count, width);
    uint8_t *out = scratch_take(ring->scratch, len + 8);
    word_packer packer = {out, 0, 0};
    for (size_t i = 0, words = count * ring->d; i < words; i++) pack_word(&packer, x[i], width);
    return zk_view(out, len);
}

ZK_NOINLINE zk_bytes ring_pack_elements(const wide_ring *ring, const int64_t *reduced, size_t count) {
    if (ring->limbs == 1) return ring_pack_short(ring, reduced, count, ring->q_bits);
    size_t len = ring_packed_bytes(ring, count, ring->q_bits);
    uint8_t *out = scratch_take(ring->scratch, len + 8);
    word_packer packer = {out, 0, 0};
    unsigned high_bits = ring->q_bits - RING_LIMB_BITS;
    for (size_t d = ring->d; count > 0; count--, reduced += 2 * d) {
        for (size_t i = 0; i < d; i++) {
            pack_word(&packer, reduced[i], RING_LIMB_BITS);
            pack_word(&packer, reduced[d + i], high_bits);
        }
    }
    return zk_view(out, len);
}

ZK_NOINLINE static uint64_t last_bytes_of(zk_bytes packed, size_t start) {
    uint8_t word[8] = {0};
    memcpy(word, packed.data + start, packed.len - start);
    return zk_load_le64(word);
}

/* At least 57 bits from a position, with zeros past the end. */
ZK_INLINE uint64_t word_at_bit(zk_bytes packed, size_t position) {
    size_t start = position / 8;
    bool is_whole = __builtin_expect(start + 8 <= packed.len, 1);
    return (is_whole ? zk_load_le64(packed.data + start) : last_bytes_of(packed, start)) >> position % 8;
}

ZK_NOINLINE void ring_unpack_short(const wide_ring *ring, int64_t *out, const uint8_t *in, size_t count,
                                   unsigned width) {
    zk_bytes packed = zk_view(in, ring_packed_bytes(ring, count, width));
    uint64_t sign_bit = (uint64_t)1 << (width - 1);
    for (size_t i = 0, words = count * ring->d; i < words; i++) {
        out[i] = (int64_t)((low_bits(word_at_bit(packed, i * width), width) ^ sign_bit) - sign_bit);
    }
}

ZK_NOINLINE bool ring_unpack_elements(const wide_ring *ring, int64_t *out, const uint8_t *in, size_t count) {
    unsigned width = ring->q_bits;
    unsigned low_width = ring->limbs == 1 ? width : RING_LIMB_BITS;
    bool has_high = ring->limbs == 2;
    zk_bytes packed = zk_view(in, ring_packed_bytes(ring, count, width));
    int64_t q_low = (int64_t)low_bits((uint64_t)ring->q, RING_LIMB_BITS);
    int64_t q_high = (int64_t)(ring->q >> RING_LIMB_BITS);
    int64_t all_borrow = -1; /* the sign bit stays set while every coefficient less q is negative */
    for (size_t position = 0, d = ring->d; count > 0; count--, out += ring->element_words) {
        for (size_t i = 0; i < d; i++, position += width) {
            int64_t low = (int64_t)low_bits(word_at_bit(packed, position), low_width);
            int64_t high = 0;
            if (has_high) {
                high = (int64_t)low_bits(word_at_bit(packed, position + RING_LIMB_BITS), width - RING_LIMB_BITS);
                out[d + i] = high;
            }
            out[i] = low;
            all_borrow &= high - q_high + ((low - q_low) >> 63);
        }
    }
    return all_borrow < 0;
}
