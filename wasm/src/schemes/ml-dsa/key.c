#include "schemes/ml-dsa/key.h"

enum { DSA_TR_AT = 2 * DSA_SEED_BYTES, DSA_S_AT = DSA_TR_AT + DSA_HASH_BYTES, DSA_LARGEST_T0 = 1 << (DSA_D - 1) };

/* Where polynomial `index` of s1 and s2 lies in the secret key. After them comes t0. */
static size_t place_of_s(const dsa_set *set, size_t index) {
    return DSA_S_AT + dsa_packed_bytes(index, set->s_bits);
}

static size_t place_of_t0(const dsa_set *set, size_t row) {
    return place_of_s(set, (size_t)set->l + set->k) + dsa_packed_bytes(row, DSA_D);
}

size_t dsa_secret_key_bytes(const dsa_set *set) {
    return place_of_t0(set, set->k);
}

void dsa_row_times(const dsa_key *key, dsa_poly *out, size_t row, const dsa_poly *vector) {
    ring32_dot(DSA_RING, out->at, key->matrix[row * key->set->l].at, vector->at, key->set->l);
}

static void hash_public_key(dsa_key *key, const uint8_t *encoded) {
    zk_stream hash;
    zk_stream_start(&hash, ZK_SHAKE256);
    zk_stream_absorb(&hash, encoded, dsa_public_key_bytes(key->set));
    zk_stream_finish(&hash);
    zk_stream_read(&hash, key->tr, sizeof key->tr);
}

/* Writes the public key, and the low part of t = A s1 + s2 if `t0` is not NULL. */
static void compute_t(const dsa_key *key, uint8_t *public_key, dsa_poly *t0) {
    dsa_poly parts[3];
    memcpy(public_key, key->secret, DSA_SEED_BYTES);
    for (size_t row = 0; row < key->set->k; row++) {
        dsa_row_times(key, &parts[0], row, key->s);
        ring32_add(DSA_RING, parts[0].at, parts[0].at, key->s[key->set->l + row].at);
        ring32_transform_back(DSA_RING, parts[0].at);
        dsa_split_key(&parts[1], t0 != NULL ? &t0[row] : &parts[2], &parts[0]);
        dsa_pack(public_key + DSA_SEED_BYTES + dsa_packed_bytes(row, DSA_T1_BITS), &parts[1], DSA_T1_BITS);
    }
    zk_wipe(parts, sizeof parts);
}

void dsa_encode_public_key(const dsa_key *key, uint8_t *out) {
    compute_t(key, out, NULL);
}

static void expand_public_part(dsa_key *key) {
    zk_declassify(key->secret, DSA_SEED_BYTES); /* rho is part of the public key */
    dsa_expand_matrix(key->set, key->matrix, key->secret);
}

/* Writes the parts of the secret key that follow from the others: tr and t0. */
static void complete_key(dsa_key *key) {
    uint8_t public_key[DSA_MAX_PUBLIC_BYTES];
    compute_t(key, public_key, key->t);
    hash_public_key(key, public_key);
    memcpy(key->secret + DSA_TR_AT, key->tr, sizeof key->tr);
    for (size_t row = 0; row < key->set->k; row++) {
        dsa_pack_centred(key->secret + place_of_t0(key->set, row), &key->t[row], DSA_LARGEST_T0, DSA_D);
        ring32_transform(DSA_RING, key->t[row].at);
    }
}

void dsa_derive_key(dsa_key *key, const zk_call *call, const uint8_t xi[DSA_SEED_BYTES]) {
    const dsa_set *set = key->set;
    uint8_t rho_prime[DSA_HASH_BYTES];
    zk_stream seeds;
    zk_stream_start(&seeds, ZK_SHAKE256);
    zk_stream_absorb(&seeds, xi, DSA_SEED_BYTES);
    zk_stream_absorb(&seeds, (uint8_t[]){set->k, set->l}, 2);
    zk_stream_finish(&seeds);
    zk_stream_read(&seeds, key->secret, DSA_SEED_BYTES);
    zk_stream_read(&seeds, rho_prime, sizeof rho_prime);
    zk_stream_read(&seeds, key->secret + DSA_SEED_BYTES, DSA_SEED_BYTES);
    expand_public_part(key);

    for (size_t i = 0; i < (size_t)set->l + set->k; i++) {
        dsa_expand_secret(set, &key->s[i], rho_prime, i);
        dsa_show(call, i < set->l ? "s1" : "s2", &key->s[i], 1);
        dsa_pack_centred(key->secret + place_of_s(set, i), &key->s[i], set->eta, set->s_bits);
        ring32_transform(DSA_RING, key->s[i].at);
    }
    complete_key(key);
    zk_wipe(rho_prime, sizeof rho_prime);
    zk_wipe(&seeds, sizeof seeds);
}

/* FIPS 204 does not ask that the parts agree. But with a damaged rho, deterministic signing repeats a mask under
 * another challenge, which gives s1 away. */
bool dsa_decode_secret_key(dsa_key *key, const uint8_t *encoded) {
    const dsa_set *set = key->set;
    bool is_in_range = true;
    memcpy(key->secret, encoded, dsa_secret_key_bytes(set));
    expand_public_part(key);
    for (size_t i = 0; i < (size_t)set->l + set->k; i++) {
        dsa_unpack_centred(&key->s[i], encoded + place_of_s(set, i), set->eta, set->s_bits);
        is_in_range &= dsa_is_below(&key->s[i], set->eta + 1U);
        ring32_transform(DSA_RING, key->s[i].at);
    }
    complete_key(key);
    bool is_whole = zk_equal(key->secret, encoded, dsa_secret_key_bytes(set));
    return zk_declassified(is_in_range & is_whole); /* the refusal tells it */
}

void dsa_decode_public_key(dsa_key *key, const uint8_t *encoded) {
    dsa_expand_matrix(key->set, key->matrix, encoded);
    hash_public_key(key, encoded);
    for (size_t row = 0; row < key->set->k; row++) {
        dsa_poly *t = &key->t[row];
        dsa_unpack(t, encoded + DSA_SEED_BYTES + dsa_packed_bytes(row, DSA_T1_BITS), DSA_T1_BITS);
        for (size_t i = 0; i < DSA_N; i++) t->at[i] <<= DSA_D; /* at most q - 1 */
        ring32_transform(DSA_RING, t->at);
    }
}
