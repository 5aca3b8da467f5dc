/* Points of a BN curve. In G1: 02 (y even) or 03, then x. In G2: x and y, each with its real part first. The identity
 * is zeros. */

enum { PREFIX_EVEN = 2, PREFIX_ODD = 3 };

void g1_to_bytes(uint8_t out[G1_BYTES], const g1_point *point) {
    memset(out, 0, G1_BYTES);
    if (point->is_identity) return;
    out[0] = (uint8_t)(PREFIX_EVEN | fp_is_odd(&point->y));
    fp_to_bytes(out + 1, &point->x);
}

void g2_to_bytes(uint8_t out[G2_BYTES], const g2_point *point) {
    memset(out, 0, G2_BYTES);
    if (point->is_identity) return;
    fp2_to_bytes(out, &point->x);
    fp2_to_bytes(out + G2_BYTES / 2, &point->y);
}

/* G1 is the whole curve, so it needs no subgroup check. */
zk_status g1_read(zk_call *call, zk_bytes *from, g1_point *out) {
    uint8_t bytes[G1_BYTES];
    ZK_TRY(zk_read(call, from, bytes, sizeof bytes));
    *out = (g1_point){.is_identity = zk_declassified(zk_is_zero(bytes, sizeof bytes))};
    ZK_CHECK(!out->is_identity, "not-identity");
    if (out->is_identity) return ZK_OK; /* only when a test disables the check */
    fp x;
    ZK_CHECK(zk_declassified((bytes[0] | 1) == PREFIX_ODD), "point-prefix");
    ZK_CHECK(zk_declassified(fp_from_bytes(&x, bytes + 1)), "coordinate-range");
    ZK_CHECK(zk_declassified(g1_from_x(out, &x, bytes[0] & 1)), "on-curve");
    return ZK_OK;
}

zk_status g2_read(zk_call *call, zk_bytes *from, g2_point *out) {
    uint8_t bytes[G2_BYTES];
    ZK_TRY(zk_read(call, from, bytes, sizeof bytes));
    *out = (g2_point){.is_identity = zk_is_zero(bytes, sizeof bytes)};
    ZK_CHECK(!out->is_identity, "not-identity");
    if (out->is_identity) return ZK_OK; /* only when a test disables the check */
    ZK_CHECK(fp2_from_bytes(&out->x, bytes), "coordinate-range");
    ZK_CHECK(fp2_from_bytes(&out->y, bytes + G2_BYTES / 2), "coordinate-range");
    fp2 y_squared;
    fp2 curve_side;
    fp2_sqr(&y_squared, &out->y);
    g2_curve_side(&curve_side, &out->x);
    ZK_CHECK(fp2_equal(&y_squared, &curve_side), "on-curve");
    ZK_CHECK(g2_is_in_group(out), "subgroup");
    return ZK_OK;
}
