/* ECDSA on P-256 with SHA-256 (FIPS 186-5). A signature is r and s, and a public key a point as in SEC 1.
 *
 * By default keys are compressed, and s is the lower of its two values, so that each has one encoding. The parameter
 * `standard` takes both forms of each, leaves s as it comes, and writes whole points. `deterministic` signs with no
 * fresh bytes. */
#include "schemes/signing/signer.h"

#include "base/params.h"
#include "hash/sha256.h"
#include "schemes/ecdsa/arithmetic.h"

/* The seed has 16 bytes more than a scalar, so that the key has no bias. */
const size_t SIGNER_SEED_BYTES = CURVE_BYTES + 16;

enum { PREFIX_EVEN = 2, PREFIX_ODD = 3, PREFIX_WHOLE = 4 };

struct signer {
    bool is_standard;
    bool is_deterministic;
    scalar d;
    g1_point Q;
    zk_sha256 message;
    scalar r;
    scalar s;
};

zk_status signer_create(signer **created, zk_call *call, zk_bytes params) {
    signer *own = *created = zk_alloc(sizeof *own);
    ZK_ALLOCATED(own);
    own->is_standard = zk_param_is_set(params, "standard");
    own->is_deterministic = zk_param_is_set(params, "deterministic");
    return ZK_OK;
}

void signer_destroy(signer *own) {
    zk_free(own, sizeof *own);
}

static void write_number(zk_call *call, const char *field, const scalar *number) {
    uint8_t bytes[CURVE_BYTES];
    scalar_to_bytes(bytes, number);
    zk_write(call, field, bytes, sizeof bytes);
    zk_wipe(bytes, sizeof bytes);
}

static void show_scalar(const zk_call *call, const char *name, const scalar *number) {
    if (!zk_inspected(call)) return;
    uint8_t bytes[CURVE_BYTES];
    scalar_to_bytes(bytes, number);
    zk_show(name, ZK_AS_BYTES, bytes, sizeof bytes);
}

static zk_status read_nonzero(zk_call *call, scalar *out, const uint8_t bytes[CURVE_BYTES]) {
    /* The refusal tells both. */
    bool is_in_range = zk_declassified(scalar_from_bytes(out, bytes)) && !zk_declassified(scalar_is_zero(out));
    ZK_CHECK(is_in_range, "scalar-range");
    return ZK_OK;
}

void signer_derive_key(signer *own, zk_call *call, const uint8_t *seed) {
    scalar_nonzero_from_long_bytes(&own->d, seed, SIGNER_SEED_BYTES);
    show_scalar(call, "d", &own->d);
}

zk_status signer_read_secret_key(signer *own, zk_call *call, zk_bytes encoded) {
    ZK_TRY(zk_expect_length(call, encoded, CURVE_BYTES));
    return read_nonzero(call, &own->d, encoded.data);
}

void signer_write_secret_key(const signer *own, zk_call *call) {
    write_number(call, "d", &own->d);
}

zk_status signer_write_public_key(signer *own, zk_call *call) {
    uint8_t encoded[1 + 2 * CURVE_BYTES];
    ecdsa_multiply_generator(&own->Q, &own->d);
    encoded[0] = own->is_standard ? PREFIX_WHOLE : (uint8_t)(PREFIX_EVEN + fp_is_odd(&own->Q.y));
    fp_to_bytes(encoded + 1, &own->Q.x);
    fp_to_bytes(encoded + 1 + CURVE_BYTES, &own->Q.y);
    zk_write(call, "Q", encoded, own->is_standard ? sizeof encoded : 1 + CURVE_BYTES);
    return ZK_OK;
}

/* The group's order is prime, so every point of the curve is in it. The identity has no encoding of these lengths. */
zk_status signer_read_public_key(signer *own, zk_call *call, zk_bytes encoded) {
    bool is_whole = own->is_standard && encoded.len == 1 + 2 * CURVE_BYTES;
    if (!is_whole) ZK_TRY(zk_expect_length(call, encoded, 1 + CURVE_BYTES));
    uint8_t prefix = encoded.data[0];
    ZK_CHECK(is_whole ? prefix == PREFIX_WHOLE : (prefix | 1) == PREFIX_ODD, "point-prefix");
    fp x;
    fp y = FP_ZERO;
    bool is_in_range = fp_from_bytes(&x, encoded.data + 1);
    if (is_whole) is_in_range &= fp_from_bytes(&y, encoded.data + 1 + CURVE_BYTES);
    ZK_CHECK(is_in_range, "coordinate-range");
    bool has_root = g1_from_x(&own->Q, &x, is_whole ? fp_is_odd(&y) : prefix == PREFIX_ODD);
    ZK_CHECK(has_root && (!is_whole || fp_equal(&y, &own->Q.y)), "on-curve");
    return ZK_OK;
}

zk_status signer_start_message(signer *own, zk_call *call, zk_bytes context) {
    ZK_REQUIRE(context.len == 0, ZK_BAD_ARGUMENT, "ECDSA has no context");
    zk_sha256_start(&own->message);
    return ZK_OK;
}

void signer_absorb(signer *own, zk_bytes piece) {
    zk_sha256_absorb(&own->message, piece.data, piece.len);
}

static void finish_hash(signer *own, const zk_call *call, scalar *e) {
    uint8_t digest[SHA256_BYTES];
    zk_sha256_finish(&own->message, digest);
    scalar_from_long_bytes(e, digest, sizeof digest);
    show_scalar(call, "e", e);
}

/* Twice s passes q exactly if s is the higher of s and -s. Then it is odd once it is reduced. */
static uint32_t is_high(const scalar *s) {
    scalar twice;
    scalar_add(&twice, s, s);
    return twice.word[0] & 1;
}

zk_status signer_sign(signer *own, zk_call *call) {
    scalar e;
    scalar k;
    finish_hash(own, call, &e);
    ecdsa_sign(&own->r, &own->s, &k, &own->d, &e, own->is_deterministic ? NULL : call->rng);
    show_scalar(call, "k", &k);
    zk_wipe(&k, sizeof k);
    scalar negated;
    scalar_negate(&negated, &own->s);
    if (!own->is_standard) zk_copy_if(zk_mask(is_high(&own->s)), &own->s, &negated, sizeof negated);
    write_number(call, "r", &own->r);
    write_number(call, "s", &own->s);
    return ZK_OK;
}

zk_status signer_read_signature(signer *own, zk_call *call, zk_bytes signature) {
    ZK_TRY(zk_expect_length(call, signature, (size_t)2 * CURVE_BYTES));
    ZK_TRY(read_nonzero(call, &own->r, signature.data));
    ZK_TRY(read_nonzero(call, &own->s, signature.data + CURVE_BYTES));
    ZK_CHECK(own->is_standard || !is_high(&own->s), "low-s");
    return ZK_OK;
}

zk_status signer_verify(signer *own, zk_call *call) {
    scalar u[2];
    scalar inverse;
    finish_hash(own, call, &u[0]);
    scalar_invert(&inverse, &own->s);
    scalar_mul(&u[0], &u[0], &inverse);
    scalar_mul(&u[1], &own->r, &inverse);

    g1_jacobian sum;
    g1_point R;
    scalar x;
    g1_sum_vartime(&sum, (g1_term[]){{&u[0], &g1_generator}, {&u[1], &own->Q}}, 2);
    g1_normalize(&R, &sum, 1);
    ecdsa_x_modulo_q(&x, &R);
    show_scalar(call, "x(R)", &x);
    ZK_CHECK(!R.is_identity && scalar_equal(&x, &own->r), "signature");
    return ZK_OK;
}
