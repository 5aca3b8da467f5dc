#include "schemes/ml-dsa/poly.h"

#include "lattice/pack.h"
#include "lattice/unpack_vector.h"

/* The residue of a number from -q to q - 1. */
ZK_INLINE uint32_t dsa_residue(uint32_t a) {
    return a + (DSA_Q & (uint32_t)((int32_t)a >> 31));
}

/* Raised by bound - 1, the small residues are those below 2 bound - 1. */
bool dsa_is_below(const dsa_poly *a, uint32_t bound) {
    uint32_t margins = 0;
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < DSA_N; i++) margins |= 2 * bound - 2 - dsa_residue(a->at[i] + (bound - 1) - DSA_Q);
    return margins >> 31 == 0;
}

void dsa_split_key(dsa_poly *high, dsa_poly *low, const dsa_poly *a) {
    for (size_t i = 0; i < DSA_N; i++) {
        uint32_t rounded = (a->at[i] + (1U << (DSA_D - 1)) - 1) >> DSA_D;
        low->at[i] = dsa_residue(a->at[i] - (rounded << DSA_D));
        high->at[i] = rounded;
    }
}

/* 2 gamma2 is a power of two times 93 or 1023, for which a reciprocal of 26 bits gives the exact quotient. The highest
 * quotient stands for q - 1, and becomes 0. */
void dsa_decompose(const dsa_set *set, dsa_poly *high, dsa_poly *low, const dsa_poly *a) {
    uint32_t gamma2 = set->gamma2;
    unsigned twos = (unsigned)__builtin_ctz(2 * gamma2);
    uint32_t reciprocal = (1U << 26) / (2 * gamma2 >> twos) + 1;
    uint32_t steps = (DSA_Q - 1) / (2 * gamma2);
    dsa_poly whole = *a;
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < DSA_N; i++) {
        uint32_t quotient = ((whole.at[i] + gamma2 - 1) >> twos) * reciprocal >> 26;
        high->at[i] = quotient & (uint32_t)((int32_t)(quotient - steps) >> 31);
    }
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < DSA_N; i++) whole.at[i] = dsa_residue(whole.at[i] - high->at[i] * 2 * gamma2);
    *low = whole;
    zk_wipe(&whole, sizeof whole);
}

void dsa_pack(uint8_t *out, const dsa_poly *a, unsigned bits) {
    bit_packer packer = pack_start(out);
    size_t i = 0;
#if ZK_SIMD
    for (size_t end = 2 * pack_pairable(DSA_N / 2, 2 * bits); i < end; i += 4) {
        pack_two(&packer, a->at[i] | a->at[i + 1] << bits, a->at[i + 2] | a->at[i + 3] << bits, 2 * bits);
    }
#endif
    for (size_t end = pack_pairable(DSA_N, bits); i < end; i += 2) pack_two(&packer, a->at[i], a->at[i + 1], bits);
    for (; i < DSA_N; i++) pack_bits(&packer, a->at[i], bits);
    pack_finish(&packer);
}

void dsa_unpack(dsa_poly *out, const uint8_t *in, unsigned bits) {
#if ZK_SIMD
    unpack_words(out->at, in, DSA_N, bits);
#else
    bit_unpacker unpacker = {zk_view(in, dsa_packed_bytes(1, bits)), 0};
    for (size_t i = 0; i < DSA_N; i++) out->at[i] = unpack_bits(&unpacker, bits);
#endif
}

static void subtract_from(dsa_poly *a, uint32_t largest) {
    ZK_VECTOR_LOOP(4)
    for (size_t i = 0; i < DSA_N; i++) a->at[i] = dsa_residue(largest - a->at[i]);
}

void dsa_pack_centred(uint8_t *out, const dsa_poly *a, uint32_t largest, unsigned bits) {
    dsa_poly stored = *a;
    subtract_from(&stored, largest);
    dsa_pack(out, &stored, bits);
    zk_wipe(&stored, sizeof stored);
}

void dsa_unpack_centred(dsa_poly *out, const uint8_t *in, uint32_t largest, unsigned bits) {
    dsa_unpack(out, in, bits);
    subtract_from(out, largest);
}

void dsa_show(const zk_call *call, const char *name, const dsa_poly *rows, size_t count) {
    for (size_t row = 0; zk_inspected(call) && row < count; row++) {
        int32_t centred[DSA_N];
        for (size_t i = 0; i < DSA_N; i++)
            centred[i] = (int32_t)dsa_residue(rows[row].at[i] - (DSA_Q + 1) / 2) - (DSA_Q - 1) / 2;
        zk_show(name, ZK_AS_I32, centred, DSA_N);
    }
}
