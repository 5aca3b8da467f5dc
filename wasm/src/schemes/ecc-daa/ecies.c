#include "schemes/ecc-daa/ecies.h"

#include "pairing/hash.h"

typedef struct {
    uint8_t cipher[AES_KEY_BYTES];
    uint8_t mac[EMAC_KEY_BYTES];
} ecies_keys;

/* The keys are the hash of V and the shared point [k] other. */
static void derive_ecies_keys(ecies_keys *keys, const g1_point *V, const scalar *k, const g1_point *other) {
    g1_point points[2] = {*V};
    zk_sha256 hash;
    g1_mul(&points[1], k, other);
    zk_tagged_start(&hash, "cps/ecies");
    curve_hash_add_points(&hash, points, 2);
    zk_tagged_finish(&hash, (uint8_t *)keys, sizeof *keys);
    zk_wipe(points, sizeof points);
}

void ecies_seal(ecies_box *box, const g1_point *public_key, const uint8_t plain[ECIES_PLAIN_BYTES], zk_stream *rng) {
    scalar k;
    ecies_keys keys;
    scalar_random(&k, rng);
    g1_mul(&box->V, &k, &g1_generator);
    derive_ecies_keys(&keys, &box->V, &k, public_key);
    memcpy(box->body, plain, ECIES_PLAIN_BYTES);
    zk_aes_ctr(box->body, ECIES_PLAIN_BYTES, keys.cipher);
    zk_aes_emac(box->tag, keys.mac, zk_view(box->body, ECIES_PLAIN_BYTES));
    zk_wipe(&k, sizeof k);
    zk_wipe(&keys, sizeof keys);
}

zk_status ecies_open(zk_call *call, uint8_t plain[ECIES_PLAIN_BYTES], const scalar *secret, const ecies_box *box) {
    ecies_keys keys;
    uint8_t tag[AES_BLOCK_BYTES];
    derive_ecies_keys(&keys, &box->V, secret, &box->V);
    zk_aes_emac(tag, keys.mac, zk_view(box->body, ECIES_PLAIN_BYTES));
    bool authentic = zk_declassified(zk_equal(tag, box->tag, sizeof tag)); /* the refusal tells it */
    memcpy(plain, box->body, ECIES_PLAIN_BYTES);
    if (authentic) zk_aes_ctr(plain, ECIES_PLAIN_BYTES, keys.cipher);
    zk_wipe(&keys, sizeof keys);
    ZK_CHECK(authentic, "ecies-tag");
    return ZK_OK;
}

void ecies_write(zk_call *call, const ecies_box *box) {
    g1_write(call, "V", &box->V);
    zk_write(call, "body", box->body, sizeof box->body);
    zk_write(call, "tag", box->tag, sizeof box->tag);
}

zk_status ecies_read(zk_call *call, zk_bytes *from, ecies_box *box) {
    ZK_TRY(g1_read(call, from, &box->V));
    ZK_TRY(zk_read(call, from, box->body, sizeof box->body));
    return zk_read(call, from, box->tag, sizeof box->tag);
}
