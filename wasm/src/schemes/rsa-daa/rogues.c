#include "schemes/rsa-daa/rogues.h"

enum { ROGUE_TABLE_ENTRIES = 8192 };

/* A leaked key is `plus` less `minus`: the proofs do not stop a dishonest TPM from joining with negative numbers. */
typedef struct {
    rsa_triple plus, minus;
} rsa_leak;

/* Each field is in two's complement, for which its first byte leaves room. */
static zk_status read_leak(zk_call *call, zk_bytes from, rsa_leak *leak) {
    *leak = (rsa_leak){0};
    for (const rsa_field *field = RSA_LEAKED_KEY; field->name != NULL; field++) {
        size_t width = (field->bits / 8 + 1) * 8;
        big number;
        ZK_TRY(rsa_read_number(call, &from, &number, width));
        bool is_negative = big_bits(&number, width - 1, 1) != 0;
        if (is_negative) big_sub(&number, &(big){0}, &number);
        big_truncate(&number, width);
        ZK_CHECK(big_bit_length(&number) <= field->bits, "range");
        memcpy((uint8_t *)(is_negative ? &leak->minus : &leak->plus) + field->offset, &number, sizeof number);
    }
    return zk_read_end(call, from);
}

/* Computes the factor times R0^f0 R1^f1 S^v. */
static void raise_leak(big *out, const rsa_public *public, power_term factor, const rsa_triple *secrets) {
    const rsa_key *key = &public->key;
    POWER_PRODUCT_VARTIME(out, &public->n, factor, power_of(&key->R0, &secrets->f0), power_of(&key->R1, &secrets->f1),
                          power_of(&key->S, &secrets->v));
}

/* The range of e is the one that a signature proves. Without it, e = 1 would let anyone list any f. */
static bool is_credential(const rsa_public *public, const rsa_leak *leak, const rsa_join *credential) {
    const big *e = &credential->e;
    bool below = big_less(e, &RSA_LEAST_E);
    big number;
    big_sub(&number, below ? &RSA_LEAST_E : e, below ? e : &RSA_LEAST_E);
    if (big_bit_length(&number) > MASK_E + 2) return false;
    big expected;
    raise_leak(&number, public, power_of(&credential->A, e), &leak->plus);
    raise_leak(&expected, public, power_of(&public->key.Z, &BIG_ONE), &leak->minus);
    return big_equal(&number, &expected);
}

zk_status rsa_rogues_add_leak(rogue_list *list, zk_call *call, const rsa_public *public) {
    ZK_REQUIRE(public->present, ZK_OUT_OF_ORDER, "it has no public key yet");
    rsa_leak leak;
    rsa_join credential;
    big number;
    big subtracted;
    uint8_t entry[RSA_RHO_BYTES];
    ZK_TRY(read_leak(call, call->input[0], &leak));
    ZK_TRY(rsa_read_all(call, call->input[1], RSA_KEPT_CREDENTIAL, &credential));
    ZK_TRY(rsa_invert_unit(call, &number, &credential.A, &public->key.n));
    ZK_CHECK(is_credential(public, &leak, &credential), "genuine-leak");
    rsa_join_halves(&number, &leak.plus, &public->key.rho);
    rsa_join_halves(&subtracted, &leak.minus, &public->key.rho);
    big_sub_mod(&number, &number, &subtracted, &public->key.rho);
    big_to_bytes(entry, sizeof entry, &number);
    return zk_list_add(&list->keys, call, entry);
}

zk_status rsa_rogues_import(rogue_list *list, zk_call *call, const rsa_public *public) {
    ZK_REQUIRE(public->present, ZK_OUT_OF_ORDER, "it has no public key yet");
    ZK_CHECK(call->input[0].len % RSA_RHO_BYTES == 0, "length");
    return zk_list_append(&list->keys, call, call->input[0].data, call->input[0].len / RSA_RHO_BYTES);
}

/* Compares each listed key's pseudonym with N, or names each if N is NULL.
 * Departure: the paper takes a whole power for each entry. Here all share one table of powers of zeta. */
static zk_status raise_rogues(const rogue_list *list, zk_call *call, const rsa_public *public, const big *zeta,
                              const big *N) {
    uint32_t count = (uint32_t)zk_list_size(&list->keys);
    if (count == 0) return ZK_OK;
    power_shape shape = power_shape_for(PUBLIC_EXPONENTS, L_RHO, count, ROGUE_TABLE_ENTRIES);
    size_t table_bytes = power_entry_count(shape) * sizeof(residue);
    residue *storage = zk_alloc(table_bytes);
    ZK_ALLOCATED(storage);
    power_table table;
    power_table_build(&table, storage, shape, zeta, &public->Gamma);

    bool listed = false;
    for (uint32_t done = 0; done < count && !listed; done++) {
        uint8_t bytes[RSA_GAMMA_BYTES];
        big number;
        zk_list_read(&list->keys, done, 1, bytes);
        big_from_bytes(&number, bytes, RSA_RHO_BYTES);
        POWER_PRODUCT_VARTIME(&number, &public->Gamma, tabled_power(&table, &number));
        if (N != NULL) {
            listed = big_equal(&number, N);
        } else {
            big_to_bytes(bytes, sizeof bytes, &number);
            rogue_write_pseudonym(call, zk_view(bytes, sizeof bytes));
        }
        if ((done + 1) % ROGUE_KEYS_PER_REPORT == 0) zk_mark(NULL, done + 1, count);
    }
    zk_free(storage, table_bytes);
    ZK_CHECK(!listed, "rogue");
    return ZK_OK;
}

zk_status rsa_rogues_check(const rogue_list *list, zk_call *call, const rsa_public *public, const big *zeta,
                           const big *N) {
    if (!list->is_lent) return raise_rogues(list, call, public, zeta, N);
    uint8_t subject[2][RSA_GAMMA_BYTES];
    big_to_bytes(subject[0], RSA_GAMMA_BYTES, zeta);
    big_to_bytes(subject[1], RSA_GAMMA_BYTES, N);
    rogue_report(zk_view(subject[1], RSA_GAMMA_BYTES), zk_view(subject, sizeof subject));
    return ZK_OK;
}

zk_status rsa_rogues_screen(const rogue_list *list, zk_call *call, const rsa_public *public) {
    ZK_REQUIRE(public->present, ZK_OUT_OF_ORDER, "it has no public key yet");
    zk_bytes subject = call->input[0];
    big zeta;
    big N;
    ZK_TRY(rsa_read_number(call, &subject, &zeta, L_GAMMA));
    ZK_TRY(rsa_read_number(call, &subject, &N, L_GAMMA));
    ZK_TRY(zk_read_end(call, subject));
    ZK_REQUIRE(big_less(&zeta, &public->key.Gamma), ZK_BAD_ARGUMENT, "the subject's base is out of range");
    return raise_rogues(list, call, public, &zeta, &N);
}

zk_status rsa_rogues_send_powers(const rogue_list *list, zk_call *call, const rsa_public *public, const big *zeta) {
    ZK_REQUIRE(public->present, ZK_OUT_OF_ORDER, "it has no public key yet");
    ZK_TRY(raise_rogues(list, call, public, zeta, NULL));
    return zk_send(call, "pseudonyms");
}
