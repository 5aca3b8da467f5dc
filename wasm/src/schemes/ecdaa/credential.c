#include "schemes/ecdaa/credential.h"

static void opening_challenge(scalar *c, const g1_point commitments[2], const g1_point *Q,
                              const g1_point credential[DAA_CREDENTIAL_POINTS]) {
    const g1_point points[] = {commitments[0], commitments[1], g1_generator, credential[DAA_B], *Q, credential[DAA_D]};
    ecdaa_hash(c, points, ZK_COUNT(points), NULL, 0);
}

zk_status ecdaa_send_credential(const daa_issuer *issuer, zk_call *call, const g1_point *Q) {
    static const char *const NAMES[DAA_CREDENTIAL_POINTS] = {"A", "B", "C", "D"};
    g1_point credential[DAA_CREDENTIAL_POINTS];
    g1_point commitments[2];
    scalar t;
    scalar mask;
    scalar c;
    scalar s;
    daa_make_credential(call, credential, &t, issuer->secret, Q);
    scalar_random(&mask, call->rng);
    g1_mul(&commitments[0], &mask, &g1_generator);
    g1_mul(&commitments[1], &mask, Q);
    opening_challenge(&c, commitments, Q, credential);
    scalar_add_product(&s, &mask, &c, &t);
    zk_wipe(&mask, sizeof mask);
    zk_wipe(&t, sizeof t);

    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) ecdaa_point_write(call, NAMES[i], &credential[i]);
    scalar_write(call, "c", &c);
    scalar_write(call, "s", &s);
    return zk_send(call, "credential");
}

zk_status ecdaa_read_credential(const daa_trusted_key *issuer, zk_call *call, zk_bytes from, const g1_point *Q,
                                g1_point credential[DAA_CREDENTIAL_POINTS]) {
    scalar c;
    scalar s;
    ZK_TRY(ecdaa_blinded_read(call, &from, credential));
    ZK_TRY(scalar_read(call, &from, &c));
    ZK_TRY(scalar_read_all(call, from, &s));

    g1_point commitments[2];
    scalar expected;
    g1_recommit_vartime(&commitments[0], &s, &g1_generator, &c, &credential[DAA_B]);
    g1_recommit_vartime(&commitments[1], &s, Q, &c, &credential[DAA_D]);
    opening_challenge(&expected, commitments, Q, credential);
    ZK_CHECK(scalar_equal(&expected, &c), "credential-proof");
    return daa_check_credential(&issuer->lines, call, credential);
}
