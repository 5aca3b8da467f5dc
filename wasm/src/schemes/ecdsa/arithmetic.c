#include "schemes/ecdsa/arithmetic.h"

#include "schemes/ecdsa/nonce.h"

static const g1_comb GENERATOR_COMB = CURVE_P1_COMB;

void ecdsa_multiply_generator(g1_point *out, const scalar *k) {
    g1_jacobian product;
    g1_comb_mul(&product, k, &GENERATOR_COMB);
    g1_normalize(out, &product, 1);
    zk_wipe(&product, sizeof product); /* its z would give bits of k away */
}

void ecdsa_x_modulo_q(scalar *out, const g1_point *point) {
    uint8_t x[CURVE_BYTES];
    fp_to_bytes(x, &point->x);
    scalar_from_long_bytes(out, x, sizeof x);
}

void ecdsa_sign(scalar *r, scalar *s, scalar *k, const scalar *d, const scalar *e, zk_stream *rng) {
    struct {
        uint8_t fresh[SCALAR_BYTES];
        nonce_generator generator;
        scalar inverse;
    } work;
    if (rng != NULL) zk_stream_read(rng, work.fresh, sizeof work.fresh);
    nonce_start(&work.generator, d, e, zk_view(work.fresh, rng != NULL ? sizeof work.fresh : 0));
    do {
        g1_point R;
        nonce_draw(&work.generator, k);
        ecdsa_multiply_generator(&R, k);
        ecdsa_x_modulo_q(r, &R);
        scalar_invert(&work.inverse, k);
        scalar_add_product(s, e, r, d);
        scalar_mul(s, s, &work.inverse);
    } while (zk_declassified(scalar_is_zero(r)) || zk_declassified(scalar_is_zero(s))); /* they are the signature */
    zk_wipe(&work, sizeof work);
}
