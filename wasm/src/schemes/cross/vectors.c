#include "schemes/cross/vectors.h"

#include "base/secret.h"
#include "lattice/pack.h"
#include "lattice/unpack_vector.h"

/* Loops run over whole vectors. */
ZK_INLINE size_t rounded_up(size_t len) {
    return (len + 3) & ~(size_t)3;
}

/* 2^bits is congruent to 1 or 3, so the high part folds into the low one. The folds must leave less than 2q. */
ZK_INLINE uint32_t reduce_by_folds(uint32_t a, cross_modulus modulus, unsigned folds) {
    uint32_t radix = 1U << modulus.bits;
    ZK_UNROLL
    for (unsigned i = 0; i < folds; i++) a = (a & (radix - 1)) + (a >> modulus.bits) * (radix - modulus.q);
    a -= modulus.q;
    return a + (modulus.q & (uint32_t)((int32_t)a >> 31));
}

/* For a product of two residues, plus a third. */
ZK_INLINE uint32_t reduce_product(uint32_t a, cross_modulus modulus) {
    return reduce_by_folds(a, modulus, 2);
}

#if ZK_SIMD

/* Which candidates are skipped says nothing of those that are kept. Bits past the block are zeros. */
void cross_draw(uint32_t *out, size_t count, uint32_t bound, unsigned bits, zk_bytes block) {
    enum { GROUPS = 4 };
    vector_unpacker unpacker = unpack_vector_start(block, bits);
    zk_u16x8 candidates[GROUPS];
    for (size_t drawn = 0; drawn < count;) {
        uint32_t kept = 0;
        ZK_UNROLL
        for (size_t group = 0; group < GROUPS; group++) {
            candidates[group] = unpack_eight(&unpacker);
            kept |= (uint32_t)top_bits_of_eight(candidates[group] - (uint16_t)bound) << 8 * group;
        }
        kept = zk_declassified_number(kept);
        for (size_t group = 0; group < GROUPS && drawn < count; group++, kept >>= 8) {
            const uint16_t *eight = (const uint16_t *)&candidates[group];
            if (count - drawn < 8) {
                for (size_t i = 0; i < 8 && drawn < count; drawn += kept >> i++ & 1) out[drawn] = eight[i];
            } else if ((uint8_t)kept == UINT8_MAX) {
                store_widened(out + drawn, candidates[group]);
                drawn += 8;
            } else {
                ZK_UNROLL
                for (size_t i = 0; i < 8; drawn += kept >> i++ & 1) out[drawn] = eight[i];
            }
        }
    }
    zk_wipe(candidates, sizeof candidates);
}

#else

void cross_draw(uint32_t *out, size_t count, uint32_t bound, unsigned bits, zk_bytes block) {
    bit_unpacker unpacker = {block, 0};
    uint32_t candidates[32];
    for (size_t drawn = 0; drawn < count;) {
        size_t run = zk_min(count - drawn, ZK_COUNT(candidates));
        uint32_t kept = 0;
        for (size_t i = 0; i < run; i++) {
            candidates[i] = unpack_bits(&unpacker, bits);
            kept |= (candidates[i] - bound) >> 31 << i;
        }
        kept = zk_declassified_number(kept);
        for (size_t i = 0; i < run; i++, kept >>= 1) {
            out[drawn] = candidates[i];
            drawn += kept & 1;
        }
    }
    zk_wipe(candidates, sizeof candidates);
}

#endif

void cross_draw_matrix(cross_matrix *matrix, size_t rows, size_t columns, cross_modulus modulus, zk_bytes block) {
    uint32_t drawn[CROSS_MAX_ROWS * CROSS_MAX_COLUMNS] = {0};
    cross_draw(drawn, rows * columns, modulus.q, modulus.bits, block);
    memset(matrix, 0, sizeof *matrix);
    matrix->rows = rows;
    matrix->columns = columns;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            matrix->entry[row / 2][column][row % 2] = (uint16_t)drawn[row * columns + column];
        }
    }
}

