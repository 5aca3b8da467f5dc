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

void curve_hash_to_g1_vartime(g1_point *out, const char *tag, zk_bytes data) {
    for (uint32_t attempt = 0;; attempt++) {
        uint8_t counter[4];
        uint8_t bytes[CURVE_HASH_BYTES];
        zk_sha256 hash;
        zk_store_be32(counter, attempt);
        curve_hash_start(&hash, tag);
        zk_tagged_add(&hash, counter, sizeof counter);
        zk_tagged_add(&hash, data.data, data.len);
        zk_tagged_finish(&hash, bytes, sizeof bytes);
        fp x;
        fp_from_long_bytes(&x, bytes, sizeof bytes);
        if (g1_from_x(out, &x, false)) return;
    }
}
