#include "schemes/ecc-daa/issuer_key.h"

enum { DAA_PUBLIC_KEY_BYTES = DAA_XY_BYTES + 3 * CURVE_BYTES };

static void encode_g2_pair(uint8_t out[DAA_XY_BYTES], const g2_point points[2]) {
    g2_to_bytes(out, &points[0]);
    g2_to_bytes(out + G2_BYTES, &points[1]);
}

static void key_challenge(scalar *h, const uint8_t xy[DAA_XY_BYTES], const g2_point commitments[2]) {
    uint8_t encoded[DAA_XY_BYTES];
    zk_sha256 hash;
    encode_g2_pair(encoded, commitments);
    curve_hash_start(&hash, "cps/key");
    zk_tagged_add(&hash, xy, DAA_XY_BYTES);
    zk_tagged_add(&hash, encoded, sizeof encoded);
    curve_hash_to_scalar(&hash, h);
}

void daa_public_key_make(daa_public_key *out, const scalar secret[2], zk_stream *rng) {
    g2_point points[2];
    g2_point commitments[2];
    scalar r[2];
    for (size_t i = 0; i < 2; i++) {
        scalar_random(&r[i], rng);
        g2_mul_vartime(&points[i], &secret[i], &g2_generator);
        g2_mul_vartime(&commitments[i], &r[i], &g2_generator);
    }
    encode_g2_pair(out->xy, points);
    key_challenge(&out->h, out->xy, commitments);
    for (size_t i = 0; i < 2; i++) scalar_add_product(&out->s[i], &r[i], &out->h, &secret[i]);
    zk_wipe(r, sizeof r);
}

void daa_public_key_write(zk_call *call, const daa_public_key *key) {
    zk_write(call, "X", key->xy, G2_BYTES);
    zk_write(call, "Y", key->xy + G2_BYTES, G2_BYTES);
    scalar_write(call, "h", &key->h);
    scalar_write(call, "sx", &key->s[0]);
    scalar_write(call, "sy", &key->s[1]);
}

static zk_status read_and_check_key(zk_call *call, zk_bytes encoded, daa_public_key *key, g2_point points[2]) {
    for (size_t i = 0; i < 2; i++) ZK_TRY(g2_read(call, &encoded, &points[i]));
    ZK_TRY(scalar_read(call, &encoded, &key->h));
    for (size_t i = 0; i < 2; i++) ZK_TRY(scalar_read(call, &encoded, &key->s[i]));
    ZK_TRY(zk_read_end(call, encoded));

    g2_point commitments[2];
    scalar h;
    encode_g2_pair(key->xy, points);
    for (size_t i = 0; i < 2; i++) g2_recommit_vartime(&commitments[i], &key->s[i], &g2_generator, &key->h, &points[i]);
    key_challenge(&h, key->xy, commitments);
    ZK_CHECK(scalar_equal(&h, &key->h), "key-proof");
    return ZK_OK;
}

zk_status daa_trust(daa_trusted_key *trusted, zk_call *call, zk_bytes encoded) {
    daa_public_key key;
    g2_point points[2];
    ZK_TRY(read_and_check_key(call, encoded, &key, points));
    if (trusted->present) {
        ZK_CHECK(zk_equal(key.xy, trusted->key.xy, DAA_XY_BYTES), "pinned-key");
        return ZK_OK;
    }
    zk_mark("Precomputation", 0, 0);
    pairing_prepare(&trusted->x_lines, &points[0]);
    pairing_prepare(&trusted->y_lines, &points[1]);
    pairing_prepare(&trusted->generator_lines, &g2_generator);
    trusted->key = key;
    trusted->present = true;
    return ZK_OK;
}

void daa_trusted_key_save(const daa_trusted_key *trusted, zk_call *call) {
    zk_write_flag(call, "hasKey", trusted->present);
    if (trusted->present) daa_public_key_write(call, &trusted->key);
}

zk_status daa_trusted_key_load(daa_trusted_key *trusted, zk_call *call, zk_bytes *saved) {
    bool present;
    uint8_t encoded[DAA_PUBLIC_KEY_BYTES];
    ZK_TRY(zk_read_flag(call, saved, &present));
    if (!present) return ZK_OK;
    ZK_TRY(zk_read(call, saved, encoded, sizeof encoded));
    return daa_trust(trusted, call, zk_view(encoded, sizeof encoded));
}

/* Both equations at once: e([e1]A, Y) e([e2](A + D), X) e(-[e1]B - [e2]C, P2) = 1. The weights must be
 * fresh and secret, or a signer could make two errors cancel. */
zk_status daa_check_credential(const daa_trusted_key *trusted, zk_call *call,
                               const g1_point credential[DAA_CREDENTIAL_POINTS]) {
    scalar e1;
    scalar e2;
    scalar_random_128(&e1, call->rng);
    scalar_random_128(&e2, call->rng);

    g1_jacobian sums[3];
    g1_point a_plus_d;
    g1_lift(&sums[1], &credential[DAA_A]);
    g1_add(&sums[1], &credential[DAA_D]);
    g1_normalize(&a_plus_d, &sums[1], 1);
    g1_sum_vartime(&sums[0], &(g1_term){&e1, &credential[DAA_A]}, 1);
    g1_sum_vartime(&sums[1], &(g1_term){&e2, &a_plus_d}, 1);
    g1_sum_vartime(&sums[2], (g1_term[]){{&e1, &credential[DAA_B]}, {&e2, &credential[DAA_C]}}, 2);

    g1_point points[3];
    g1_normalize(points, sums, 3);
    g1_negate(&points[2], &points[2]);
    const pairing_term terms[] = {
        {&points[0], &trusted->y_lines},
        {&points[1], &trusted->x_lines},
        {&points[2], &trusted->generator_lines},
    };
    fp12 product;
    pairing_product(&product, terms, ZK_COUNT(terms));
    ZK_CHECK(fp12_is_one(&product), "credential");
    return ZK_OK;
}
