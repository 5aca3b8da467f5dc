#include "schemes/epid/encoding.h"

#include "bigint/natural.h"
#include "hash/sha256.h"
#include "hash/sha512.h"

enum { MOST_COUNTER = 50 };

const uint8_t EPID_G2_BYTES[G2_BYTES] = {
    0xE2, 0x01, 0x71, 0xC5, 0x4A, 0xA3, 0xDA, 0x05, 0x21, 0x67, 0x04, 0x13, 0x74, 0x3C, 0xCF, 0x22, 0xD2, 0x5D, 0x52,
    0x68, 0x3D, 0x32, 0x47, 0x0E, 0xF6, 0x02, 0x13, 0x43, 0xBF, 0x28, 0x23, 0x94, 0x59, 0x2D, 0x1E, 0xF6, 0x53, 0xA8,
    0x5A, 0x80, 0x46, 0xCC, 0xDC, 0x25, 0x4F, 0xBB, 0x56, 0x56, 0x43, 0x43, 0x3B, 0xF6, 0x28, 0x96, 0x53, 0xE2, 0x7D,
    0xF7, 0xB2, 0x12, 0xBA, 0xA1, 0x89, 0xBE, 0xAE, 0x60, 0xA4, 0xE7, 0x51, 0xFF, 0xD3, 0x50, 0xC6, 0x21, 0xE7, 0x03,
    0x31, 0x28, 0x26, 0xBD, 0x55, 0xE8, 0xB5, 0x9A, 0x4D, 0x91, 0x68, 0x38, 0x41, 0x4D, 0xB8, 0x22, 0xDD, 0x23, 0x35,
    0xAE, 0x1A, 0xB4, 0x42, 0xF9, 0x89, 0xAF, 0xE5, 0xAD, 0xF8, 0x02, 0x74, 0xF8, 0x76, 0x45, 0xE2, 0x53, 0x2C, 0xDC,
    0x61, 0x81, 0x90, 0x93, 0xD6, 0x13, 0x2C, 0x90, 0xFE, 0x89, 0x51, 0xB9, 0x24, 0x21,
};

/* EPID has W^6 = 2 + i, where a TPM has w^6 = 1 + i. The sixth power of this lambda is their product, and so
 * W = lambda / w. */
static const uint8_t LAMBDA_BYTES[2 * CURVE_BYTES] = {
    0x00, 0x73, 0x1E, 0xAF, 0x8A, 0x69, 0x75, 0xBC, 0x77, 0x45, 0xB8, 0x61, 0x6B, 0x18, 0xA2, 0xA2,
    0x8B, 0x71, 0xBD, 0x3A, 0x93, 0x8A, 0x23, 0xCE, 0xEB, 0xE6, 0x69, 0x93, 0xD5, 0x43, 0x51, 0x24,
    0x7A, 0x2E, 0x09, 0xD9, 0xE5, 0x71, 0x70, 0xBC, 0xC1, 0xEC, 0x74, 0x79, 0xEE, 0x72, 0xD8, 0xAC,
    0xC0, 0xAB, 0x02, 0x80, 0xD0, 0xE6, 0xC3, 0x20, 0x4B, 0xD3, 0x98, 0x62, 0xDE, 0x94, 0x1C, 0xFC,
};

static fp2 constant_from(const uint8_t bytes[2 * CURVE_BYTES]) {
    fp2 value;
    return fp2_from_bytes(&value, bytes) ? value : FP2_ZERO;
}

static void scale_twist_point(g2_point *point, const fp2 *lambda) {
    fp2 power;
    fp2_sqr(&power, lambda);
    fp2_mul(&point->x, &point->x, &power);
    fp2_mul(&power, &power, lambda);
    fp2_mul(&point->y, &point->y, &power);
}

static uint8_t *extend(epid_text *text, size_t len) {
    ZK_ASSERT(text->len + len <= sizeof text->data);
    text->len += len;
    return text->data + text->len - len;
}

void epid_add(epid_text *text, const void *data, size_t len) {
    zk_copy(extend(text, len), data, len);
}

void epid_add_number(epid_text *text, uint32_t number) {
    zk_store_be32(extend(text, 4), number);
}

void epid_add_scalar(epid_text *text, const scalar *k) {
    scalar_to_bytes(extend(text, SCALAR_BYTES), k);
}

void epid_add_point(epid_text *text, const g1_point *point) {
    fp_to_bytes(extend(text, CURVE_BYTES), point->is_identity ? &FP_ZERO : &point->x);
    fp_to_bytes(extend(text, CURVE_BYTES), point->is_identity ? &FP_ZERO : &point->y);
}

void epid_add_twist_point(epid_text *text, const g2_point *point) {
    g2_point carried = *point;
    fp2 inverse = constant_from(LAMBDA_BYTES);
    fp2_inv(&inverse, &inverse);
    scale_twist_point(&carried, &inverse);
    g2_to_bytes(extend(text, G2_BYTES), &carried);
}