void cross_add_scaled(cross_vector *out, const cross_vector *a, uint32_t factor, const cross_vector *b, size_t len,
                      cross_modulus modulus) {
    cross_vector sum;
    size_t end = rounded_up(len);
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < end; i++) sum.at[i] = reduce_product(a->at[i] + factor * b->at[i], modulus);
    zk_copy(out, &sum, end * sizeof *sum.at);
}

/* Adds the first entries of v times the matrix to `sums`, without reducing them. */
static void add_rows(uint32_t sums[CROSS_MAX_COLUMNS], const cross_matrix *matrix, const cross_vector *v) {
    size_t pairs = (matrix->rows + 1) / 2;
#ifdef __wasm_simd128__
    enum { STRIP = 7 };
    for (size_t first = 0; first < matrix->columns; first += 4 * STRIP) {
        v128_t strip[STRIP];
        memcpy(strip, sums + first, sizeof strip);
        for (size_t pair = 0; pair < pairs; pair++) {
            v128_t factors = wasm_u32x4_splat(v->at[2 * pair] | v->at[2 * pair + 1] << 16);
            ZK_UNROLL
            for (size_t i = 0; i < STRIP; i++) {
                v128_t entries = wasm_v128_load(matrix->entry[pair][first + 4 * i]);
                strip[i] = wasm_i32x4_add(strip[i], wasm_i32x4_dot_i16x8(factors, entries));
            }
        }
        memcpy(sums + first, strip, sizeof strip);
    }
#else
    for (size_t pair = 0; pair < pairs; pair++) {
        for (size_t column = 0; column < matrix->columns; column++) {
            const uint16_t *entries = matrix->entry[pair][column];
            sums[column] += v->at[2 * pair] * entries[0] + v->at[2 * pair + 1] * entries[1];
        }
    }
#endif
}

/* A sum of rows is below 2^24. */
static void reduce_sums(uint32_t *restrict out, const uint32_t *restrict sums, size_t len, cross_modulus modulus) {
    size_t end = rounded_up(len);
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < end; i++) out[i] = reduce_by_folds(sums[i], modulus, 3);
}

#if ZK_SIMD

/* Row d has g^(16^d e) mod p for each digit e, and its ninth bit is in the second table. */
static const zk_u8x16 POWERS_MOD_127[1][2] = {{{1, 2, 4, 8, 16, 32, 64, 1, 2, 4, 8, 16, 32, 64, 1, 2}, {0}}};
static const zk_u8x16 POWERS_MOD_509[2][2] = {{{1, 16, 0, 24, 128, 36, 67, 54, 99, 81, 22, 120, 161, 55, 115, 81},
                                               {0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 1, 1, 0, 1, 1}},
                                              {{1, 46, 93, 91, 249, 63, 137, 145, 16, 251, 214, 182, 189, 14, 156, 28},
                                               {0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 1}}};

/* Each digit of an exponent picks a power of g from a table that lies in registers. */
static void multiply_by_powers(const cross_problem *problem, cross_vector *product, const cross_vector *exponents) {
    enum { RECIPROCAL_BITS = 22 };
    uint32_t q = problem->p.q;
    uint32_t reciprocal = q == 127 ? (1U << RECIPROCAL_BITS) / 127 : (1U << RECIPROCAL_BITS) / 509;
    for (unsigned digit = 0; 4 * digit < problem->z.bits; digit++) {
        /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): modulo 127 an exponent has three bits. */
        const zk_u8x16 *tables = q == 127 ? POWERS_MOD_127[digit] : POWERS_MOD_509[digit];
        zk_u8x16 low_bytes = tables[0];
        zk_u8x16 ninth_bits = tables[1];
        for (size_t i = 0, end = rounded_up(problem->n); i < end; i += 4) {
            zk_u8x16 index = (zk_u8x16)(*(const zk_u32x4 *)&exponents->at[i] >> 4 * digit & 15);
            zk_u32x4 factor =
                ((zk_u32x4)zk_look_up(low_bytes, index) & UINT8_MAX) | (zk_u32x4)zk_look_up(ninth_bits, index) << 8;
            zk_u32x4 whole = *(zk_u32x4 *)&product->at[i] * factor;
            /* `whole` is below 2^18, so the quotient is short by at most 1. Its product with the reciprocal is below
             * 2^22 q. */
            zk_u32x4 rest = whole - (whole * reciprocal >> RECIPROCAL_BITS) * q;
            *(zk_u32x4 *)&product->at[i] = __builtin_elementwise_min(rest, rest - q);
        }
    }
}

