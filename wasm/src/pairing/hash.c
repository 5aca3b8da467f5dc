#include "pairing/hash.h"

#include "pairing/codec.h"
#include "pairing/sswu.h"

void curve_hash_start(zk_sha256 *hash, const char *tag) {
    zk_tagged_start(hash, tag);
    zk_tagged_add(hash, CURVE_NAME, strlen(CURVE_NAME));
}

void curve_hash_add_scalar(zk_sha256 *hash, const scalar *k) {
    uint8_t bytes[SCALAR_BYTES];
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

#if CURVE_IS_BLS

void curve_hash_to_g1_vartime(g1_point *out, const char *tag, zk_bytes data) {
    sswu_hash_to_g1_vartime(out, ZK_EXPAND_SHA256, zk_text(tag), data);
}

static void add_twist_points(g2_point *out, const g2_point *a, const g2_point *b) {
    g2_jacobian sum;
    g2_lift(&sum, a);
    g2_add(&sum, b);
    g2_normalize(out, &sum, 1);
}

/* Budroni and Pintore (2017): [u - 1]([u] Q + psi Q) + psi^2 [2] Q - Q. Both scalars are short. */
static void clear_twist_cofactor(g2_point *point) {
    _Static_assert(CURVE_U_IS_NEGATIVE, "the scalars below are -u and 1 - u");
    static const scalar MINUS_U = {CURVE_EIGENVALUE};
    static const scalar ONE_MINUS_U = {CURVE_COFACTOR_MULTIPLE};
    g2_point image;
    g2_point part;
    g2_psi(&image, point);
    g2_negate(&image, &image);
    g2_mul_vartime(&part, &MINUS_U, point);
    add_twist_points(&part, &part, &image);
    g2_mul_vartime(&part, &ONE_MINUS_U, &part);

    add_twist_points(&image, point, point);
    g2_psi(&image, &image);
    g2_psi(&image, &image);
    add_twist_points(&part, &part, &image);
    g2_negate(point, point);
    add_twist_points(point, point, &part);
}

#else

void curve_hash_to_g1_vartime(g1_point *out, const char *tag, zk_bytes data) {
    for (uint32_t attempt = 0;; attempt++) {
        fp x;
        hash_to_field(&x, tag, attempt, data);
        if (g1_from_x(out, &x, false)) return;
    }
}

/* Multiplies by 2p - q = p + 6u^2. On the whole twist p = (6u^2 + 1) psi - psi^2, so the product is
 * [6u^2](Q + psi Q) + psi Q - psi^2 Q, with a scalar of half the length. */
static void clear_twist_cofactor(g2_point *point) {
    static const scalar TRACE_MINUS_ONE = {CURVE_EIGENVALUE};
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

#endif

void curve_hash_to_g2_vartime(g2_point *out, const char *tag, zk_bytes data) {
    for (uint32_t attempt = 0;; attempt += 2) {
        fp2 y_squared;
        hash_to_field(&out->x.re, tag, attempt, data);
        hash_to_field(&out->x.im, tag, attempt + 1, data);
        g2_curve_side(&y_squared, &out->x);
        if (fp_is_zero(&y_squared.im) || !fp2_sqrt_vartime(&out->y, &y_squared)) continue;
        if (fp_is_odd(&out->y.re)) fp2_neg(&out->y, &out->y);
        out->is_identity = false;
        clear_twist_cofactor(out);
        if (!out->is_identity) return;
    }
}
