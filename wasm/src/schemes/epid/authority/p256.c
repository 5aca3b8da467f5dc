#include "schemes/epid/authority/p256.h"

#include "bigint/natural.h"
#include "schemes/ecdsa/arithmetic.h"

static void write_coordinates(uint8_t out[P256_POINT_BYTES], const g1_point *point) {
    fp_to_bytes(out, &point->x);
    fp_to_bytes(out + CURVE_BYTES, &point->y);
}

void p256_write_parameters(uint8_t out[P256_PARAMETER_BYTES]) {
    static const fp B = {CURVE_B_ELEMENT};
    uint8_t (*numbers)[CURVE_BYTES] = (void *)out;
    fp a;
    fp_combine(&a, &FP_ONE, CURVE_A, &FP_ONE, 0);
    nat_to_bytes(numbers[0], CURVE_BYTES, (const uint32_t[])CURVE_P_WORDS);
    fp_to_bytes(numbers[1], &a);
    fp_to_bytes(numbers[2], &B);
    write_coordinates(out + (size_t)3 * CURVE_BYTES, &g1_generator);
    nat_to_bytes(numbers[5], SCALAR_BYTES, (const uint32_t[])CURVE_Q_WORDS);
}

void p256_public_key(uint8_t out[P256_POINT_BYTES], const uint8_t seed[P256_SEED_BYTES]) {
    scalar d;
    g1_point Q;
    scalar_nonzero_from_long_bytes(&d, seed, P256_SEED_BYTES);
    ecdsa_multiply_generator(&Q, &d);
    write_coordinates(out, &Q);
    zk_declassify(out, P256_POINT_BYTES); /* it is the public key */
    zk_wipe(&d, sizeof d);
}

void p256_sign(uint8_t out[P256_SIGNATURE_BYTES], const uint8_t seed[P256_SEED_BYTES],
               const uint8_t digest[SHA256_BYTES], zk_stream *rng) {
    scalar secrets[2];
    scalar e;
    scalar r;
    scalar s;
    scalar_nonzero_from_long_bytes(&secrets[0], seed, P256_SEED_BYTES);
    scalar_from_long_bytes(&e, digest, SHA256_BYTES);
    ecdsa_sign(&r, &s, &secrets[1], &secrets[0], &e, rng);
    scalar_to_bytes(out, &r);
    scalar_to_bytes(out + SCALAR_BYTES, &s);
    zk_wipe(secrets, sizeof secrets);
}

/* A key is [s / r]R - [e / r]G, for either R whose x is r. Its x could also be r + q, by a chance of 2^-128. */
bool p256_recover(uint8_t keys[2][P256_POINT_BYTES], const uint8_t signature[P256_SIGNATURE_BYTES],
                  const uint8_t digest[SHA256_BYTES]) {
    scalar r;
    scalar s;
    scalar e;
    fp x;
    g1_point R;
    if (!scalar_from_bytes(&r, signature) || !scalar_from_bytes(&s, signature + SCALAR_BYTES)) return false;
    if (scalar_is_zero(&r) || scalar_is_zero(&s)) return false;
    if (!fp_from_bytes(&x, signature) || !g1_from_x(&R, &x, false)) return false;
    scalar_from_long_bytes(&e, digest, SHA256_BYTES);
    scalar_invert(&r, &r);
    scalar_mul(&s, &s, &r);
    scalar_mul(&e, &e, &r);
    for (size_t i = 0; i < 2; i++) {
        g1_point key;
        g1_recommit_vartime(&key, &s, &R, &e, &g1_generator);
        if (key.is_identity) return false;
        write_coordinates(keys[i], &key);
        g1_negate(&R, &R);
    }
    return true;
}
