#include "schemes/epid/group.h"

#include "hash/sha512.h"

enum { H1_AT = EPID_GID_BYTES, H2_AT = H1_AT + EPID_POINT_BYTES };

zk_status epid_trust(epid_group *group, zk_call *call, zk_bytes encoded, epid_hash hash) {
    ZK_TRY(zk_expect_length(call, encoded, EPID_KEY_BYTES));
    epid_hash named = encoded.data[1] & 0xF;
    ZK_CHECK(encoded.data[0] >> 4 == 0 && named < EPID_HASHES, "group-id");
    zk_bytes points = zk_view(encoded.data + H1_AT, EPID_KEY_BYTES - H1_AT);
    g1_point h[2];
    g2_point twist_point;
    for (size_t i = 0; i < 2; i++) ZK_TRY(epid_read_point(call, &points, &h[i]));
    ZK_TRY(epid_read_twist_point(call, &points, &twist_point));
    if (group->present) {
        ZK_CHECK(zk_equal(group->bytes, encoded.data, EPID_KEY_BYTES), "pinned-key");
        return ZK_OK;
    }

    memcpy(group->bytes, encoded.data, EPID_KEY_BYTES);
    group->hash = hash < EPID_HASHES ? hash : named % EPID_HASHES;
    group->base_of_f[EPID_PLAIN] = h[0];
    group->h2 = h[1];
    zk_bytes h1 = zk_view(group->bytes + H1_AT, EPID_POINT_BYTES);
    ZK_TRY(epid_hash_to_point_vartime(call, &group->base_of_f[EPID_SPLIT], group->base_seed, group->hash, h1));
    memcpy(group->base_seed + EPID_COUNTER_BYTES, h1.data, h1.len);
    pairing_prepare(&group->key_lines, &twist_point);
    epid_twist_generator(&twist_point);
    pairing_prepare(&group->generator_lines, &twist_point);
    group->present = true;
    return ZK_OK;
}

zk_status epid_trust_input(void *state, zk_call *call) {
    return epid_trust(state, call, call->input[0], EPID_HASHES);
}

void epid_group_save(const epid_group *group, zk_call *call) {
    zk_write_flag(call, "hasGroup", group->present);
    if (group->present) zk_write(call, "groupKey", group->bytes, EPID_KEY_BYTES);
}

zk_status epid_group_load(epid_group *group, zk_call *call, zk_bytes *saved) {
    bool present;
    uint8_t encoded[EPID_KEY_BYTES];
    ZK_TRY(zk_read_flag(call, saved, &present));
    if (!present) return ZK_OK;
    ZK_TRY(zk_read(call, saved, encoded, sizeof encoded));
    zk_declassify(encoded, sizeof encoded); /* it is the public key */
    return epid_trust(group, call, zk_view(encoded, sizeof encoded), EPID_HASHES);
}

zk_status epid_expect_gid(const epid_group *group, zk_call *call, zk_bytes *from) {
    uint8_t gid[EPID_GID_BYTES];
    ZK_TRY(zk_read(call, from, gid, sizeof gid));
    ZK_CHECK(zk_declassified(zk_equal(gid, group->bytes, sizeof gid)), "group-id"); /* it is in the public key */
    return ZK_OK;
}

zk_status epid_h2_of(zk_call *call, g1_point *out, const uint8_t gid[EPID_GID_BYTES],
                     const uint8_t authority[P256_POINT_BYTES]) {
    static const char TAG[] = "attestlab/epid/h2";
    uint8_t counter[EPID_COUNTER_BYTES];
    epid_text text = {0};
    epid_add(&text, TAG, sizeof TAG - 1);
    epid_add(&text, gid, EPID_GID_BYTES);
    epid_add(&text, authority, P256_POINT_BYTES);
    return epid_hash_to_point_vartime(call, out, counter, EPID_SHA256, epid_bytes_of(&text));
}

zk_status epid_h1_of(zk_call *call, g1_point *out, const g1_point *h2) {
    uint8_t counter[EPID_COUNTER_BYTES];
    epid_text text = {0};
    epid_add_point(&text, h2);
    return epid_hash_to_point_vartime(call, out, counter, EPID_SHA256, epid_bytes_of(&text));
}

void epid_add_parameters(epid_text *text, const epid_group *group, epid_form form) {
    epid_add_order_and_generator(text);
    epid_add(text, EPID_G2_BYTES, G2_BYTES);
    epid_add_point(text, &group->base_of_f[form]);
    epid_add(text, group->bytes + H2_AT, EPID_KEY_BYTES - H2_AT);
}

void epid_pair(fp12 *out, const epid_group *group, const g1_point *left, const g1_point *right) {
    pairing_product(out, (pairing_term[]){{left, &group->generator_lines}, {right, &group->key_lines}}, 2);
}

void epid_hash_with_message(scalar *c, const epid_group *group, const epid_text *text, const epid_message *message) {
    epid_hash_to_scalar(c, group->hash, (zk_bytes[]){epid_bytes_of(text), message->nonce, message->rest}, 3);
}

void epid_add_proof(epid_text *text, epid_form form, const epid_challenge *challenge, const scalar *responses,
                    size_t count) {
    epid_add_scalar(text, &challenge->c);
    for (size_t i = 0; i < count; i++) epid_add_scalar(text, &responses[i]);
    if (form == EPID_SPLIT) epid_add(text, challenge->k, sizeof challenge->k);
}

zk_status epid_read_proof(zk_call *call, zk_bytes *from, const epid_group *group, epid_form form,
                          epid_challenge *challenge, scalar *responses, size_t count) {
    ZK_TRY(scalar_read(call, from, &challenge->c));
    for (size_t i = 0; i < count; i++) ZK_TRY(scalar_read(call, from, &responses[i]));
    challenge->e = challenge->c;
    if (form == EPID_PLAIN) return ZK_OK;

    uint8_t padded[SHA512_BYTES] = {0};
    size_t len = epid_digest_len(group->hash);
    ZK_TRY(zk_read(call, from, challenge->k, sizeof challenge->k));
    scalar_to_bytes(padded + len - SCALAR_BYTES, &challenge->c);
    epid_hash_to_scalar(&challenge->e, group->hash,
                        (zk_bytes[]){zk_view(challenge->k, sizeof challenge->k), zk_view(padded, len)}, 2);
    return ZK_OK;
}