/* w^j = lambda^j W^(6 - j) / (2 + i). The even powers of W come first. */
void epid_add_pairing(epid_text *text, const fp12 *value) {
    fp2 lambda = constant_from(LAMBDA_BYTES);
    fp2 factor = {.im = FP_ONE};
    fp2 carried[6] = {value->half[0].c[0]};
    fp_add(&factor.re, &FP_ONE, &FP_ONE);
    fp2_inv(&factor, &factor);
    for (size_t j = 1; j < 6; j++) {
        fp2_mul(&factor, &factor, &lambda);
        fp2_mul(&carried[6 - j], &value->half[j % 2].c[j / 2], &factor);
    }
    for (size_t i = 0; i < 6; i++) fp2_to_bytes(extend(text, (size_t)2 * CURVE_BYTES), &carried[i % 3 * 2 + i / 3]);
}

void epid_add_order_and_generator(epid_text *text) {
    nat_to_bytes(extend(text, SCALAR_BYTES), SCALAR_BYTES, (const uint32_t[])CURVE_Q_WORDS);
    epid_add_point(text, &g1_generator);
}

/* The point may be a secret from a saved state. Such a point always decodes, so the checks can be declassified. */
zk_status epid_read_point(zk_call *call, zk_bytes *from, g1_point *out) {
    uint8_t bytes[EPID_POINT_BYTES];
    fp sides[2];
    *out = (g1_point){.is_identity = false};
    ZK_TRY(zk_read(call, from, bytes, sizeof bytes));
    ZK_CHECK(!zk_declassified(zk_is_zero(bytes, sizeof bytes)), "not-identity");
    for (size_t i = 0; i < 2; i++) {
        ZK_CHECK(zk_declassified(fp_from_bytes(i == 0 ? &out->x : &out->y, bytes + i * CURVE_BYTES)),
                 "coordinate-range");
    }
    fp_sqr(&sides[0], &out->y);
    g1_curve_side(&sides[1], &out->x);
    ZK_CHECK(zk_declassified(fp_equal(&sides[0], &sides[1])), "on-curve");
    return ZK_OK;
}

static bool carry_twist_point(g2_point *out, const uint8_t bytes[G2_BYTES]) {
    fp2 lambda = constant_from(LAMBDA_BYTES);
    *out = (g2_point){.is_identity = false};
    bool is_in_range = fp2_from_bytes(&out->x, bytes) && fp2_from_bytes(&out->y, bytes + G2_BYTES / 2);
    scale_twist_point(out, &lambda);
    return is_in_range;
}

zk_status epid_read_twist_point(zk_call *call, zk_bytes *from, g2_point *out) {
    uint8_t bytes[G2_BYTES];
    ZK_TRY(zk_read(call, from, bytes, sizeof bytes));
    ZK_CHECK(carry_twist_point(out, bytes), "coordinate-range");
    g2_to_bytes(bytes, out);
    return g2_read(call, &(zk_bytes){bytes, sizeof bytes}, out);
}

void epid_twist_generator(g2_point *out) {
    carry_twist_point(out, EPID_G2_BYTES);
}

zk_status epid_write_fields(zk_call *call, zk_bytes *from, const epid_field *fields) {
    for (; fields->name != NULL; fields++) {
        zk_bytes field;
        ZK_TRY(zk_read_view(call, from, &field, fields->len));
        zk_write(call, fields->name, field.data, field.len);
    }
    return ZK_OK;
}

size_t epid_digest_len(epid_hash hash) {
    static const uint8_t LENGTHS[EPID_HASHES] = {32, 48, 64, 32};
    return LENGTHS[hash];
}

static void digest_parts(uint8_t digest[SHA512_BYTES], epid_hash hash, const zk_bytes *parts, size_t count) {
    if (hash == EPID_SHA256) {
        zk_sha256_of_parts(digest, parts, count);
        return;
    }
    zk_sha512 wide;
    zk_sha512_start(&wide, epid_digest_len(hash));
    for (size_t i = 0; i < count; i++) zk_sha512_absorb(&wide, parts[i].data, parts[i].len);
    zk_sha512_finish(&wide, digest);
}

void epid_hash_to_scalar(scalar *out, epid_hash hash, const zk_bytes *parts, size_t count) {
    uint8_t digest[SHA512_BYTES];
    digest_parts(digest, hash, parts, count);
    scalar_from_long_bytes(out, digest, epid_digest_len(hash));
}

/* Intel's code takes the root that is even in its own Montgomery form, which is y 2^256. */
zk_status epid_hash_to_point_vartime(zk_call *call, g1_point *out, uint8_t counter[EPID_COUNTER_BYTES], epid_hash hash,
                                     zk_bytes message) {
    static const uint8_t RADIX[1 + CURVE_BYTES] = {1};
    bool is_found = false;
    fp t;
    for (uint32_t j = 0; j <= MOST_COUNTER && !is_found; j++) {
        uint8_t digest[SHA512_BYTES];
        zk_store_be32(counter, j);
        digest_parts(digest, hash, (zk_bytes[]){zk_view(counter, EPID_COUNTER_BYTES), message}, 2);
        fp_from_long_bytes(&t, digest, epid_digest_len(hash));
        is_found = g1_from_x(out, &t, false);
    }
    ZK_REQUIRE(is_found, ZK_BAD_ARGUMENT, "the basename hashes to no point, as one in 2^51 does");
    fp_from_long_bytes(&t, RADIX, sizeof RADIX);
    fp_mul(&t, &t, &out->y);
    if (fp_is_odd(&t)) g1_negate(out, out);
    return ZK_OK;
}
