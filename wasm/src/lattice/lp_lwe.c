#include "lattice/lp_lwe.h"

#include "lattice/small.h"

static void transform_small(const ring16_params *ring, uint16_t *out, const int16_t *small) {
    ring16_from_small(ring, out, small);
    ring16_transform(ring, out);
}

static void encode_message(const ring16_params *ring, uint16_t *out, const uint8_t *x) {
    unsigned half = ring->q / 2;
    for (size_t i = 0, n = ring->n; i < n; i++) out[i] = (uint16_t)(half & zk_mask(x[i / 8] >> i % 8 & 1U));
}

void lwe_generate_key(lwe_public_key *key, uint16_t *s_hat, lwe_errors *drawn, zk_stream *stream) {
    const lwe_params *params = key->params;
    const ring16_params *ring = params->ring;
    int16_t *s = drawn->e1;
    int16_t *r = drawn->e2;
    for (bool is_short = false; !is_short;) {
        gaussian_draw(s, ring->n, params->noise, stream);
        gaussian_draw(r, ring->n, params->noise, stream);
        uint32_t squared_length = small_squared_length(s, ring->n) + small_squared_length(r, ring->n);
        is_short = zk_declassified(squared_length <= params->key_bound); /* a refused key is never used */
    }

    uint16_t *product = (uint16_t *)drawn->e3;
    transform_small(ring, s_hat, s);
    transform_small(ring, key->t_hat, r);
    ring16_multiply(ring, product, key->a_hat, s_hat);
    ring16_subtract(ring, key->t_hat, key->t_hat, product);
    zk_declassify(key->t_hat, sizeof key->t_hat); /* it is the public key */
}

void lwe_draw_errors(const lwe_params *params, lwe_errors *errors, zk_stream *stream) {
    gaussian_draw(errors->e1, params->ring->n, params->noise, stream);
    gaussian_draw(errors->e2, params->ring->n, params->noise, stream);
    gaussian_draw(errors->e3, params->ring->n, params->noise, stream);
}

void lwe_encrypt(const lwe_public_key *key, lwe_ciphertext *out, uint16_t *scratch, const uint8_t *x,
                 const lwe_errors *errors) {
    const ring16_params *ring = key->params->ring;
    transform_small(ring, scratch, errors->e1);
    ring16_multiply(ring, out->c1_hat, key->a_hat, scratch);
    ring16_multiply(ring, out->c2_hat, key->t_hat, scratch);

    transform_small(ring, scratch, errors->e2);
    ring16_add(ring, out->c1_hat, out->c1_hat, scratch);

    encode_message(ring, scratch, x);
    ring16_add_small(ring, scratch, errors->e3);
    ring16_transform(ring, scratch);
    ring16_add(ring, out->c2_hat, out->c2_hat, scratch);
    zk_wipe(scratch, ring->n * sizeof *scratch);
}

void lwe_decrypt(const lwe_params *params, uint8_t *x, uint16_t *noisy, const uint16_t *s_hat,
                 const lwe_ciphertext *ciphertext) {
    const ring16_params *ring = params->ring;
    ring16_multiply(ring, noisy, s_hat, ciphertext->c1_hat);
    ring16_add(ring, noisy, noisy, ciphertext->c2_hat);
    ring16_transform_back(ring, noisy);

    /* A bit is set for a residue more than floor(q / 4) from both 0 and q. Lower ones wrap past the span. */
    uint16_t least = ring->q / 4 + 1;
    uint16_t span = (uint16_t)(ring->q - 2 * least);
    for (size_t i = 0; i < ring->n; i += 8) {
        unsigned byte = 0;
        for (size_t bit = 0; bit < 8; bit++) byte |= (unsigned)((uint16_t)(noisy[i + bit] - least) <= span) << bit;
        x[i / 8] = (uint8_t)byte;
    }
}

/* Turns the transform of a product into c - product, as centred coefficients less those of the message. */
static void centre_remainder(const ring16_params *ring, uint16_t *product, const uint16_t *c_hat, const uint8_t *x) {
    ring16_subtract(ring, product, c_hat, product);
    ring16_transform_back(ring, product);
    uint16_t q = ring->q;
    for (size_t i = 0, n = ring->n; i < n; i++) {
        unsigned bit = x == NULL ? 0 : x[i / 8] >> i % 8 & 1U;
        uint16_t residue = (uint16_t)(product[i] + bit * (q - q / 2U));
        product[i] = (uint16_t)ring16_centred(residue >= q ? (uint16_t)(residue - q) : residue, q);
    }
}

void lwe_recover_errors(const lwe_public_key *key, lwe_errors *errors, const uint8_t *x,
                        const lwe_ciphertext *ciphertext) {
    const ring16_params *ring = key->params->ring;
    uint16_t *e2 = (uint16_t *)errors->e2;
    uint16_t *e3 = (uint16_t *)errors->e3;
    transform_small(ring, e3, errors->e1);
    ring16_multiply(ring, e2, key->a_hat, e3);
    ring16_multiply(ring, e3, key->t_hat, e3);
    centre_remainder(ring, e2, ciphertext->c1_hat, NULL);
    centre_remainder(ring, e3, ciphertext->c2_hat, x);
}