#else

/* Each bit of an exponent multiplies by a fixed power of g, or by 1. */
ZK_INLINE void multiply_by_powers(const cross_problem *problem, cross_vector *product, const cross_vector *exponents) {
    const cross_modulus p = problem->p;
    size_t end = rounded_up(problem->n);
    uint32_t power = problem->g;
    for (unsigned bit = 0; bit < problem->z.bits; bit++, power = reduce_product(power * power, p)) {
        for (size_t i = 0; i < end; i++) {
            uint32_t factor = 1 + (exponents->at[i] >> bit & 1) * (power - 1);
            product->at[i] = reduce_product(product->at[i] * factor, p);
        }
    }
}

#endif

void cross_lift(const cross_problem *problem, const cross_matrix *W, cross_vector *out, const cross_vector *x,
                const cross_vector *v) {
    size_t end = rounded_up(problem->n);
    size_t derived = (size_t)problem->n - problem->m;
    struct {
        uint32_t sums[CROSS_MAX_COLUMNS];
        cross_vector exponents;
        cross_vector product;
    } work = {0};
    if (derived > 0) add_rows(work.sums, W, x);
    reduce_sums(work.exponents.at, work.sums, derived, problem->z);
    zk_copy(work.exponents.at + derived, x, problem->m * sizeof *x->at);
    for (size_t i = 0; v == NULL && i < end; i++) work.product.at[i] = 1;
    if (v != NULL) zk_copy(&work.product, v, end * sizeof *v->at);
    multiply_by_powers(problem, &work.product, &work.exponents);
    zk_copy(out, &work.product, end * sizeof *out->at);
    zk_wipe(&work, sizeof work);
}

void cross_syndrome(const cross_problem *problem, const cross_matrix *V, cross_vector *out, const cross_vector *v) {
    uint32_t sums[CROSS_MAX_COLUMNS] = {0};
    zk_copy(sums, v->at + problem->k, V->columns * sizeof *sums);
    add_rows(sums, V, v);
    reduce_sums(out->at, sums, V->columns, problem->p);
    zk_wipe(sums, sizeof sums);
}

void cross_pack(uint8_t *out, const cross_vector *v, size_t len, cross_modulus modulus) {
    bit_packer packer = pack_start(out);
    unsigned bits = modulus.bits;
    size_t i = 0;
    for (size_t end = 2 * pack_pairable(len / 2, 2 * bits); i < end; i += 4) {
        pack_two(&packer, v->at[i] | v->at[i + 1] << bits, v->at[i + 2] | v->at[i + 3] << bits, 2 * bits);
    }
    for (; i < len; i++) pack_bits(&packer, v->at[i], bits);
    pack_finish(&packer);
}

bool cross_unpack(cross_vector *out, const uint8_t *in, size_t len, cross_modulus modulus) {
    bit_unpacker unpacker = {zk_view(in, cross_packed_bytes(len, modulus)), 0};
    uint32_t changes = 0;
    size_t i = 0;
#if ZK_SIMD
    vector_unpacker wide = unpack_vector_start(unpacker.packed, modulus.bits);
    for (; i + 8 <= len; i += 8) {
        zk_u16x8 values = unpack_eight(&wide);
        changes |= UINT8_MAX ^ top_bits_of_eight(values - modulus.q);
        store_widened(&out->at[i], __builtin_elementwise_min(values, (zk_u16x8)(values - modulus.q)));
    }
    unpacker.position = i * modulus.bits;
#endif
    for (; i < len; i++) {
        uint32_t value = unpack_bits(&unpacker, modulus.bits);
        out->at[i] = reduce_by_folds(value, modulus, 0);
        changes |= value ^ out->at[i];
    }
    return (changes | unpack_peek(&unpacker)) == 0;
}
