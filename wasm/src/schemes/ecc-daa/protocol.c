#include "schemes/ecc-daa/protocol.h"

#include "base/params.h"

const zk_role_type *const zk_module_roles[] = {&DAA_ISSUER, &DAA_TPM, &DAA_HOST, &DAA_VERIFIER, NULL};

/* Departure: the paper's key has no proof that the issuer knows x and y. */
const daa_key_shape DAA_KEY_SHAPE = {
    .tag = "cps/key",
    .count = 2,
    .points = {"X", "Y"},
    .responses = {"sx", "sy"},
    .secrets = {"x", "y"},
};

zk_status daa_parse_profile(bool *hardened, zk_call *call, zk_bytes params) {
    uint16_t flag;
    ZK_REQUIRE(zk_param_number(params, "hardened", 0, 1, &flag), ZK_BAD_ARGUMENT, "hardened must be 0 or 1");
    *hardened = flag == 1;
    return ZK_OK;
}

void daa_base_point(g1_point *out, const zk_bytes *basename, zk_stream *rng) {
    if (basename != NULL) {
        curve_hash_to_g1_vartime(out, "cps/H1", *basename);
        return;
    }
    scalar k;
    scalar_random(&k, rng);
    g1_mul(out, &k, &g1_generator);
    zk_wipe(&k, sizeof k); /* it would turn K into the member's Q */
}

void daa_join_challenge(scalar *v, const g1_point *Q, const g1_point *U, const uint8_t xy[DAA_XY_BYTES],
                        const uint8_t issuer_nonce[DAA_NONCE_BYTES]) {
    zk_sha256 hash;
    curve_hash_start(&hash, "cps/H2");
    curve_hash_add_points(&hash, (g1_point[]){g1_generator, *Q, *U}, 3);
    zk_tagged_add(&hash, xy, DAA_XY_BYTES);
    zk_tagged_add(&hash, issuer_nonce, DAA_NONCE_BYTES);
    curve_hash_to_scalar(&hash, v);
}

void daa_join_mac(uint8_t gamma[AES_BLOCK_BYTES], const uint8_t mac_key[EMAC_KEY_BYTES], const g1_point *Q,
                  const scalar *v, const scalar *w) {
    struct {
        uint8_t points[2][G1_BYTES];
        uint8_t scalars[2][SCALAR_BYTES];
    } covered;
    g1_to_bytes(covered.points[0], &g1_generator);
    g1_to_bytes(covered.points[1], Q);
    scalar_to_bytes(covered.scalars[0], v);
    scalar_to_bytes(covered.scalars[1], w);
    zk_aes_emac(gamma, mac_key, zk_view(&covered, sizeof covered));
}

void daa_open_challenge(scalar *h, const g1_point points[5]) {
    zk_sha256 hash;
    curve_hash_start(&hash, "cps/open");
    curve_hash_add_points(&hash, points, 5);
    curve_hash_to_scalar(&hash, h);
}

void daa_credential_digest(scalar *c, const uint8_t xy[DAA_XY_BYTES], const g1_point blinded[DAA_CREDENTIAL_POINTS],
                           const uint8_t verifier_nonce[DAA_NONCE_BYTES]) {
    zk_sha256 hash;
    curve_hash_start(&hash, "cps/H4");
    zk_tagged_add(&hash, xy, DAA_XY_BYTES);
    curve_hash_add_points(&hash, blinded, DAA_CREDENTIAL_POINTS);
    zk_tagged_add(&hash, verifier_nonce, DAA_NONCE_BYTES);
    curve_hash_to_scalar(&hash, c);
}

void daa_sign_challenge(scalar *h, const scalar *c, zk_bytes message, const zk_bytes *basename,
                        const g1_point points[4], const uint8_t tpm_nonce[DAA_NONCE_BYTES]) {
    zk_sha256 hash;
    curve_hash_start(&hash, "cps/H5");
    curve_hash_add_scalar(&hash, c);
    zk_tagged_add(&hash, message.data, message.len);
    zk_tagged_add_optional(&hash, basename);
    curve_hash_add_points(&hash, points, 4);
    zk_tagged_add(&hash, tpm_nonce, DAA_NONCE_BYTES);
    curve_hash_to_scalar(&hash, h);
}
