/* For one lesson: the ECC-DAA verifier without the check "not-identity", and the forger that it lets in. The
 * verifier is the real source. No role here has a name that a typed role or a flow asks for. */
#include "base/role.h"

#undef zk_check_is_disabled
#define zk_check_is_disabled(name) (strcmp(name, "not-identity") == 0)

// NOLINTBEGIN(bugprone-suspicious-include)
#include "pairing/codec.c"
#include "schemes/daa/verifier.c"
#include "schemes/ecc-daa/verifier.c"

/* The real table of roles comes with the hashes. Nothing here uses it, but its entries must exist. */
#define zk_module_roles daa_real_roles
#include "schemes/ecc-daa/protocol.c"
#undef zk_module_roles
#include "schemes/ecc-daa/host.c"
#include "schemes/ecc-daa/issuer.c"
#include "schemes/ecc-daa/tpm.c"
// NOLINTEND(bugprone-suspicious-include)

/* Inputs: the verifier's nonce, a byte that is 1 for R = S = T = W = O and 0 for random points with W = [sk]S,
 * the message, and a basename. Either way sk is made up, and the proof of it is honest. */
static zk_status forger_sign(void *state, zk_call *call) {
    const daa_trusted_key *issuer = state;
    const zk_bytes *basename = &call->input[3];
    daa_signature signature;
    uint8_t all_identity;
    ZK_REQUIRE(issuer->present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_TRY(zk_read_all(call, call->input[0], signature.verifier_nonce, DAA_NONCE_BYTES));
    ZK_TRY(zk_read_all(call, call->input[1], &all_identity, 1));

    scalar sk;
    scalar r;
    scalar_random(&sk, call->rng);
    scalar_random(&r, call->rng);
    zk_stream_read(call->rng, signature.tpm_nonce, DAA_NONCE_BYTES);
    daa_base_point(&signature.J, basename, NULL);
    g1_mul_vartime(&signature.K, &sk, &signature.J);

    g1_point *blinded = signature.blinded;
    g1_point points[4] = {signature.J, signature.K, {.is_identity = true}, {.is_identity = true}};
    g1_mul_vartime(&points[2], &r, &signature.J);
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) blinded[i] = (g1_point){.is_identity = true};
    if (all_identity != 1) {
        for (size_t i = 0; i < DAA_D; i++) daa_base_point(&blinded[i], NULL, call->rng);
        g1_mul_vartime(&blinded[DAA_D], &sk, &blinded[DAA_B]);
        g1_mul_vartime(&points[3], &r, &blinded[DAA_B]);
    }

    scalar c;
    daa_credential_digest(&c, issuer->key.points, blinded, signature.verifier_nonce);
    daa_sign_challenge(&signature.h, &c, call->input[2], basename, points, signature.tpm_nonce);
    scalar_add_product(&signature.s, &r, &signature.h, &sk);
    daa_signature_write(call, &signature);
    return zk_send(call, "signature");
}

static const zk_step_type FORGER_STEPS[] = {
    {"trust", "Key Check", 1, 1, daa_trust_input},
    {"sign", "Forgery", 4, 4, forger_sign},
};

static const zk_role_type FORGER = {ZK_ROLE("forger", daa_trusted_key, FORGER_STEPS)};

/* It can neither save nor load, so it never stands in for a verifier that is kept. */
static const zk_role_type CARELESS_VERIFIER = {ZK_ROLE("careless-verifier", daa_verifier, VERIFIER_STEPS),
                                               .init = daa_verifier_init, .release = daa_verification_release};

const zk_role_type *const zk_module_roles[] = {&CARELESS_VERIFIER, &FORGER, NULL};
