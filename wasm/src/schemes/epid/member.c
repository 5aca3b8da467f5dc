#include "schemes/epid/member.h"

#include "pairing/long_sum.h"
#include "pairing/show.h"

zk_status epid_member_take_list(void *state, zk_call *call) {
    epid_member *member = state;
    return epid_take_signatures(&member->revoked, &member->group, call, call->input[0], EPID_BARE_IF_FIRST);
}

zk_status epid_member_join(epid_member *member, zk_call *call, const g1_point *F) {
    zk_bytes encoded = call->input[0];
    epid_credential credential;
    ZK_TRY(epid_read_credential(call, &encoded, &member->group, &credential));
    ZK_TRY(zk_read_end(call, encoded));
    ZK_TRY(epid_check_credential(call, &member->group, &credential, F));
    member->credential = credential;
    member->joined = true;
    return ZK_OK;
}

void epid_member_save(const epid_member *member, zk_call *call) {
    epid_group_save(&member->group, call);
    zk_write_flag(call, "joined", member->joined);
    if (member->joined) epid_write_credential(call, &member->group, &member->credential);
    epid_signatures_save(&member->revoked, call);
}

zk_status epid_member_load(epid_member *member, zk_call *call, zk_bytes *saved) {
    ZK_TRY(epid_group_load(&member->group, call, saved));
    ZK_TRY(zk_read_flag(call, saved, &member->joined));
    ZK_REQUIRE(member->group.present || !member->joined, ZK_BAD_STATE, "a credential needs an issuer");
    if (member->joined) ZK_TRY(epid_read_credential(call, saved, &member->group, &member->credential));
    return epid_signatures_load(&member->revoked, &member->group, call, saved);
}

zk_status epid_base_of(const epid_member *member, zk_call *call, g1_point *B, uint8_t counter[EPID_COUNTER_BYTES],
                       zk_bytes basename) {
    ZK_TRY(epid_hash_to_point_vartime(call, B, counter, member->group.hash, basename));
    ZK_CHECK(!fp_equal(&B->x, &member->group.base_of_f[EPID_FORM].x), "anonymous-basename");
    return ZK_OK;
}

static void add_to_point(g1_point *out, g1_jacobian *sum, const g1_point *point) {
    g1_add(sum, point);
    g1_normalize(out, sum, 1);
}

void epid_open_basic(epid_signing *signing, zk_call *call, const epid_member *member, const g1_point *L,
                     const g1_point *E, epid_text *text) {
    const g1_point *h2 = &member->group.h2;
    scalar *values = signing->values;
    scalar *masks = signing->masks;
    values[EPID_X] = member->credential.x;
    scalar_random(&values[EPID_A], call->rng);
    scalar_show(call, "a", &values[EPID_A]);
    scalar_mul(&values[EPID_B], &values[EPID_A], &values[EPID_X]);
    for (size_t i = 0; i < EPID_RESPONSES; i++) {
        if (i != EPID_F) scalar_random(&masks[i], call->rng);
    }

    g1_jacobian sum;
    g1_point paired[2];
    g1_sum(&sum, &(g1_term){&values[EPID_A], h2}, 1);
    add_to_point(&signing->basic.T, &sum, &member->credential.A);
    g1_negate(&paired[0], &signing->basic.T);
    g1_sum(&sum, (g1_term[]){{&masks[EPID_B], h2}, {&masks[EPID_X], &paired[0]}}, 2);
    add_to_point(&paired[0], &sum, E);
    g1_mul(&paired[1], &masks[EPID_A], h2);
    epid_basic_text(text, &member->group, EPID_FORM, &signing->basic, L, paired);
}

zk_status epid_close_basic(epid_signing *signing, zk_call *call, const epid_member *member,
                           const epid_challenge *challenge, const scalar *s) {
    epid_basic *basic = &signing->basic;
    epid_text text = {0};
    for (size_t i = 0; i < EPID_RESPONSES; i++) {
        scalar_add_product(&basic->s[i], &signing->masks[i], &challenge->e, &signing->values[i]);
    }
    basic->s[EPID_F] = *s;
    epid_add_point(&text, &basic->B);
    epid_add_point(&text, &basic->K);
    epid_add_point(&text, &basic->T);
    epid_add_proof(&text, EPID_FORM, challenge, basic->s, EPID_RESPONSES);
    epid_add_number(&text, member->revoked.list.version);
    epid_add_number(&text, (uint32_t)member->revoked.list.count);
    return zk_append(call, &signing->encoded, epid_bytes_of(&text));
}

/* T' = [mu](K' - [f]B'). The second witness is -mu f, so its mask is -mu r, and its response -mu s. */
void epid_open_entry(epid_signing *signing, zk_call *call, const g1_point *power, const g1_point *L, const g1_point *E,
                     epid_text *text) {
    g1_point own[3];
    g1_jacobian difference;
    scalar minus_mu;
    scalar_random(&signing->mu, call->rng);
    scalar_random(&signing->mu_mask, call->rng);
    scalar_negate(&minus_mu, &signing->mu);
    g1_negate(&own[0], power);
    g1_lift(&difference, &own[0]);
    add_to_point(&own[0], &difference, &signing->entry[1]);
    signing->is_revoked |= own[0].is_identity;
    g1_mul(&signing->T, &signing->mu, own[0].is_identity ? &g1_generator : &own[0]);
    own[0] = signing->T;
    g1_affine_sum(&own[1], (g1_term[]){{&signing->mu_mask, &signing->basic.K}, {&minus_mu, L}}, 2);
    g1_affine_sum(&own[2], (g1_term[]){{&signing->mu_mask, &signing->entry[1]}, {&minus_mu, E}}, 2);
    epid_entry_text(text, &signing->basic, signing->entry, own);
    zk_wipe(&minus_mu, sizeof minus_mu);
}

zk_status epid_close_entry(epid_signing *signing, zk_call *call, const epid_challenge *challenge, const scalar *s) {
    scalar responses[2];
    epid_text text = {0};
    scalar_add_product(&responses[0], &signing->mu_mask, &challenge->e, &signing->mu);
    scalar_mul(&responses[1], &signing->mu, s);
    scalar_negate(&responses[1], &responses[1]);
    epid_add_point(&text, &signing->T);
    epid_add_proof(&text, EPID_FORM, challenge, responses, ZK_COUNT(responses));
    return zk_append(call, &signing->encoded, epid_bytes_of(&text));
}

zk_status epid_finish_signing(const epid_signing *signing, zk_call *call, const char *name) {
    ZK_CHECK(!signing->is_revoked, "revoked-signature");
    return epid_send_signature(call, zk_contents(&signing->encoded), name);
}

void epid_end_signing(epid_signing *signing) {
    zk_buffer_free(&signing->encoded);
    zk_wipe(signing, sizeof *signing);
}
