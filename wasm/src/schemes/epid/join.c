#include "schemes/epid/join.h"

#include "hash/tagged.h"

void epid_join_text(epid_text *text, const epid_group *group, const epid_join_request *request, const g1_point *R,
                    const uint8_t nonce[EPID_NONCE_BYTES]) {
    text->len = 0;
    epid_add_parameters(text, group, request->form);
    epid_add_point(text, &request->F);
    epid_add_point(text, R);
    epid_add(text, nonce, EPID_NONCE_BYTES);
}

void epid_bound_nonce(uint8_t out[EPID_NONCE_BYTES], const uint8_t issuer_nonce[EPID_NONCE_BYTES], const g1_point *tpk,
                      const g1_point *E) {
    epid_text points = {0};
    zk_sha256 hash;
    epid_add_point(&points, tpk);
    epid_add_point(&points, E);
    zk_tagged_start(&hash, "epid/join");
    zk_tagged_add(&hash, issuer_nonce, EPID_NONCE_BYTES);
    zk_tagged_add(&hash, points.data, points.len);
    zk_tagged_finish(&hash, out, EPID_NONCE_BYTES);
}

/* A split request ends in the counter and the y of its base. */
static void add_base_hint(epid_text *text, const epid_group *group, epid_form form) {
    if (form != EPID_SPLIT) return;
    uint8_t y[CURVE_BYTES];
    fp_to_bytes(y, &group->base_of_f[form].y);
    epid_add(text, group->base_seed, EPID_COUNTER_BYTES);
    epid_add(text, y, sizeof y);
}

void epid_add_join_request(epid_text *text, const epid_group *group, const epid_join_request *request) {
    epid_add_point(text, &request->F);
    epid_add_proof(text, request->form, &request->challenge, &request->s, 1);
    add_base_hint(text, group, request->form);
}

zk_status epid_send_join_response(zk_call *call, zk_bytes response, const char *name) {
    static const epid_field FIELDS[] = {
        {"tpk", G1_BYTES}, {"F", EPID_POINT_BYTES}, {"c", SCALAR_BYTES}, {"s", SCALAR_BYTES}, {0}};
    static const epid_field IF_SPLIT[] = {{"k", EPID_NONCE_BYTES}, {"j", EPID_COUNTER_BYTES}, {"y", CURVE_BYTES}, {0}};
    ZK_TRY(epid_write_fields(call, &response, FIELDS));
    if (EPID_FORM == EPID_SPLIT) ZK_TRY(epid_write_fields(call, &response, IF_SPLIT));
    ZK_TRY(zk_read_end(call, response));
    return zk_send(call, name);
}

zk_status epid_read_join_request(zk_call *call, zk_bytes from, const epid_group *group, epid_join_request *request) {
    epid_text hint = {0};
    zk_bytes sent;
    add_base_hint(&hint, group, request->form);
    ZK_TRY(epid_read_point(call, &from, &request->F));
    ZK_TRY(epid_read_proof(call, &from, group, request->form, &request->challenge, &request->s, 1));
    ZK_TRY(zk_read_view(call, &from, &sent, hint.len));
    ZK_CHECK(zk_equal(sent.data, hint.data, hint.len), "join-proof");
    return zk_read_end(call, from);
}

zk_status epid_check_join_request(zk_call *call, const epid_group *group, const epid_join_request *request,
                                  const uint8_t nonce[EPID_NONCE_BYTES]) {
    epid_text text;
    g1_point R;
    scalar c;
    g1_recommit_vartime(&R, &request->s, &group->base_of_f[request->form], &request->challenge.e, &request->F);
    epid_join_text(&text, group, request, &R, nonce);
    epid_hash_with_message(&c, group, &text, &(epid_message){0});
    ZK_CHECK(scalar_equal(&c, &request->challenge.c), "join-proof");
    return ZK_OK;
}

zk_status epid_send_credential(zk_call *call, const epid_group *group, const scalar *gamma, const g1_point *F) {
    epid_credential credential;
    g1_jacobian sum;
    scalar inverse;
    scalar_random(&credential.x, call->rng);
    scalar_add(&inverse, gamma, &credential.x);
    scalar_invert(&inverse, &inverse);
    g1_lift(&sum, F);
    g1_add(&sum, &g1_generator);
    g1_normalize(&credential.A, &sum, 1);
    g1_mul(&credential.A, &inverse, &credential.A);
    zk_wipe(&inverse, sizeof inverse);
    epid_write_credential(call, group, &credential);
    return zk_send(call, "credential");
}

void epid_write_credential(zk_call *call, const epid_group *group, const epid_credential *credential) {
    epid_text text = {0};
    epid_add_point(&text, &credential->A);
    zk_write(call, "gid", group->bytes, EPID_GID_BYTES);
    zk_write(call, "A", text.data, text.len);
    scalar_write(call, "x", &credential->x);
}

zk_status epid_read_credential(zk_call *call, zk_bytes *from, const epid_group *group, epid_credential *credential) {
    ZK_TRY(epid_expect_gid(group, call, from));
    ZK_TRY(epid_read_point(call, from, &credential->A));
    return scalar_read(call, from, &credential->x);
}

/* e(A, w + [x]g2) = e(g1 + F, g2), as one product with no work in G2. */
zk_status epid_check_credential(zk_call *call, const epid_group *group, const epid_credential *credential,
                                const g1_point *F) {
    g1_jacobian sum;
    g1_point left;
    fp12 product;
    g1_negate(&left, &credential->A);
    g1_sum(&sum, &(g1_term){&credential->x, &left}, 1);
    g1_add(&sum, &g1_generator);
    g1_add(&sum, F);
    g1_normalize(&left, &sum, 1);
    g1_negate(&left, &left);
    epid_pair(&product, group, &left, &credential->A);
    zk_declassify(&product, sizeof product); /* it is 1, unless the step refuses */
    ZK_CHECK(fp12_is_one(&product), "credential");
    return ZK_OK;
}
