#include "schemes/ecdsa/nonce.h"

#include "base/secret.h"

_Static_assert(CURVE_BYTES - SHA256_BYTES == 0, "one block of output is one candidate");

static void advance_value(nonce_generator *generator) {
    zk_hmac(generator->value, generator->key, &(zk_bytes){generator->value, SHA256_BYTES}, 1);
}

static void renew_key(nonce_generator *generator, uint8_t round, zk_bytes material, zk_bytes fresh) {
    zk_bytes parts[] = {zk_view(generator->value, SHA256_BYTES), zk_view(&round, 1), material, fresh};
    zk_hmac(generator->key, generator->key, parts, ZK_COUNT(parts));
    advance_value(generator);
}

void nonce_start(nonce_generator *generator, const scalar *d, const scalar *e, zk_bytes fresh) {
    uint8_t material[2][CURVE_BYTES];
    scalar_to_bytes(material[0], d);
    scalar_to_bytes(material[1], e);
    *generator = (nonce_generator){0};
    memset(generator->value, 1, SHA256_BYTES);
    for (uint8_t round = 0; round < 2; round++) renew_key(generator, round, zk_view(material, sizeof material), fresh);
    zk_wipe(material, sizeof material);
}

void nonce_draw(nonce_generator *generator, scalar *k) {
    for (bool is_kept = false; !is_kept; generator->has_drawn = true) {
        if (generator->has_drawn) renew_key(generator, 0, zk_text(""), zk_text(""));
        advance_value(generator);
        /* A refused number is not used. */
        is_kept = zk_declassified(scalar_from_bytes(k, generator->value)) && !zk_declassified(scalar_is_zero(k));
    }
}
