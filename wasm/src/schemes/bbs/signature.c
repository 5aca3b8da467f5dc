#include "schemes/bbs/signature.h"

#include "pairing/long_sum.h"

void bbs_derive_public_key(uint8_t out[G2_BYTES], const scalar *secret) {
    g2_point W;
    g2_mul(&W, secret, &g2_generator);
    g2_to_bytes(out, &W);
    zk_declassify(out, G2_BYTES); /* it is the public key */
}

zk_status bbs_decode_public_key(g2_point *out, zk_call *call, zk_bytes encoded) {
    ZK_TRY(zk_expect_length(call, encoded, G2_BYTES));
    return g2_read(call, &encoded, out);
}

zk_status bbs_trust(bbs_public_key *key, zk_call *call, zk_bytes encoded) {
    g2_point W;
    ZK_TRY(bbs_decode_public_key(&W, call, encoded));
    if (key->present) {
        ZK_CHECK(zk_equal(key->bytes, encoded.data, G2_BYTES), "pinned-key");
        return ZK_OK;
    }
    g2_to_bytes(key->bytes, &W);
    pairing_prepare(&key->lines, &W);
    key->present = true;
    return ZK_OK;
}

zk_status bbs_lay_out(bbs_layout *layout, zk_call *call) {
    uint64_t messages = (uint64_t)layout->signer_count + layout->prover_count + layout->secret_count;
    ZK_CHECK(messages <= BBS_MOST_MESSAGES, "message-count");
    layout->value_count = (size_t)messages + (layout->api != BBS_CORE);
    const size_t counts[] = {1 + layout->signer_count, layout->value_count - layout->signer_count};
    for (bbs_owner owner = BBS_SIGNER; owner < BBS_OWNERS; owner++) {
        ZK_TRY(
            bbs_provide_generators(&layout->generators[owner], call, layout->suite, layout->api, owner, counts[owner]));
    }
    return ZK_OK;
}

const bbs_generator *bbs_generator_of(const bbs_layout *layout, size_t index) {
    if (index < layout->signer_count) return &layout->generators[BBS_SIGNER][1 + index];
    return &layout->generators[BBS_PROVER][index - layout->signer_count];
}

void bbs_bind(bbs_layout *layout, const uint8_t public_key[G2_BYTES], zk_bytes header) {
    char space[BBS_MOST_TAG_BYTES];
    zk_bytes api_id = bbs_tag(space, layout->suite, layout->api, "");
    bool counts_secrets = layout->api == BBS_PSEUDONYMS;
    zk_expander hash;
    zk_expand_start(&hash, layout->suite->kind);
    zk_expand_absorb(&hash, public_key, G2_BYTES);
    bbs_hash_number(&hash, layout->value_count);
    zk_expand_absorb(&hash, layout->generators[BBS_SIGNER]->bytes, G1_BYTES);
    for (size_t i = 0; i < layout->value_count; i++)
        zk_expand_absorb(&hash, bbs_generator_of(layout, i)->bytes, G1_BYTES);
    zk_expand_absorb(&hash, api_id.data, api_id.len);
    bbs_hash_number(&hash, header.len + (counts_secrets ? 8 : 0));
    zk_expand_absorb(&hash, header.data, header.len);
    if (counts_secrets) bbs_hash_number(&hash, layout->secret_count);
    bbs_hash_finish(&layout->domain, &hash, layout->suite, layout->api, "H2S_");
}

void bbs_sum_values(g1_point *B, const bbs_layout *layout, const bbs_value *values, size_t count) {
    g1_long_sum disclosed = {.is_public = true};
    g1_long_sum hidden = {.is_public = false};
    g1_long_sum_add_point(&disclosed, &layout->suite->P1);
    g1_long_sum_add(&disclosed, &layout->domain, &layout->generators[BBS_SIGNER]->point);
    for (size_t i = 0; i < count; i++) {
        g1_long_sum_add(values[i].is_disclosed ? &disclosed : &hidden, &values[i].value,
                        &bbs_generator_of(layout, i)->point);
    }
    g1_long_sum_finish(B, &disclosed);
    g1_long_sum_add_point(&hidden, B);
    g1_long_sum_finish(B, &hidden);
}

void bbs_finish_signature(bbs_signature *signature, const scalar *secret, const g1_point *B) {
    scalar inverse;
    scalar_add(&inverse, secret, &signature->e);
    scalar_invert(&inverse, &inverse);
    g1_mul(&signature->A, &inverse, B);
    zk_wipe(&inverse, sizeof inverse);
}

void bbs_sign(bbs_signature *signature, const bbs_layout *layout, const scalar *secret, const bbs_value *values) {
    zk_expander hash;
    g1_point B;
    zk_expand_start(&hash, layout->suite->kind);
    bbs_hash_scalar(&hash, secret);
    for (size_t i = 0; i < layout->value_count; i++) bbs_hash_scalar(&hash, &values[i].value);
    bbs_hash_scalar(&hash, &layout->domain);
    bbs_hash_finish(&signature->e, &hash, layout->suite, layout->api, "H2S_");
    bbs_sum_values(&B, layout, values, layout->value_count);
    bbs_finish_signature(signature, secret, &B);
}

void bbs_write_signature(zk_call *call, const bbs_signature *signature) {
    g1_write(call, "A", &signature->A);
    scalar_write(call, "e", &signature->e);
}

zk_status bbs_read_signature(zk_call *call, zk_bytes *from, bbs_signature *signature) {
    ZK_TRY(g1_read(call, from, &signature->A));
    return bbs_read_scalar(call, from, &signature->e);
}

zk_status bbs_check_pairing(zk_call *call, const bbs_suite *suite, const bbs_public_key *key, const g1_point *A,
                            const g1_point *multiple) {
    g1_point opposite;
    fp12 product;
    g1_negate(&opposite, multiple);
    pairing_product(&product, (pairing_term[]){{A, &key->lines}, {&opposite, &suite->generator_lines}}, 2);
    zk_declassify(&product, sizeof product); /* it is 1, unless the step refuses */
    ZK_CHECK(fp12_is_one(&product), "credential");
    return ZK_OK;
}

zk_status bbs_check_signature(zk_call *call, const bbs_suite *suite, const bbs_public_key *key,
                              const bbs_signature *signature, const g1_point *B) {
    g1_long_sum sum = {.is_public = false};
    g1_point multiple;
    g1_negate(&multiple, &signature->A);
    g1_long_sum_add(&sum, &signature->e, &multiple);
    g1_long_sum_add_point(&sum, B);
    g1_long_sum_finish(&multiple, &sum);
    return bbs_check_pairing(call, suite, key, &signature->A, &multiple);
}
