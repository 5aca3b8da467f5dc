#include "schemes/ecc-daa/credential.h"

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
