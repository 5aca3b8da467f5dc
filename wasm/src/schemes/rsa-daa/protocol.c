#include "schemes/rsa-daa/protocol.h"

#include "bigint/inverse.h"

_Static_assert(RSA_TABLE_CHUNKS *RSA_TABLE_SPACING > MASK_V && RSA_TABLE_CHUNKS * RSA_TABLE_SPACING > MASK_E_BLINDING,
               "a table covers the longest field");
_Static_assert(RSA_TABLE_CHUNKS *RSA_TABLE_SPACING <= BIG_BITS, "and so does a number");

const big RSA_LEAST_E = {{[(L_E - 1) / 32] = UINT32_C(1) << (L_E - 1) % 32}};

void rsa_table_build(rsa_table *table, exponent_kind kind, const big *base, const modulus *n) {
    power_shape shape = {RSA_TABLE_CHUNKS, RSA_TABLE_SPACING, RSA_TABLE_WINDOW - (kind == SECRET_EXPONENTS), kind};
    power_table_build(&table->table, table->storage, shape, base, n);
}

zk_status rsa_check_lengths(zk_call *call, const rsa_key *par) {
    bool exact =
        big_bit_length(&par->n) == L_N && big_bit_length(&par->Gamma) == L_GAMMA && big_bit_length(&par->rho) == L_RHO;
    ZK_CHECK(exact && big_is_odd(&par->n) && big_is_odd(&par->Gamma), "key-lengths");
    return ZK_OK;
}

zk_status rsa_check_member(zk_call *call, const big *x, const modulus *Gamma, const big *rho) {
    big power;
    POWER_PRODUCT_VARTIME(&power, Gamma, power_of(x, rho));
    ZK_CHECK(big_less(&BIG_ONE, x) && big_less(x, &Gamma->value) && big_equal(&power, &BIG_ONE), "subgroup");
    return ZK_OK;
}

zk_status rsa_invert_unit(zk_call *call, big *inverse, const big *x, const big *n) {
    ZK_CHECK(big_invert_vartime(inverse, x, n) && big_less(x, n), "unit");
    return ZK_OK;
}

void rsa_join_halves(big *f, const rsa_triple *halves, const big *rho) {
    big_shift_left(f, &halves->f1, L_F);
    big_add(f, f, &halves->f0);
    big_mod(f, f, rho);
}

void rsa_recommit_pseudonym(big *out, const big *N, const big *c, const big *zeta, const rsa_triple *s,
                            const modulus *Gamma, const big *rho) {
    big minus_c;
    big s_f;
    big_sub(&minus_c, rho, c); /* c is shorter than rho */
    rsa_join_halves(&s_f, s, rho);
    POWER_PRODUCT_VARTIME(out, Gamma, power_of(N, &minus_c), power_of(zeta, &s_f));
}

void rsa_hash_add_number(zk_sha256 *hash, const big *number) {
    uint8_t bytes[BIG_BYTES];
    big_declassify(number);
    size_t len = (big_bit_length(number) + 7) / 8;
    big_to_bytes(bytes, len, number);
    zk_tagged_add(hash, bytes, len);
}

void rsa_hash_finish(zk_sha256 *hash, big *out, size_t bits) {
    uint8_t bytes[BIG_BYTES];
    zk_tagged_finish(hash, bytes, bits / 8);
    big_from_bytes(out, bytes, bits / 8);
    zk_wipe(bytes, bits / 8);
}

/* The list ends with NULL. */
static void hash_add_numbers(zk_sha256 *hash, const big *const *numbers) {
    for (; *numbers != NULL; numbers++) rsa_hash_add_number(hash, *numbers);
}

#define HASH_NUMBERS(hash, ...) hash_add_numbers(hash, (const big *[]){__VA_ARGS__, NULL})

void rsa_join_host_hash(rsa_join *join, const uint8_t id[RSA_KEY_ID_BYTES]) {
    zk_sha256 hash;
    zk_tagged_start(&hash, "rsa/join-host");
    zk_tagged_add(&hash, id, RSA_KEY_ID_BYTES);
    HASH_NUMBERS(&hash, &join->U, &join->N, &join->U_mask, &join->N_mask, &join->n_i);
    rsa_hash_finish(&hash, &join->c_h, L_H);
}

