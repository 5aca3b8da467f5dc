#include "schemes/rsa-daa/public_key.h"

#include "bigint/inverse.h"

static zk_status check_key_elements(zk_call *call, const rsa_key *key) {
    const big *elements[] = {&key->g1, &key->g, &key->h, &key->S, &key->Z, &key->R0, &key->R1};
    big minus_one;
    big_sub(&minus_one, &key->n, &BIG_ONE);
    for (size_t i = 0; i < ZK_COUNT(elements); i++) {
        big inverse;
        ZK_TRY(rsa_invert_unit(call, &inverse, elements[i], &key->n));
        ZK_CHECK(!big_equal(elements[i], &BIG_ONE) && !big_equal(elements[i], &minus_one), "key-element");
    }
    return ZK_OK;
}

static void hash_key_id(uint8_t id[RSA_KEY_ID_BYTES], const rsa_key *key) {
    zk_sha256 hash;
    zk_tagged_start(&hash, "rsa/id");
    rsa_hash_add_record(&hash, RSA_PUBLIC_KEY, key);
    zk_tagged_finish(&hash, id, RSA_KEY_ID_BYTES);
}

zk_status rsa_public_set(rsa_public *public, zk_call *call, const rsa_key *key) {
    big remainder[2];
    ZK_TRY(rsa_check_lengths(call, key));
    ZK_TRY(check_key_elements(call, key));
    big_divide_vartime(&public->cofactor, &remainder[0], &key->Gamma, &key->rho);
    big_mod(&remainder[1], &public->cofactor, &key->rho);
    ZK_CHECK(big_equal(&remainder[0], &BIG_ONE) && !big_is_zero(&remainder[1]), "key-order");
    modulus_init(&public->Gamma, &key->Gamma);
    ZK_TRY(rsa_check_member(call, &key->gamma, &public->Gamma, &key->rho));
    modulus_init(&public->n, &key->n);
    hash_key_id(public->id, key);
    public->key = *key;
    public->present = true;
    return ZK_OK;
}

zk_status rsa_trust(rsa_public *public, zk_call *call, zk_bytes encoded) {
    rsa_key key;
    ZK_TRY(rsa_read_all(call, encoded, RSA_PUBLIC_KEY, &key));
    if (!public->present) return rsa_public_set(public, call, &key);
    ZK_CHECK(zk_equal(&key, &public->key, sizeof key), "pinned-key");
    return ZK_OK;
}

void rsa_public_save(const rsa_public *public, zk_call *call) {
    zk_write_flag(call, "hasKey", public->present);
    if (public->present) rsa_write(call, RSA_PUBLIC_KEY, &public->key);
}

zk_status rsa_public_load(rsa_public *public, zk_call *call, zk_bytes *saved) {
    bool present;
    rsa_key key;
    ZK_TRY(zk_read_flag(call, saved, &present));
    if (!present) return ZK_OK;
    ZK_TRY(rsa_read(call, saved, RSA_PUBLIC_KEY, &key));
    zk_declassify(&key, sizeof key); /* it is the public key */
    return rsa_public_set(public, call, &key);
}

static void hash_to_subgroup(big *zeta, const rsa_public *public, const char *tag, zk_bytes name) {
    zk_sha256 hash;
    zk_tagged_start(&hash, tag);
    zk_tagged_add(&hash, name.data, name.len);
    rsa_hash_finish(&hash, zeta, L_GAMMA + L_HIDING);
    POWER_PRODUCT_VARTIME(zeta, &public->Gamma, power_of(zeta, &public->cofactor));
}

void rsa_issuer_base(big *zeta, const rsa_public *public, zk_bytes name) {
    hash_to_subgroup(zeta, public, "rsa/base-issuer", name);
}

void rsa_verifier_base(big *zeta, const rsa_public *public, zk_bytes basename) {
    hash_to_subgroup(zeta, public, "rsa/base-verifier", basename);
}

void rsa_commitment_tables_build(rsa_commitment_tables *tables, exponent_kind kind, const rsa_public *public) {
    big h_inverse;
    big_invert_vartime(&h_inverse, &public->key.h, &public->key.n);
    rsa_table_build(&tables->g1, kind, &public->key.g1, &public->n);
    rsa_table_build(&tables->g, kind, &public->key.g, &public->n);
    rsa_table_build(&tables->h, kind, &public->key.h, &public->n);
    rsa_table_build(&tables->h_inverse, kind, &h_inverse, &public->n);
}
