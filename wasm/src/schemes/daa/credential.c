#include "schemes/daa/credential.h"

#include "pairing/show.h"

void daa_make_credential(zk_call *call, g1_point credential[DAA_CREDENTIAL_POINTS], scalar *t,
                         const scalar secret[DAA_KEY_MAX_POINTS], const g1_point *Q) {
    scalar r;
    g1_jacobian a_plus_d;
    scalar_random(&r, call->rng);
    scalar_mul(t, &r, &secret[DAA_Y]);
    g1_mul(&credential[DAA_A], &r, &g1_generator);
    g1_mul(&credential[DAA_B], t, &g1_generator);
    g1_mul(&credential[DAA_D], t, Q);
    g1_lift(&a_plus_d, &credential[DAA_A]);
    g1_add(&a_plus_d, &credential[DAA_D]);
    g1_normalize(&credential[DAA_C], &a_plus_d, 1);
    g1_mul(&credential[DAA_C], &secret[DAA_X], &credential[DAA_C]);
    scalar_show(call, "r", &r);
    zk_wipe(&r, sizeof r);
}

void daa_blind_credential(zk_call *call, g1_point blinded[DAA_CREDENTIAL_POINTS], scalar *l,
                          const g1_comb combs[DAA_CREDENTIAL_POINTS]) {
    g1_jacobian multiples[DAA_CREDENTIAL_POINTS];
    scalar_random(l, call->rng);
    scalar_show(call, "l", l);
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) g1_comb_mul(&multiples[i], l, &combs[i]);
    g1_normalize(blinded, multiples, DAA_CREDENTIAL_POINTS);
}

/* One product tests both equations: e([e1]A, Y) e([e2](A + D), X) e(-[e1]B - [e2]C, P2) = 1. The weights must be
 * fresh and secret, or a signer could make two errors cancel. */
zk_status daa_check_credential(const daa_key_lines *lines, zk_call *call,
                               const g1_point credential[DAA_CREDENTIAL_POINTS]) {
    scalar e1;
    scalar e2;
    scalar_random_128(&e1, call->rng);
    scalar_random_128(&e2, call->rng);
    /* The points are fixed by now, and the weights serve only once, so it is too late to learn them. */
    zk_declassify(&e1, sizeof e1);
    zk_declassify(&e2, sizeof e2);

    g1_jacobian sums[3];
    g1_point a_plus_d;
    g1_lift(&sums[1], &credential[DAA_A]);
    g1_add(&sums[1], &credential[DAA_D]);
    g1_normalize(&a_plus_d, &sums[1], 1);
    g1_sum_vartime(&sums[0], &(g1_term){&e1, &credential[DAA_A]}, 1);
    g1_sum_vartime(&sums[1], &(g1_term){&e2, &a_plus_d}, 1);
    g1_sum_vartime(&sums[2], (g1_term[]){{&e1, &credential[DAA_B]}, {&e2, &credential[DAA_C]}}, 2);

    g1_point points[3];
    g1_normalize(points, sums, 3);
    g1_negate(&points[2], &points[2]);
    const pairing_term terms[] = {
        {&points[0], &lines->key[DAA_Y]},
        {&points[1], &lines->key[DAA_X]},
        {&points[2], &lines->generator},
    };
    fp12 product;
    pairing_product(&product, terms, ZK_COUNT(terms));
    ZK_CHECK(fp12_is_one(&product), "credential");
    return ZK_OK;
}
