/* ML-DSA (FIPS 204), without its variant that hashes the message first.
 *
 * Parameters: `set`; `deterministic`, which signs with zeros in place of fresh bytes; and `externalMu`, with which the
 * message is mu itself. */
#include "schemes/signing/signer.h"

#include "base/params.h"
#include "schemes/ml-dsa/signature.h"

const size_t SIGNER_SEED_BYTES = DSA_SEED_BYTES;

struct signer {
    bool is_deterministic;
    bool takes_mu;
    zk_stream message;
    uint8_t mu[DSA_HASH_BYTES];
    size_t mu_len; /* more than fits is counted as one byte more */
    dsa_key key;
    dsa_signature signature;
};

zk_status signer_create(signer **created, zk_call *call, zk_bytes params) {
    signer *own = *created = zk_alloc(sizeof *own);
    ZK_ALLOCATED(own);
    zk_bytes name;
    if (zk_param_text(params, "set", &name)) own->key.set = dsa_set_named(name);
    ZK_REQUIRE(own->key.set != NULL, ZK_BAD_ARGUMENT, "set must be 44, 65 or 87");
    own->is_deterministic = zk_param_is_set(params, "deterministic");
    own->takes_mu = zk_param_is_set(params, "externalMu");
    return ZK_OK;
}

void signer_destroy(signer *own) {
    zk_free(own, sizeof *own);
}

void signer_derive_key(signer *own, zk_call *call, const uint8_t *seed) {
    dsa_derive_key(&own->key, call, seed);
}

/* The standard lets the seed stand for the key. */
zk_status signer_read_secret_key(signer *own, zk_call *call, zk_bytes encoded) {
    if (encoded.len == DSA_SEED_BYTES) {
        dsa_derive_key(&own->key, call, encoded.data);
        return ZK_OK;
    }
    ZK_TRY(zk_expect_length(call, encoded, dsa_secret_key_bytes(own->key.set)));
    ZK_REQUIRE(dsa_decode_secret_key(&own->key, encoded.data), ZK_BAD_STATE,
               "the parts of the key are out of range or do not agree");
    return ZK_OK;
}

void signer_write_secret_key(const signer *own, zk_call *call) {
    zk_write(call, "sk", own->key.secret, dsa_secret_key_bytes(own->key.set));
}

zk_status signer_write_public_key(signer *own, zk_call *call) {
    uint8_t encoded[DSA_MAX_PUBLIC_BYTES];
    dsa_encode_public_key(&own->key, encoded);
    zk_write(call, "ρ", encoded, DSA_SEED_BYTES);
    zk_write(call, "t1", encoded + DSA_SEED_BYTES, dsa_public_key_bytes(own->key.set) - DSA_SEED_BYTES);
    return ZK_OK;
}

zk_status signer_read_public_key(signer *own, zk_call *call, zk_bytes encoded) {
    ZK_TRY(zk_expect_length(call, encoded, dsa_public_key_bytes(own->key.set)));
    dsa_decode_public_key(&own->key, encoded.data);
    return ZK_OK;
}

zk_status signer_start_message(signer *own, zk_call *call, zk_bytes context) {
    ZK_REQUIRE(context.len <= UINT8_MAX, ZK_BAD_ARGUMENT, "a context has at most 255 bytes");
    ZK_REQUIRE(context.len == 0 || !own->takes_mu, ZK_BAD_ARGUMENT, "an external mu already covers the context");
    own->mu_len = 0;
    zk_stream_start(&own->message, ZK_SHAKE256);
    zk_stream_absorb(&own->message, own->key.tr, sizeof own->key.tr);
    zk_stream_absorb(&own->message, (uint8_t[]){0, (uint8_t)context.len}, 2);
    zk_stream_absorb(&own->message, context.data, context.len);
    return ZK_OK;
}

void signer_absorb(signer *own, zk_bytes piece) {
    if (!own->takes_mu) {
        zk_stream_absorb(&own->message, piece.data, piece.len);
        return;
    }
    if (own->mu_len + piece.len <= sizeof own->mu) zk_copy(own->mu + own->mu_len, piece.data, piece.len);
    own->mu_len = zk_min(own->mu_len + piece.len, sizeof own->mu + 1);
}

static zk_status finish_mu(signer *own, zk_call *call) {
    if (own->takes_mu) {
        ZK_REQUIRE(own->mu_len == sizeof own->mu, ZK_BAD_ARGUMENT, "an external mu has 64 bytes");
    } else {
        zk_stream_finish(&own->message);
        zk_stream_read(&own->message, own->mu, sizeof own->mu);
    }
    if (zk_inspected(call)) zk_show("μ", ZK_AS_BYTES, own->mu, sizeof own->mu);
    return ZK_OK;
}

zk_status signer_sign(signer *own, zk_call *call) {
    uint8_t rnd[DSA_SEED_BYTES] = {0};
    ZK_TRY(finish_mu(own, call));
    if (!own->is_deterministic) zk_stream_read(call->rng, rnd, sizeof rnd);
    bool is_signed = dsa_sign(&own->key, call, &own->signature, own->mu, rnd);
    zk_wipe(rnd, sizeof rnd);
    ZK_REQUIRE(is_signed, ZK_BAD_STATE, "the secret key is malformed, and no attempt with it is kept");
    return dsa_write_signature(own->key.set, call, &own->signature);
}

zk_status signer_read_signature(signer *own, zk_call *call, zk_bytes signature) {
    return dsa_read_signature(own->key.set, call, &own->signature, signature);
}

zk_status signer_verify(signer *own, zk_call *call) {
    ZK_TRY(finish_mu(own, call));
    ZK_CHECK(dsa_verify(&own->key, call, &own->signature, own->mu), "signature");
    return ZK_OK;
}
