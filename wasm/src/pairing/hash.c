#include "pairing/hash.h"

#include "pairing/codec.h"

void curve_hash_start(zk_sha256 *hash, const char *tag) {
    zk_tagged_start(hash, tag);
    zk_tagged_add(hash, CURVE_NAME, strlen(CURVE_NAME));
}

void curve_hash_add_scalar(zk_sha256 *hash, const scalar *k) {
    uint8_t bytes[CURVE_BYTES];
    scalar_to_bytes(bytes, k);
    zk_tagged_add(hash, bytes, sizeof bytes);
}

void curve_hash_add_points(zk_sha256 *hash, const g1_point *points, size_t count) {
    ZK_ASSERT(count <= CURVE_HASH_MAX_POINTS);
    uint8_t bytes[CURVE_HASH_MAX_POINTS][G1_BYTES];
    for (size_t i = 0; i < count; i++) g1_to_bytes(bytes[i], &points[i]);
    zk_tagged_add(hash, bytes, count * G1_BYTES);
}

void curve_hash_to_scalar(zk_sha256 *hash, scalar *out) {
    uint8_t bytes[CURVE_HASH_BYTES];
    zk_tagged_finish(hash, bytes, sizeof bytes);
    scalar_from_long_bytes(out, bytes, sizeof bytes);
}

static void hash_to_field(fp *out, const char *tag, uint32_t attempt, zk_bytes data) {
    uint8_t counter[4];
    uint8_t bytes[CURVE_HASH_BYTES];
    zk_sha256 hash;
    zk_store_be32(counter, attempt);
    curve_hash_start(&hash, tag);
    zk_tagged_add(&hash, counter, sizeof counter);
    zk_tagged_add(&hash, data.data, data.len);
    zk_tagged_finish(&hash, bytes, sizeof bytes);
    fp_from_long_bytes(out, bytes, sizeof bytes);
}

void curve_hash_to_g1_vartime(g1_point *out, const char *tag, zk_bytes data) {
    for (uint32_t attempt = 0;; attempt++) {
        fp x;
        hash_to_field(&x, tag, attempt, data);
        if (g1_from_x(out, &x, false)) return;
    }
}

/* The root whose real part is even. False if `a` is no square, or lies in Fp. With s the root of the
 * norm, exactly one of (a0 + s) / 2 and (a0 - s) / 2 is the square of that real part. */
static bool even_root_outside_fp(fp2 *out, const fp2 *a) {
    fp s;
    fp t;
    fp_sqr(&s, &a->re);
    fp_sqr(&t, &a->im);
    fp_combine(&s, &s, 1, &t, -CURVE_BETA);
    if (fp_is_zero(&a->im) || !fp_sqrt(&s, &s)) return false;

    fp square;
    fp_add(&t, &FP_ONE, &FP_ONE);
    fp_inv(&t, &t);
    fp_add(&square, &a->re, &s);
    fp_mul(&square, &square, &t);
    if (!fp_sqrt(&out->re, &square)) {
        fp_sub(&square, &square, &s);
        if (!fp_sqrt(&out->re, &square)) return false;
    }
    if (fp_is_odd(&out->re)) fp_neg(&out->re, &out->re);
    fp_add(&t, &out->re, &out->re);
    fp_inv(&t, &t);
    fp_mul(&out->im, &a->im, &t);
    return true;
}

/* Multiplies by 2p - q = p + 6u^2. On the whole twist p = (6u^2 + 1) psi - psi^2, so the product is
 * [6u^2](Q + psi Q) + psi Q - psi^2 Q, with a scalar of half the length. */
static void clear_twist_cofactor(g2_point *point) {
    static const scalar TRACE_MINUS_ONE = {CURVE_SIX_U_SQUARED};
    g2_point image;
    g2_jacobian sum;
    g2_psi(&image, point);
    g2_lift(&sum, point);
    g2_add(&sum, &image);
    g2_normalize(point, &sum, 1);
    g2_sum_vartime(&sum, &(g2_term){&TRACE_MINUS_ONE, point}, 1);
    g2_add(&sum, &image);
    g2_psi(&image, &image);
    g2_negate(&image, &image);
    g2_add(&sum, &image);
    g2_normalize(point, &sum, 1);
}

void curve_hash_to_g2_vartime(g2_point *out, const char *tag, zk_bytes data) {
    for (uint32_t attempt = 0;; attempt += 2) {
        fp2 y_squared;
        hash_to_field(&out->x.re, tag, attempt, data);
        hash_to_field(&out->x.im, tag, attempt + 1, data);
        g2_curve_side(&y_squared, &out->x);
        if (!even_root_outside_fp(&out->y, &y_squared)) continue;
        out->is_identity = false;
        clear_twist_cofactor(out);
        if (!out->is_identity) return;
    }
}
