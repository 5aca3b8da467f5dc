#include "schemes/rsa-daa/messages.h"

#include "hash/tagged.h"

enum { RSA_PUBLIC_KEY_BYTES = 8 * RSA_N_BYTES + 2 * RSA_GAMMA_BYTES + RSA_RHO_BYTES };

// clang-format off
#define OF_KEY(name, bits, member) {name, bits, offsetof(rsa_key, member)}
#define OF_TRIPLE(name, bits, member) {name, bits, offsetof(rsa_triple, member)}
#define OF_JOIN(name, bits, member) {name, bits, offsetof(rsa_join, member)}
#define OF_SIGNATURE(name, bits, member) {name, bits, offsetof(rsa_signature, member)}

#define PARAMETER_FIELDS \
    OF_KEY("n", L_N, n), OF_KEY("R0", L_N, R0), OF_KEY("R1", L_N, R1), OF_KEY("S", L_N, S), \
    OF_KEY("Gamma", L_GAMMA, Gamma), OF_KEY("rho", L_RHO, rho)

#define JOIN_PROOF_FIELDS \
    OF_JOIN("c", L_H, c), OF_JOIN("nT", L_HIDING, n_t), \
    OF_JOIN("sf0", MASK_F + 1, s.f0), OF_JOIN("sf1", MASK_F + 1, s.f1), OF_JOIN("sv'", MASK_BLINDING + 1, s.v), \
    OF_JOIN("aU", L_H, a_U)

#define SIGN_RESPONSE_FIELDS \
    OF_SIGNATURE("c", L_H, c), OF_SIGNATURE("nT", L_HIDING, n_t), \
    OF_SIGNATURE("sv", MASK_V + 1, s.v), OF_SIGNATURE("sf0", MASK_F + 1, s.f0), OF_SIGNATURE("sf1", MASK_F + 1, s.f1)

_Static_assert(offsetof(rsa_join, par) == 0, "the parameters' offsets serve both records");

const rsa_field RSA_PUBLIC_KEY[] = {
    OF_KEY("n", L_N, n), OF_KEY("g'", L_N, g1), OF_KEY("g", L_N, g), OF_KEY("h", L_N, h),
    OF_KEY("S", L_N, S), OF_KEY("Z", L_N, Z), OF_KEY("R0", L_N, R0), OF_KEY("R1", L_N, R1),
    OF_KEY("gamma", L_GAMMA, gamma), OF_KEY("Gamma", L_GAMMA, Gamma), OF_KEY("rho", L_RHO, rho), {0},
};
const rsa_field RSA_PARAMETERS[] = {PARAMETER_FIELDS, {0}};

/* The fields are as wide as responses, since that is the only bound that the proofs put on a dishonest TPM's secrets.
 * rogues.c reads them as signed numbers. */
const rsa_field RSA_LEAKED_KEY[] = {
    OF_TRIPLE("f0", MASK_F + 1, f0), OF_TRIPLE("f1", MASK_F + 1, f1), OF_TRIPLE("v", MASK_V + 1, v), {0},
};

const rsa_field RSA_ENDORSEMENT_KEY[] = {OF_JOIN("EK", L_N, EK), {0}};
const rsa_field RSA_JOIN_COMMAND[] = {
    PARAMETER_FIELDS, OF_JOIN("cnt", 32, counter), OF_JOIN("zetaI", L_GAMMA, zeta), {0},
};
const rsa_field RSA_JOIN_REQUEST[] = {OF_JOIN("U", L_N, U), OF_JOIN("NI", L_GAMMA, N), {0}};
const rsa_field RSA_JOIN_CHALLENGE[] = {OF_JOIN("nI", L_H, n_i), OF_JOIN("sealed", L_N, sealed), {0}};
const rsa_field RSA_JOIN_COMMITMENT[] = {OF_JOIN("U~", L_N, U_mask), OF_JOIN("N~", L_GAMMA, N_mask), {0}};
const rsa_field RSA_PROVE_COMMAND[] = {OF_JOIN("cH", L_H, c_h), OF_JOIN("sealed", L_N, sealed), {0}};
const rsa_field RSA_JOIN_PROOF[] = {JOIN_PROOF_FIELDS, {0}};
const rsa_field RSA_JOIN_RESPONSE[] = {JOIN_PROOF_FIELDS, OF_JOIN("nH", L_HIDING, n_h), {0}};
const rsa_field RSA_CREDENTIAL[] = {
    OF_JOIN("A", L_N, A), OF_JOIN("e", L_E, e), OF_JOIN("v''", L_V, v2),
    OF_JOIN("c'", L_H, c2), OF_JOIN("se", L_N, s_e), {0},
};
const rsa_field RSA_STORE_COMMAND[] = {OF_JOIN("v''", L_V, v2), {0}};
const rsa_field RSA_KEPT_CREDENTIAL[] = {OF_JOIN("A", L_N, A), OF_JOIN("e", L_E, e), {0}};

