/* Points of a BLS curve, in Zcash's compressed form: x alone, in G2 with its imaginary part first. The three highest
 * bits are flags. */

enum { IS_COMPRESSED = 0x80, IS_IDENTITY = 0x40, HAS_HIGHER_Y = 0x20, ALL_FLAGS = 0xE0 };

/* Twice y passes p exactly if y is the higher of y and -y. Then it is odd once it is reduced. */
static uint32_t fp_mask_if_higher(const fp *y) {
    fp twice;
    fp_add(&twice, y, y);
    return zk_mask(fp_is_odd(&twice));
}

static uint32_t fp2_mask_if_higher(const fp2 *y) {
    return fp_mask_if_higher(&y->im) | (zk_mask(fp_is_zero(&y->im)) & fp_mask_if_higher(&y->re));
}

void g1_to_bytes(uint8_t out[G1_BYTES], const g1_point *point) {
    fp_to_bytes(out, point->is_identity ? &FP_ZERO : &point->x);
    out[0] |=
        (uint8_t)(IS_COMPRESSED | (point->is_identity ? IS_IDENTITY : fp_mask_if_higher(&point->y) & HAS_HIGHER_Y));
}

void g2_to_bytes(uint8_t out[G2_BYTES], const g2_point *point) {
    const fp2 *x = point->is_identity ? &FP2_ZERO : &point->x;
    fp_to_bytes(out, &x->im);
    fp_to_bytes(out + CURVE_BYTES, &x->re);
    out[0] |=
        (uint8_t)(IS_COMPRESSED | (point->is_identity ? IS_IDENTITY : fp2_mask_if_higher(&point->y) & HAS_HIGHER_Y));
}

/* Takes a point's bytes, and its flags off them. */
static zk_status read_flagged(zk_call *call, zk_bytes *from, uint8_t *bytes, size_t len, uint32_t *is_higher) {
    ZK_TRY(zk_read(call, from, bytes, len));
    ZK_CHECK(zk_declassified((bytes[0] & IS_COMPRESSED) != 0), "point-prefix");
    ZK_CHECK(zk_declassified((bytes[0] & IS_IDENTITY) == 0), "not-identity");
    *is_higher = zk_mask((bytes[0] & HAS_HIGHER_Y) != 0);
    bytes[0] &= (uint8_t)~ALL_FLAGS;
    return ZK_OK;
}

zk_status g1_read(zk_call *call, zk_bytes *from, g1_point *out) {
    uint8_t bytes[G1_BYTES];
    uint32_t is_higher;
    fp x;
    ZK_TRY(read_flagged(call, from, bytes, sizeof bytes, &is_higher));
    ZK_CHECK(zk_declassified(fp_from_bytes(&x, bytes)), "coordinate-range");
    ZK_CHECK(zk_declassified(g1_from_x(out, &x, false)), "on-curve");
    fp_negate_if(fp_mask_if_higher(&out->y) ^ is_higher, &out->y);
    ZK_CHECK(g1_is_in_group(out), "subgroup");
    return ZK_OK;
}

zk_status g2_read(zk_call *call, zk_bytes *from, g2_point *out) {
    uint8_t bytes[G2_BYTES];
    uint32_t is_higher;
    fp2 y_squared;
    *out = (g2_point){.is_identity = false};
    ZK_TRY(read_flagged(call, from, bytes, sizeof bytes, &is_higher));
    ZK_CHECK(fp_from_bytes(&out->x.im, bytes), "coordinate-range");
    ZK_CHECK(fp_from_bytes(&out->x.re, bytes + CURVE_BYTES), "coordinate-range");
    g2_curve_side(&y_squared, &out->x);
    ZK_CHECK(fp2_sqrt_vartime(&out->y, &y_squared), "on-curve");
    fp2_negate_if(fp2_mask_if_higher(&out->y) ^ is_higher, &out->y);
    ZK_CHECK(g2_is_in_group(out), "subgroup");
    return ZK_OK;
}
