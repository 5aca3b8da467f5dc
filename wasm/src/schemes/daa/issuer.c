#include "schemes/daa/issuer.h"

static size_t key_point_bytes(void) {
    return DAA_KEY_SHAPE.count * G2_BYTES;
}

static void encode_key_points(uint8_t *out, const g2_point *points) {
    for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) g2_to_bytes(out + i * G2_BYTES, &points[i]);
}

static size_t prefix_bytes(void) {
    return DAA_KEY_SHAPE.is_prefixed ? 1 : 0;
}

void daa_key_generator(g2_point *generator) {
    *generator = g2_generator;
    if (DAA_KEY_SHAPE.negates_generator) g2_negate(generator, generator);
}

static void key_challenge(scalar *h, const daa_public_key *key, const g2_point *generator, const g2_point *points,
                          const g2_point *commitments) {
    if (DAA_KEY_SHAPE.challenge != NULL) {
        DAA_KEY_SHAPE.challenge(h, generator, points, commitments);
        return;
    }
    uint8_t encoded[sizeof key->points];
    zk_sha256 hash;
    encode_key_points(encoded, commitments);
    curve_hash_start(&hash, DAA_KEY_SHAPE.tag);
    zk_tagged_add(&hash, key->points, key_point_bytes());
    zk_tagged_add(&hash, encoded, key_point_bytes());
    curve_hash_to_scalar(&hash, h);
}

static void add_generators(daa_public_key *key) {
    if (DAA_KEY_SHAPE.derive_generators != NULL) DAA_KEY_SHAPE.derive_generators(key->generators);
}

static void write_public_key(zk_call *call, const daa_public_key *key) {
    const daa_key_shape *shape = &DAA_KEY_SHAPE;
    for (size_t i = 0; i < shape->count; i++) {
        uint8_t encoded[1 + G2_BYTES] = {DAA_UNCOMPRESSED};
        memcpy(encoded + prefix_bytes(), key->points + i * G2_BYTES, G2_BYTES);
        zk_write(call, shape->points[i], encoded, prefix_bytes() + G2_BYTES);
    }
    scalar_write(call, "h", &key->h);
    for (size_t i = 0; i < shape->count; i++) scalar_write(call, shape->responses[i], &key->s[i]);
}

static zk_status skip_prefix(zk_call *call, zk_bytes *from) {
    uint8_t prefix = DAA_UNCOMPRESSED;
    ZK_TRY(zk_read(call, from, &prefix, prefix_bytes()));
    ZK_CHECK(zk_declassified(prefix == DAA_UNCOMPRESSED), "point-prefix"); /* it is the public key */
    return ZK_OK;
}

static zk_status read_key_proof(zk_call *call, zk_bytes *from, daa_public_key *key) {
    ZK_TRY(scalar_read(call, from, &key->h));
    for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) ZK_TRY(scalar_read(call, from, &key->s[i]));
    return ZK_OK;
}

zk_status daa_generate_key(void *state, zk_call *call) {
    daa_issuer *issuer = state;
    daa_public_key *key = &issuer->key;
    ZK_REQUIRE(!issuer->has_key, ZK_OUT_OF_ORDER, "it already has a key");
    g2_point points[DAA_KEY_MAX_POINTS];
    g2_point commitments[DAA_KEY_MAX_POINTS];
    g2_point generator;
    scalar r[DAA_KEY_MAX_POINTS];
    daa_key_generator(&generator);
    for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) scalar_random(&issuer->secret[i], call->rng);
    for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) {
        scalar_show(call, DAA_KEY_SHAPE.secrets[i], &issuer->secret[i]);
        scalar_random(&r[i], call->rng);
        g2_mul(&points[i], &issuer->secret[i], &generator);
        g2_mul(&commitments[i], &r[i], &generator);
    }
    encode_key_points(key->points, points);
    key_challenge(&key->h, key, &generator, points, commitments);
    for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) scalar_add_product(&key->s[i], &r[i], &key->h, &issuer->secret[i]);
    zk_wipe(r, sizeof r);
    zk_declassify(key, sizeof *key); /* it is the public key */
    add_generators(key);
    issuer->has_key = true;
    return daa_send_public_key(issuer, call);
}

