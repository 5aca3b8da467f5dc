#include "codes/gf.h"

#include "base/memory.h"
#include "codes/gf256.h"
#include "hash/sample.h"

/* For each m, a primitive polynomial without its term x^m. */
static const ZK_FLASH uint8_t GF_MODULI[17] = {
    0, 0x1, 0x3, 0x3, 0x3, 0x5, 0x3, 0x3, GF256_MODULUS, 0x11, 0x9, 0x5, 0x53, 0x1B, 0x2B, 0x3, 0x2D,
};

static size_t gf_table_bytes(const gf_field *field) {
    size_t order = (size_t)field->nonzeros + 1;
    size_t vector_bytes = ZK_SIMD && !gf_is_wide(field) ? 32 + 1 : 0;
    return order * (3 * sizeof(uint16_t) + vector_bytes);
}

#if ZK_SIMD
/* Products are linear in the factor, so only those of powers of x are computed. */
static void fill_vector_tables(gf_field *field) {
    size_t order = (size_t)field->nonzeros + 1;
    field->by_nibble = (void *)(field->power + 2 * order);
    field->inverses = (uint8_t *)(field->by_nibble + order);
    for (uint16_t factor = 1; factor <= field->nonzeros; factor++) {
        uint16_t rest = factor & (factor - 1);
        for (size_t half = 0; half < 2; half++) {
            zk_u8x16 *products = &field->by_nibble[factor][half];
            if (rest != 0) *products = field->by_nibble[rest][half] ^ field->by_nibble[factor - rest][half];
            for (uint16_t nibble = 0; rest == 0 && nibble < 16; nibble++) {
                (*products)[nibble] = (uint8_t)gf_mul(field, nibble << 4 * half & field->nonzeros, factor);
            }
        }
        field->inverses[factor] = (uint8_t)field->power[field->nonzeros - field->log[factor]];
    }
}
#endif

bool gf_init(gf_field *field, uint16_t bits, code_timing timing) {
    ZK_ASSERT(bits == 8 || timing == VARIABLE_TIME);
    field->timing = timing;
    field->bits = bits;
    field->nonzeros = (uint16_t)((UINT32_C(1) << bits) - 1);
    field->log = zk_alloc(gf_table_bytes(field));
    if (field->log == NULL) return false;
    field->power = field->log + field->nonzeros + 1;

    uint16_t element = 1;
    for (size_t exponent = 0; exponent < field->nonzeros; exponent++) {
        field->log[element] = (uint16_t)exponent;
        field->power[exponent] = field->power[exponent + field->nonzeros] = element;
        bool overflows = element >> (bits - 1);
        element = (uint16_t)((element << 1 & field->nonzeros) ^ (overflows ? GF_MODULI[bits] : 0));
    }
#if ZK_SIMD
    if (!gf_is_wide(field)) fill_vector_tables(field);
#endif
    return true;
}

void gf_release(gf_field *field) {
    zk_free(field->log, gf_table_bytes(field));
    field->log = NULL;
}

void gf_add_scaled(const gf_field *field, gf_vector *out, const gf_vector *a, uint16_t factor, const gf_vector *b,
                   size_t len) {
    if (is_constant_time(field->timing)) {
        gf256_add_scaled(out->narrow, a->narrow, (uint8_t)factor, b->narrow, len);
        return;
    }
    size_t i = 0;
#if ZK_SIMD
    for (; !gf_is_wide(field) && i + 16 <= len; i += 16) {
        zk_u8x16 product = gf_mul_sixteen(field, *(const zk_u8x16 *)&b->narrow[i], factor);
        *(zk_u8x16 *)&out->narrow[i] = *(const zk_u8x16 *)&a->narrow[i] ^ product;
    }
#endif
    for (; i < len; i++) gf_set(field, out, i, gf_get(field, a, i) ^ gf_mul(field, gf_get(field, b, i), factor));
}

void gf_pack(const gf_field *field, uint8_t *out, const gf_vector *in, size_t len) {
    if (field->bits % 8 == 0) {
        zk_copy(out, in, gf_packed_bytes(field, len));
        return;
    }
    uint32_t pending = 0; /* fewer than 8 + m bits */
    unsigned pending_bits = 0;
    for (size_t i = 0; i < len; i++) {
        pending |= (uint32_t)gf_get(field, in, i) << pending_bits;
        for (pending_bits += field->bits; pending_bits >= 8; pending_bits -= 8, pending >>= 8)
            *out++ = (uint8_t)pending;
    }
    if (pending_bits > 0) *out = (uint8_t)pending;
}

void gf_unpack(const gf_field *field, void *elements, const uint8_t *in, size_t len) {
    if (field->bits % 8 == 0) {
        zk_copy(elements, in, gf_packed_bytes(field, len));
        return;
    }
    uint32_t pending = 0;
    unsigned pending_bits = 0;
    for (size_t i = 0; i < len; i++) {
        for (; pending_bits < field->bits; pending_bits += 8) pending |= (uint32_t)*in++ << pending_bits;
        gf_set(field, elements, i, (uint16_t)(pending & field->nonzeros));
        pending >>= field->bits;
        pending_bits -= field->bits;
    }
}

