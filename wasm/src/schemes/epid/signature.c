#include "schemes/epid/signature.h"

#include "pairing/long_sum.h"

static size_t basic_len(epid_form form) {
    return 3 * EPID_POINT_BYTES + (1 + EPID_RESPONSES) * SCALAR_BYTES + (form == EPID_SPLIT ? EPID_NONCE_BYTES : 0);
}

static size_t proof_len(epid_form form) {
    return EPID_POINT_BYTES + 3 * SCALAR_BYTES + (form == EPID_SPLIT ? EPID_NONCE_BYTES : 0);
}

void epid_basic_text(epid_text *text, const epid_group *group, epid_form form, const epid_basic *basic,
                     const g1_point *R1, const g1_point paired[2]) {
    const g1_point *points[] = {&basic->B, &basic->K, &basic->T, R1};
    fp12 R2;
    scalar inner;
    epid_pair(&R2, group, &paired[0], &paired[1]);
    text->len = 0;
    epid_add_parameters(text, group, form);
    for (size_t i = 0; i < ZK_COUNT(points); i++) epid_add_point(text, points[i]);
    epid_add_pairing(text, &R2);
    epid_hash_with_message(&inner, group, text, &(epid_message){0});
    text->len = 0;
    epid_add_scalar(text, &inner);
}

void epid_entry_text(epid_text *text, const epid_basic *basic, const g1_point entry[2], const g1_point own[3]) {
    const g1_point *points[] = {&basic->B, &basic->K, &entry[0], &entry[1], &own[0], &own[1], &own[2]};
    text->len = 0;
    epid_add_order_and_generator(text);
    for (size_t i = 0; i < ZK_COUNT(points); i++) epid_add_point(text, points[i]);
}

epid_form epid_form_of(zk_bytes signature) {
    size_t proofs_at = basic_len(EPID_SPLIT) + 8;
    if (signature.len < proofs_at) return EPID_PLAIN;
    uint64_t count = zk_load_be32(signature.data + proofs_at - 4);
    return count * proof_len(EPID_SPLIT) == signature.len - proofs_at ? EPID_SPLIT : EPID_PLAIN;
}

zk_status epid_send_signature(zk_call *call, zk_bytes encoded, const char *name) {
    static const epid_field BASIC[] = {
        {"B", EPID_POINT_BYTES}, {"K", EPID_POINT_BYTES}, {"T", EPID_POINT_BYTES},
        {"c", SCALAR_BYTES},     {"sx", SCALAR_BYTES},    {"sf", SCALAR_BYTES},
        {"sa", SCALAR_BYTES},    {"sb", SCALAR_BYTES},    {0},
    };
    ZK_TRY(epid_write_fields(call, &encoded, BASIC));
    if (EPID_FORM == EPID_SPLIT)
        ZK_TRY(epid_write_fields(call, &encoded, (epid_field[]){{"k", EPID_NONCE_BYTES}, {0}}));
    ZK_TRY(epid_write_fields(call, &encoded, (epid_field[]){{"version", 4}, {"count", 4}, {0}}));
    if (encoded.len > 0) zk_write(call, "proofs", encoded.data, encoded.len);
    return zk_send(call, name);
}

static zk_status read_signature(zk_call *call, const epid_group *group, zk_bytes encoded, epid_signature *signature) {
    epid_basic *basic = &signature->basic;
    g1_point *points[] = {&basic->B, &basic->K, &basic->T};
    for (size_t i = 0; i < ZK_COUNT(points); i++) ZK_TRY(epid_read_point(call, &encoded, points[i]));
    ZK_TRY(epid_read_proof(call, &encoded, group, signature->form, &basic->challenge, basic->s, EPID_RESPONSES));
    return epid_read_entries(call, encoded, &signature->proofs, proof_len(signature->form));
}

zk_status epid_check_basic(zk_call *call, const epid_group *group, zk_bytes encoded, const epid_message *message,
                           const zk_bytes *basename, epid_signature *signature) {
    const epid_basic *basic = &signature->basic;
    const scalar *s = basic->s;
    const scalar *e = &basic->challenge.e;
    ZK_TRY(read_signature(call, group, encoded, signature));
    if (basename != NULL) {
        uint8_t counter[EPID_COUNTER_BYTES];
        g1_point B;
        ZK_TRY(epid_hash_to_point_vartime(call, &B, counter, group->hash, *basename));
        ZK_CHECK(fp_equal(&B.x, &basic->B.x) && fp_equal(&B.y, &basic->B.y), "basename");
    }

    g1_point R1;
    g1_point minus_T;
    g1_point paired[2];
    g1_recommit_vartime(&R1, &s[EPID_F], &basic->B, e, &basic->K);
    g1_negate(&minus_T, &basic->T);
    const g1_term terms[] = {
        {&s[EPID_F], &group->base_of_f[signature->form]},
        {&s[EPID_B], &group->h2},
        {e, &g1_generator},
        {&s[EPID_X], &minus_T},
    };
    g1_affine_sum_vartime(&paired[0], terms, ZK_COUNT(terms));
    g1_recommit_vartime(&paired[1], &s[EPID_A], &group->h2, e, &basic->T);

    epid_text text;
    scalar c;
    epid_basic_text(&text, group, signature->form, basic, &R1, paired);
    epid_hash_with_message(&c, group, &text, message);
    ZK_CHECK(scalar_equal(&c, &basic->challenge.c), "signature-proof");
    return ZK_OK;
}

static zk_status check_entry_proof(zk_call *call, const epid_group *group, const epid_signature *signature,
                                   const epid_message *message, const g1_point entry[2], zk_bytes proof) {
    const epid_basic *basic = &signature->basic;
    epid_challenge challenge;
    g1_point own[3];
    scalar s[2];
    ZK_CHECK(!zk_is_zero(proof.data, EPID_POINT_BYTES), "revoked-signature");
    ZK_TRY(epid_read_point(call, &proof, &own[0]));
    ZK_TRY(epid_read_proof(call, &proof, group, signature->form, &challenge, s, ZK_COUNT(s)));
    g1_affine_sum_vartime(&own[1], (g1_term[]){{&s[0], &basic->K}, {&s[1], &basic->B}}, 2);
    g1_negate(&own[2], &own[0]);
    g1_affine_sum_vartime(&own[2], (g1_term[]){{&s[0], &entry[1]}, {&s[1], &entry[0]}, {&challenge.e, &own[2]}}, 3);

    epid_text text;
    scalar c;
    epid_entry_text(&text, basic, entry, own);
    epid_hash_with_message(&c, group, &text, message);
    ZK_CHECK(scalar_equal(&c, &challenge.c), "non-revocation-proof");
    return ZK_OK;
}

zk_status epid_check_against_list(zk_call *call, const epid_group *group, const epid_signature *signature,
                                  const epid_message *message, const epid_list *list) {
    const epid_list *proofs = &signature->proofs;
    size_t len = proof_len(signature->form);
    ZK_CHECK(proofs->version == list->version && proofs->count == list->count, "list-version");
    if (list->count > 0) zk_mark("Non-revocation Check", 0, 0);
    for (size_t i = 0; i < zk_min(list->count, proofs->count); i++) {
        g1_point entry[2];
        ZK_TRY(epid_read_entry(call, list, i, entry));
        ZK_TRY(check_entry_proof(call, group, signature, message, entry, zk_view(proofs->entries + i * len, len)));
    }
    return ZK_OK;
}