zk_status daa_send_public_key(void *state, zk_call *call) {
    const daa_issuer *issuer = state;
    ZK_REQUIRE(issuer->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    write_public_key(call, &issuer->key);
    return zk_send(call, "public-key");
}

zk_status daa_admit(void *state, zk_call *call) {
    daa_issuer *issuer = state;
    g1_point key;
    uint8_t member[LONGEST_MEMBER_BYTES] = {0};
    ZK_TRY(g1_read_all(call, call->input[0], &key));
    g1_to_bytes(member, &key);
    return zk_list_add(&issuer->members, call, member);
}

zk_status daa_send_members(void *state, zk_call *call) {
    const daa_issuer *issuer = state;
    return members_send_page(&issuer->members, call);
}

void daa_issuer_save(const void *state, zk_call *call) {
    const daa_issuer *issuer = state;
    zk_write_flag(call, "hasKey", issuer->has_key);
    if (issuer->has_key) {
        for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) scalar_write(call, "secret", &issuer->secret[i]);
        write_public_key(call, &issuer->key);
    }
    zk_list_save(&issuer->members, call);
}

zk_status daa_issuer_load(void *state, zk_call *call, zk_bytes *saved) {
    daa_issuer *issuer = state;
    ZK_TRY(zk_read_flag(call, saved, &issuer->has_key));
    if (issuer->has_key) {
        for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) ZK_TRY(scalar_read(call, saved, &issuer->secret[i]));
        for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) {
            ZK_TRY(skip_prefix(call, saved));
            ZK_TRY(zk_read(call, saved, issuer->key.points + i * G2_BYTES, G2_BYTES));
        }
        add_generators(&issuer->key);
        ZK_TRY(read_key_proof(call, saved, &issuer->key));
        zk_declassify(&issuer->key, sizeof issuer->key); /* it is the public key */
    }
    return zk_list_load(&issuer->members, call, saved);
}

static zk_status check_key_proof(zk_call *call, zk_bytes proof, daa_public_key *key, const g2_point *generator,
                                 const g2_point *points) {
    ZK_TRY(read_key_proof(call, &proof, key));
    ZK_TRY(zk_read_end(call, proof));
    g2_point commitments[DAA_KEY_MAX_POINTS];
    scalar h;
    for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) {
        g2_recommit_vartime(&commitments[i], &key->s[i], generator, &key->h, &points[i]);
    }
    key_challenge(&h, key, generator, points, commitments);
    ZK_CHECK(scalar_equal(&h, &key->h), "key-proof");
    return ZK_OK;
}

static zk_status trust_key(daa_trusted_key *trusted, zk_call *call, zk_bytes encoded, const g2_point *generator,
                           bool needs_proof) {
    daa_public_key key = {0};
    g2_point points[DAA_KEY_MAX_POINTS];
    for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) {
        ZK_TRY(skip_prefix(call, &encoded));
        ZK_TRY(g2_read(call, &encoded, &points[i]));
    }
    encode_key_points(key.points, points);
    if (needs_proof || encoded.len > 0) ZK_TRY(check_key_proof(call, encoded, &key, generator, points));
    if (trusted->present) {
        ZK_CHECK(zk_equal(key.points, trusted->key.points, key_point_bytes()), "pinned-key");
        return ZK_OK;
    }
    zk_mark("Precomputation", 0, 0);
    for (size_t i = 0; i < DAA_KEY_SHAPE.count; i++) pairing_prepare(&trusted->lines.key[i], &points[i]);
    pairing_prepare(&trusted->lines.generator, generator);
    add_generators(&key);
    trusted->key = key;
    trusted->present = true;
    return ZK_OK;
}

zk_status daa_trust(daa_trusted_key *trusted, zk_call *call, zk_bytes encoded) {
    g2_point generator;
    daa_key_generator(&generator);
    return trust_key(trusted, call, encoded, &generator, true);
}

zk_status daa_trust_group_key(daa_trusted_key *trusted, zk_call *call, zk_bytes encoded, const g2_point *generator) {
    return trust_key(trusted, call, encoded, generator, false);
}

zk_status daa_trust_input(void *state, zk_call *call) {
    return daa_trust(state, call, call->input[0]);
}

void daa_trusted_key_save(const daa_trusted_key *trusted, zk_call *call) {
    zk_write_flag(call, "hasKey", trusted->present);
    if (trusted->present) write_public_key(call, &trusted->key);
}

zk_status daa_trusted_key_load(daa_trusted_key *trusted, zk_call *call, zk_bytes *saved) {
    bool present;
    uint8_t encoded[SCALAR_BYTES + DAA_KEY_MAX_POINTS * (1 + G2_BYTES + SCALAR_BYTES)];
    size_t len = SCALAR_BYTES + DAA_KEY_SHAPE.count * (prefix_bytes() + G2_BYTES + SCALAR_BYTES);
    ZK_TRY(zk_read_flag(call, saved, &present));
    if (!present) return ZK_OK;
    ZK_TRY(zk_read(call, saved, encoded, len));
    zk_declassify(encoded, len); /* it is the public key */
    return daa_trust(trusted, call, zk_view(encoded, len));
}