size_t gf_split_support_vartime(const gf_field *field, uint8_t *support, gf_vector *values, const gf_vector *in,
                                size_t len) {
    const gf_field own = *field; /* a local copy, which the stores cannot alter */
    size_t count = 0;
    size_t start = 0;
#if ZK_SIMD
    for (; !gf_is_wide(&own) && start + 16 <= len; start += 16) {
        uint16_t bits = (uint16_t)~zk_top_bits((zk_u8x16)(*(const zk_u8x16 *)&in->narrow[start] == 0));
        memcpy(&support[start / 8], &bits, sizeof bits);
        ZK_UNROLL
        for (size_t i = 0; i < 16; i++) {
            values->narrow[count] = (in->narrow + start)[i];
            count += bits >> i & 1;
        }
    }
#endif
    for (; start < len; start += 8) {
        uint8_t bits = 0;
        for (size_t i = start; i < zk_min(start + 8, len); i++) {
            uint16_t value = gf_get(&own, in, i);
            gf_set(&own, values, count, value);
            bits |= (uint8_t)((value != 0) << i % 8);
            count += value != 0;
        }
        support[start / 8] = bits;
    }
    return count;
}

bool gf_join_support(const gf_field *field, gf_vector *out, const bit_vector *support, const gf_vector *values,
                     size_t len) {
    const gf_field own = *field;
    size_t count = 0;
    bool all_nonzero = true;
    zk_wipe(out, gf_stored_bytes(&own, len));
    for (bits_walk ones = bits_first_one(support, len); ones.index < len; bits_next_one(&ones)) {
        uint16_t value = gf_get(&own, values, count++);
        all_nonzero &= value != 0;
        gf_set(&own, out, ones.index, value);
    }
    return all_nonzero;
}

/* A refused word is not used, so it may show that there was one. */
ZK_INLINE bool is_refused(const gf_field *field, bool flag) {
    return is_constant_time(field->timing) ? zk_declassified(flag) : flag;
}

/* Draws from the stream's current block, and returns how many elements there are now. As 2^m = 1 modulo
 * 2^m - 1, a remainder is a sum of m-bit digits. */
static size_t draw_nonzero_from_block(const gf_field *field, gf_vector *out, size_t drawn, size_t len,
                                      zk_stream *stream) {
    uint16_t bound = field->nonzeros;
    uint16_t largest_kept = (uint16_t)zk_largest_kept_word(bound);
    zk_bytes block = stream->ready;
#if ZK_SIMD
    /* The last vector may reach past the block, which the stream's state has room for, as in a shuffle. */
    while (field->bits == 8 && drawn < len && drawn + 8 <= GF_MAX_LENGTH && block.len >= 2) {
        ZK_ASSERT(block.data + sizeof(zk_u16x8) <= (const uint8_t *)stream->state + sizeof stream->state);
        zk_u16x8 words = *(const zk_u16x8 *)block.data;
        if (is_refused(field, zk_top_bits((zk_u8x16)(words == UINT16_MAX)) != 0)) break; /* only FFFF is refused */
        zk_u16x8 sums = (words & 255) + (words >> 8) + 1; /* at most 510, so one fold is enough */
        zk_store_le64(&out->narrow[drawn], zk_low_bytes((sums & 255) + (sums >> 8)));
        size_t kept = zk_min(8, zk_min(len - drawn, block.len / 2));
        drawn += kept;
        zk_skip(&block, 2 * kept);
    }
#endif
    for (; drawn < len && block.len >= 2; zk_skip(&block, 2)) {
        uint16_t word = zk_load_le16(block.data);
        if (is_refused(field, word > largest_kept)) continue;
        uint16_t sum = (uint16_t)((word & bound) + (word >> field->bits) + 1);
        do {
            sum = (uint16_t)((sum & bound) + (sum >> field->bits));
        } while (field->bits < 8 && sum > bound); /* from 8 bits up, one fold is enough */
        gf_set(field, out, drawn++, sum); /* word + 1 in the range 1 to 2^m - 1 */
    }
    stream->ready = block;
    return drawn;
}

static void draw_long_nonzero(const gf_field *field, gf_vector *out, size_t len, zk_stream *stream) {
    for (size_t i = 0; i < len; i++) gf_set(field, out, i, (uint16_t)(1 + zk_sample_below(stream, field->nonzeros)));
}

void gf_draw_nonzero_pair(const gf_field *field, size_t len, gf_vector *first, zk_stream *first_stream,
                          gf_vector *second, zk_stream *second_stream) {
    if (field->nonzeros > ZK_SHORT_BOUND) {
        draw_long_nonzero(field, first, len, first_stream);
        if (second != NULL) draw_long_nonzero(field, second, len, second_stream);
        return;
    }
    size_t first_drawn = 0;
    size_t second_drawn = second != NULL ? 0 : len;
    for (;;) {
        first_drawn = draw_nonzero_from_block(field, first, first_drawn, len, first_stream);
        if (second != NULL) second_drawn = draw_nonzero_from_block(field, second, second_drawn, len, second_stream);
        if (first_drawn < len) {
            zk_stream_refill_pair(first_stream, second_drawn < len ? second_stream : NULL);
        } else if (second != NULL && second_drawn < len) {
            zk_stream_refill_pair(second_stream, NULL);
        } else {
            return;
        }
    }
}
