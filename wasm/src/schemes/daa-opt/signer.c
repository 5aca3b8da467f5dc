#include "schemes/daa-opt/signer.h"

void opt_credential_image(g1_point *out, const opt_credential *credential) {
    g1_point minus_a;
    g1_jacobian sum;
    g1_negate(&minus_a, &credential->A);
    g1_sum(&sum, &(g1_term){&credential->x, &minus_a}, 1);
    g1_add(&sum, &credential->Y);
    g1_normalize(out, &sum, 1);
}

void opt_signer_prepare(opt_signer *signer, const opt_credential *credential, const daa_public_key *key) {
    g1_point image;
    opt_credential_image(&image, credential);
    signer->credential = *credential;
    g1_comb_build(&signer->A, &credential->A);
    g1_comb_build(&signer->image, &image);
    g1_comb_build(&signer->Y, &credential->Y);
    g1_comb_build(&signer->gpk, &credential->gpk);
    g1_comb_build(&signer->G, &g1_generator);
    g1_comb_build(&signer->h0, &key->generators[OPT_H0]);
    zk_wipe(&image, sizeof image);
}

/* T1 = [t1]A, T2 = [t1](Y - [x]A) and Y' = [t1]Y - [t2]h0, and without a basename B = [b]G and K = [b]gpk. */
static void randomise_credential(opt_draft *draft, const opt_signer *signer, const scalar *t1) {
    g1_jacobian sums[OPT_POINTS];
    scalar minus_t2;
    scalar_negate(&minus_t2, &draft->secret[OPT_FOR_T2]);
    g1_comb_mul(&sums[OPT_T1], t1, &signer->A);
    g1_comb_mul(&sums[OPT_T2], t1, &signer->image);
    g1_comb_sum(&sums[OPT_Y], (g1_comb_term[]){{t1, &signer->Y}, {&minus_t2, &signer->h0}}, 2);
    if (!draft->signature.has_basename) {
        g1_comb_mul(&sums[OPT_B], &draft->b, &signer->G);
        g1_comb_mul(&sums[OPT_K], &draft->b, &signer->gpk);
    }
    g1_normalize(draft->signature.point, sums, draft->signature.has_basename ? OPT_B : OPT_POINTS);
    zk_wipe(&minus_t2, sizeof minus_t2);
}

/* The commitments are written over the fixed points, so that the tables serve:
 * [ru]h0 - [r3]Y' = [ru + r3 t2]h0 - [r3 t1]Y, and R2 = [r2]h0 - [rx t1]A. */
static void commit_to_masks(opt_draft *draft, const opt_signer *signer, const scalar *t1) {
    const scalar *mask = draft->mask;
    struct {
        scalar minus_t1;
        scalar of_h0;
        scalar of_y;
        scalar of_a;
    } k;
    scalar_negate(&k.minus_t1, t1);
    scalar_add_product(&k.of_h0, &mask[OPT_FOR_U], &mask[OPT_FOR_T3], &draft->secret[OPT_FOR_T2]);
    scalar_mul(&k.of_y, &mask[OPT_FOR_T3], &k.minus_t1);
    scalar_mul(&k.of_a, &mask[OPT_FOR_X], &k.minus_t1);

    g1_jacobian sums[3];
    g1_point points[3];
    g1_comb_mul(&sums[0], &mask[OPT_FOR_KEY], &signer->G);
    g1_comb_sum(&sums[1], (g1_comb_term[]){{&k.of_h0, &signer->h0}, {&k.of_y, &signer->Y}}, 2);
    g1_comb_sum(&sums[2], (g1_comb_term[]){{&mask[OPT_FOR_T2], &signer->h0}, {&k.of_a, &signer->A}}, 2);
    g1_normalize(points, sums, 3);
    draft->own_share = points[0];
    draft->rest_of_r1 = points[1];
    draft->commitments.point[OPT_R2] = points[2];
    zk_wipe(&k, sizeof k);
}

void opt_draft_start(opt_draft *draft, const opt_signer *signer, const pairing_lines *J, zk_stream *rng) {
    const opt_credential *credential = &signer->credential;
    scalar *secret = draft->secret;
    scalar t1;
    scalar_random(&t1, rng);
    scalar_random(&secret[OPT_FOR_T2], rng);
    for (size_t i = 0; i < OPT_RESPONSES; i++) scalar_random(&draft->mask[i], rng);
    if (J == NULL) scalar_random(&draft->b, rng);

    secret[OPT_FOR_KEY] = credential->hsk;
    secret[OPT_FOR_X] = credential->x;
    scalar_invert(&secret[OPT_FOR_T3], &t1);
    scalar_negate(&secret[OPT_FOR_U], &secret[OPT_FOR_T2]);
    scalar_add_product(&secret[OPT_FOR_U], &credential->u, &secret[OPT_FOR_U], &secret[OPT_FOR_T3]);

    draft->signature.has_basename = J != NULL;
    randomise_credential(draft, signer, &t1);
    commit_to_masks(draft, signer, &t1);
    if (J != NULL) pairing_product(&draft->signature.pseudonym, &(pairing_term){&credential->gpk, J}, 1);
    zk_wipe(&t1, sizeof t1);
}

void opt_draft_commit(opt_draft *draft, const g1_point *E, const pairing_lines *J) {
    opt_commitments *commitments = &draft->commitments;
    g1_jacobian sums[2];
    g1_point points[2]; /* E + [rh]G, and R1 */
    g1_lift(&sums[0], E);
    g1_add(&sums[0], &draft->own_share);
    sums[1] = sums[0];
    g1_add(&sums[1], &draft->rest_of_r1);
    g1_normalize(points, sums, 2);
    commitments->point[OPT_R1] = points[1];
    if (J != NULL) {
        pairing_product(&commitments->in_gt, &(pairing_term){&points[0], J}, 1);
    } else {
        g1_mul(&commitments->point[OPT_M], &draft->b, &points[0]);
    }
    zk_wipe(points, sizeof points); /* with s, the first gives gpk */
    zk_wipe(sums, sizeof sums);
}

void opt_draft_respond(opt_draft *draft, const tpm_proof *proof) {
    opt_signature *signature = &draft->signature;
    signature->c = proof->c;
    signature->tpm_nonce = proof->nonce;
    for (size_t i = 0; i < OPT_RESPONSES; i++) {
        scalar_add_product(&signature->s[i], &draft->mask[i], &proof->c, &draft->secret[i]);
    }
    scalar_add(&signature->s[OPT_FOR_KEY], &signature->s[OPT_FOR_KEY], &proof->s);
}