const rsa_field RSA_COMMIT_COMMAND[] = {OF_SIGNATURE("zeta", L_GAMMA, zeta), {0}};
const rsa_field RSA_SIGN_COMMITMENT[] = {
    OF_SIGNATURE("NV", L_GAMMA, N), OF_SIGNATURE("T~", L_N, T1_mask), OF_SIGNATURE("N~", L_GAMMA, N_mask), {0},
};
const rsa_field RSA_SIGN_COMMAND[] = {OF_SIGNATURE("cH", L_H, c_h), {0}};
const rsa_field RSA_SIGN_RESPONSE[] = {SIGN_RESPONSE_FIELDS, {0}};
const rsa_field RSA_SIGNATURE[] = {
    OF_SIGNATURE("zeta", L_GAMMA, zeta), OF_SIGNATURE("T1", L_N, T1), OF_SIGNATURE("T2", L_N, T2),
    OF_SIGNATURE("NV", L_GAMMA, N), SIGN_RESPONSE_FIELDS,
    OF_SIGNATURE("se", MASK_E + 1, s_host[RSA_E]), OF_SIGNATURE("see", MASK_EE + 1, s_host[RSA_EE]),
    OF_SIGNATURE("sw", MASK_BLINDING + 1, s_host[RSA_W]), OF_SIGNATURE("sew", MASK_E_BLINDING + 1, s_host[RSA_EW]),
    OF_SIGNATURE("sr", MASK_BLINDING + 1, s_host[RSA_R]), OF_SIGNATURE("ser", MASK_E_BLINDING + 1, s_host[RSA_ER]),
    {0},
};
// clang-format on

static size_t bytes_for_bits(size_t bits) {
    return (bits + 7) / 8;
}

static const big *number_in(const void *record, const rsa_field *field) {
    return (const big *)((const uint8_t *)record + field->offset);
}

void rsa_write_number(zk_call *call, const char *name, const big *number, size_t bits) {
    uint8_t bytes[BIG_BYTES];
    big_to_bytes(bytes, bytes_for_bits(bits), number);
    zk_write(call, name, bytes, bytes_for_bits(bits));
    zk_wipe(bytes, sizeof bytes);
}

void rsa_write(zk_call *call, const rsa_field *layout, const void *record) {
    for (; layout->name != NULL; layout++)
        rsa_write_number(call, layout->name, number_in(record, layout), layout->bits);
}

zk_status rsa_read_number(zk_call *call, zk_bytes *from, big *number, size_t bits) {
    uint8_t bytes[BIG_BYTES];
    ZK_TRY(zk_read(call, from, bytes, bytes_for_bits(bits)));
    big_from_bytes(number, bytes, bytes_for_bits(bits));
    zk_wipe(bytes, sizeof bytes);
    ZK_CHECK(zk_declassified(big_bit_length(number) <= bits), "range"); /* the refusal tells it */
    return ZK_OK;
}

zk_status rsa_read(zk_call *call, zk_bytes *from, const rsa_field *layout, void *record) {
    for (; layout->name != NULL; layout++) {
        ZK_TRY(rsa_read_number(call, from, (big *)((uint8_t *)record + layout->offset), layout->bits));
    }
    return ZK_OK;
}

zk_status rsa_read_all(zk_call *call, zk_bytes from, const rsa_field *layout, void *record) {
    ZK_TRY(rsa_read(call, &from, layout, record));
    return zk_read_end(call, from);
}

void rsa_hash_add_record(zk_sha256 *hash, const rsa_field *layout, const void *record) {
    uint8_t bytes[RSA_PUBLIC_KEY_BYTES];
    size_t len = 0;
    for (; layout->name != NULL; layout++) {
        big_to_bytes(bytes + len, bytes_for_bits(layout->bits), number_in(record, layout));
        len += bytes_for_bits(layout->bits);
    }
    zk_tagged_add(hash, bytes, len);
}