/* Departure: it covers EK, so that one TPM cannot endorse another's request. */
void rsa_join_challenge(big *c, const rsa_join *join) {
    zk_sha256 hash;
    zk_tagged_start(&hash, "rsa/join-tpm");
    HASH_NUMBERS(&hash, &join->c_h, &join->n_t);
    rsa_hash_add_record(&hash, RSA_ENDORSEMENT_KEY, join);
    rsa_hash_finish(&hash, c, L_H);
}

/* Departure: it covers the parameters, which the TPM takes from the host without a certificate. */
void rsa_endorsement(big *a_U, const rsa_join *join, const uint8_t n_e[RSA_SEALED_BYTES]) {
    zk_sha256 hash;
    zk_tagged_start(&hash, "rsa/endorse");
    zk_tagged_add(&hash, n_e, RSA_SEALED_BYTES);
    rsa_hash_add_record(&hash, RSA_PARAMETERS, &join->par);
    HASH_NUMBERS(&hash, &join->zeta, &join->U, &join->N);
    rsa_hash_finish(&hash, a_U, L_H);
}

void rsa_issue_challenge(big *c2, const rsa_join *join, const uint8_t id[RSA_KEY_ID_BYTES], const big *commitment) {
    zk_sha256 hash;
    zk_tagged_start(&hash, "rsa/issue");
    zk_tagged_add(&hash, id, RSA_KEY_ID_BYTES);
    HASH_NUMBERS(&hash, &join->U, &join->v2, &join->A, &join->e, commitment, &join->n_h);
    rsa_hash_finish(&hash, c2, L_H);
}

void rsa_sign_host_hash(rsa_signature *signature, const uint8_t id[RSA_KEY_ID_BYTES], const zk_bytes *basename,
                        const uint8_t nonce[RSA_NONCE_BYTES]) {
    zk_sha256 hash;
    zk_tagged_start(&hash, "rsa/sign-host");
    zk_tagged_add(&hash, id, RSA_KEY_ID_BYTES);
    HASH_NUMBERS(&hash, &signature->zeta, &signature->T1, &signature->T2, &signature->N);
    HASH_NUMBERS(&hash, &signature->T1_mask, &signature->T2_mask, &signature->T3_mask, &signature->N_mask);
    zk_tagged_add_optional(&hash, basename);
    zk_tagged_add(&hash, nonce, RSA_NONCE_BYTES);
    rsa_hash_finish(&hash, &signature->c_h, L_H);
}

void rsa_sign_challenge(big *c, const rsa_signature *signature, zk_bytes message) {
    const uint8_t from_outside = 1; /* 0 would mark a key that was made inside the TPM */
    zk_sha256 hash;
    zk_tagged_start(&hash, "rsa/sign-tpm");
    HASH_NUMBERS(&hash, &signature->c_h, &signature->n_t);
    rsa_hash_finish(&hash, c, L_H);
    zk_tagged_start(&hash, "rsa/sign-message");
    rsa_hash_add_number(&hash, c);
    zk_tagged_add(&hash, &from_outside, 1);
    zk_tagged_add(&hash, message.data, message.len);
    rsa_hash_finish(&hash, c, L_H);
}

void rsa_credential_power(big *Q, const rsa_join *join, const rsa_key *key, const modulus *n) {
    POWER_PRODUCT_VARTIME(Q, n, power_of(&join->U, &BIG_ONE), power_of(&key->S, &join->v2));
    big_invert_vartime(Q, Q, &key->n);
    POWER_PRODUCT_VARTIME(Q, n, power_of(Q, &BIG_ONE), power_of(&key->Z, &BIG_ONE));
}

void rsa_show(const zk_call *call, const char *name, const big *number) {
    if (!zk_inspected(call)) return;
    uint8_t bytes[BIG_BYTES];
    size_t len = (big_bit_length(number) + 7) / 8;
    big_to_bytes(bytes, len, number);
    zk_show(name, ZK_AS_BYTES, bytes, len);
}
