#include "schemes/bbs/proof.h"

#include "pairing/long_sum.h"
#include "pairing/show.h"

/* The points that the challenge covers, in its order. The last two come with pseudonyms. */
enum { A_BAR, B_BAR, POINT_D, T1, T2, PSEUDONYM, PSEUDONYM_MASK, PROOF_POINTS };

static const char *const SENT_POINTS[] = {"Abar", "Bbar", "D"};

/* A proof answers for e, r1 and r3 before the hidden values. */
enum { OF_E, OF_R1, OF_R3, OWN_RESPONSES };

static void proof_challenge(scalar *c, const bbs_layout *layout, const bbs_value *values,
                            const g1_point points[PROOF_POINTS], const bbs_presentation *presentation) {
    size_t disclosed_count = 0;
    for (size_t i = 0; i < layout->value_count; i++) disclosed_count += values[i].is_disclosed;
    zk_expander hash;
    zk_expand_start(&hash, layout->suite->kind);
    bbs_hash_number(&hash, disclosed_count);
    for (size_t i = 0; i < layout->value_count; i++) {
        if (!values[i].is_disclosed) continue;
        bbs_hash_number(&hash, i);
        bbs_hash_scalar(&hash, &values[i].value);
    }
    bbs_hash_points(&hash, points, layout->secret_count > 0 ? PROOF_POINTS : PSEUDONYM);
    bbs_hash_scalar(&hash, &layout->domain);
    bbs_hash_number(&hash, presentation->header[0].len + presentation->header[1].len);
    for (size_t i = 0; i < 2; i++) zk_expand_absorb(&hash, presentation->header[i].data, presentation->header[i].len);
    if (layout->secret_count > 0) {
        bbs_hash_number(&hash, presentation->context.len);
        zk_expand_absorb(&hash, presentation->context.data, presentation->context.len);
    }
    bbs_hash_finish(c, &hash, layout->suite, layout->api, "H2S_");
}

/* The context gives a point O, and a place z at which the secrets, and their masks, are evaluated as a polynomial. */
static void fold_secrets(g1_point *O, bbs_value *folded, const bbs_layout *layout, const bbs_value *values,
                         zk_bytes context) {
    char space[BBS_MOST_TAG_BYTES];
    zk_expander hash;
    scalar z;
    sswu_hash_to_g1_vartime(O, layout->suite->kind, bbs_tag(space, layout->suite, layout->api, ""), context);
    zk_expand_start(&hash, layout->suite->kind);
    zk_expand_absorb(&hash, context.data, context.len);
    bbs_hash_finish(&z, &hash, layout->suite, layout->api, "VECT_NYM_SECRETS");
    *folded = (bbs_value){0};
    for (size_t i = layout->value_count; i-- > layout->value_count - layout->secret_count;) {
        scalar_add_product(&folded->value, &values[i].value, &folded->value, &z);
        scalar_add_product(&folded->mask, &values[i].mask, &folded->mask, &z);
    }
}

typedef struct {
    scalar r1;
    scalar r2;
    bbs_value own[OWN_RESPONSES];
    bbs_value folded;
    scalar product;
} proof_secrets;

static void commit_to_signature(g1_point points[PROOF_POINTS], proof_secrets *work, const bbs_signature *signature,
                                const g1_point *B) {
    g1_mul(&points[POINT_D], &work->r2, B);
    scalar_mul(&work->product, &work->r1, &work->r2);
    g1_mul(&points[A_BAR], &work->product, &signature->A);
    scalar_negate(&work->product, &signature->e);
    g1_affine_sum(&points[B_BAR], (g1_term[]){{&work->r1, &points[POINT_D]}, {&work->product, &points[A_BAR]}}, 2);
    g1_affine_sum(&points[T1],
                  (g1_term[]){{&work->own[OF_E].mask, &points[A_BAR]}, {&work->own[OF_R1].mask, &points[POINT_D]}}, 2);

    /* The responses for r1 and for r3 = 1 / r2 subtract them. */
    work->own[OF_E].value = signature->e;
    scalar_negate(&work->own[OF_R1].value, &work->r1);
    scalar_invert(&work->product, &work->r2);
    scalar_negate(&work->own[OF_R3].value, &work->product);
}

static void write_response(zk_call *call, const char *field, const bbs_value *hidden, const scalar *c) {
    scalar response;
    scalar_add_product(&response, &hidden->mask, c, &hidden->value);
    scalar_write(call, field, &response);
}

