#include "pairing/codec.h"

#if CURVE_IS_BLS
#include "pairing/codec_bls.inc"
#else
#include "pairing/codec_bn.inc"
#endif

void scalar_write(zk_call *call, const char *field, const scalar *k) {
    uint8_t bytes[SCALAR_BYTES];
    scalar_to_bytes(bytes, k);
    zk_write(call, field, bytes, sizeof bytes);
    zk_wipe(bytes, sizeof bytes);
}

void g1_write(zk_call *call, const char *field, const g1_point *point) {
    uint8_t bytes[G1_BYTES];
    g1_to_bytes(bytes, point);
    zk_write(call, field, bytes, sizeof bytes);
}

void g2_write(zk_call *call, const char *field, const g2_point *point) {
    uint8_t bytes[G2_BYTES];
    g2_to_bytes(bytes, point);
    zk_write(call, field, bytes, sizeof bytes);
}

/* Scalars and points of G1 may be secrets from a saved state. Those always decode, so the outcome may be public. */
zk_status scalar_read(zk_call *call, zk_bytes *from, scalar *out) {
    uint8_t bytes[SCALAR_BYTES];
    ZK_TRY(zk_read(call, from, bytes, sizeof bytes));
    bool in_range = scalar_from_bytes(out, bytes);
    zk_wipe(bytes, sizeof bytes);
    ZK_CHECK(zk_declassified(in_range), "scalar-range");
    return ZK_OK;
}

zk_status scalar_read_all(zk_call *call, zk_bytes from, scalar *out) {
    ZK_TRY(scalar_read(call, &from, out));
    return zk_read_end(call, from);
}

zk_status g1_read_all(zk_call *call, zk_bytes from, g1_point *out) {
    ZK_TRY(g1_read(call, &from, out));
    return zk_read_end(call, from);
}