void bbs_prove(zk_call *call, const bbs_layout *layout, const bbs_signature *signature, const g1_point *B,
               bbs_value *values, const bbs_presentation *presentation) {
    static const char *const OWN_FIELDS[] = {"e^", "r1^", "r3^"};
    proof_secrets work;
    g1_point points[PROOF_POINTS];
    bbs_random_scalar(&work.r1, call->rng);
    bbs_random_scalar(&work.r2, call->rng);
    scalar_show(call, "r1", &work.r1);
    scalar_show(call, "r2", &work.r2);
    for (size_t i = 0; i < OWN_RESPONSES; i++) bbs_random_scalar(&work.own[i].mask, call->rng);
    commit_to_signature(points, &work, signature, B);

    g1_long_sum sum = {.is_public = false};
    g1_long_sum_add(&sum, &work.own[OF_R3].mask, &points[POINT_D]);
    for (size_t i = 0; i < layout->value_count; i++) {
        if (values[i].is_disclosed) continue;
        bbs_random_scalar(&values[i].mask, call->rng);
        g1_long_sum_add(&sum, &values[i].mask, &bbs_generator_of(layout, i)->point);
    }
    g1_long_sum_finish(&points[T2], &sum);
    if (layout->secret_count > 0) {
        g1_point O;
        fold_secrets(&O, &work.folded, layout, values, presentation->context);
        g1_mul(&points[PSEUDONYM], &work.folded.value, &O);
        g1_mul(&points[PSEUDONYM_MASK], &work.folded.mask, &O);
    }

    scalar c;
    proof_challenge(&c, layout, values, points, presentation);
    for (size_t i = 0; i < ZK_COUNT(SENT_POINTS); i++) g1_write(call, SENT_POINTS[i], &points[i]);
    for (size_t i = 0; i < OWN_RESPONSES; i++) write_response(call, OWN_FIELDS[i], &work.own[i], &c);
    for (size_t i = 0; i < layout->value_count; i++) {
        if (!values[i].is_disclosed) write_response(call, i == layout->signer_count ? "s^" : "m^", &values[i], &c);
    }
    scalar_write(call, "c", &c);
    if (layout->secret_count > 0) g1_write(call, "pseudonym", &points[PSEUDONYM]);
    zk_wipe(&work, sizeof work);
}

/* T2 = [c](P1 + [domain]Q1 + the disclosed multiples) + [r3^]D + the multiples by the responses. */
static void recommit_to_values(g1_point points[PROOF_POINTS], const bbs_layout *layout, const bbs_value *values,
                               const scalar *r3_response, const scalar *c) {
    g1_long_sum sum = {.is_public = true};
    scalar k;
    scalar_mul(&k, c, &layout->domain);
    g1_long_sum_add(&sum, c, &layout->suite->P1);
    g1_long_sum_add(&sum, &k, &layout->generators[BBS_SIGNER]->point);
    g1_long_sum_add(&sum, r3_response, &points[POINT_D]);
    for (size_t i = 0; i < layout->value_count; i++) {
        if (values[i].is_disclosed) scalar_mul(&k, c, &values[i].value);
        g1_long_sum_add(&sum, values[i].is_disclosed ? &k : &values[i].mask, &bbs_generator_of(layout, i)->point);
    }
    g1_long_sum_finish(&points[T2], &sum);
}

zk_status bbs_check_proof(zk_call *call, const bbs_layout *layout, const bbs_public_key *key, zk_bytes proof,
                          zk_bytes pseudonym, bbs_value *values, const bbs_presentation *presentation) {
    g1_point points[PROOF_POINTS];
    scalar own[OWN_RESPONSES];
    scalar c;
    for (size_t i = 0; i < ZK_COUNT(SENT_POINTS); i++) ZK_TRY(g1_read(call, &proof, &points[i]));
    for (size_t i = 0; i < OWN_RESPONSES; i++) ZK_TRY(bbs_read_scalar(call, &proof, &own[i]));
    for (size_t i = 0; i < layout->value_count; i++) {
        if (!values[i].is_disclosed) ZK_TRY(bbs_read_scalar(call, &proof, &values[i].mask));
    }
    ZK_TRY(bbs_read_scalar(call, &proof, &c));
    ZK_TRY(zk_read_end(call, proof));
    if (layout->secret_count > 0) {
        g1_point O;
        bbs_value folded;
        ZK_TRY(g1_read_all(call, pseudonym, &points[PSEUDONYM]));
        fold_secrets(&O, &folded, layout, values, presentation->context);
        g1_recommit_vartime(&points[PSEUDONYM_MASK], &folded.mask, &O, &c, &points[PSEUDONYM]);
    }
    const g1_term terms[] = {{&c, &points[B_BAR]}, {&own[OF_E], &points[A_BAR]}, {&own[OF_R1], &points[POINT_D]}};
    g1_affine_sum_vartime(&points[T1], terms, ZK_COUNT(terms));
    recommit_to_values(points, layout, values, &own[OF_R3], &c);

    scalar expected;
    proof_challenge(&expected, layout, values, points, presentation);
    ZK_CHECK(scalar_equal(&expected, &c), "signature-proof");
    return bbs_check_pairing(call, layout->suite, key, &points[A_BAR], &points[B_BAR]);
}
