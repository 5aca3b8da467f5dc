/* Verify of ECC-DAA. The role around it is in schemes/daa/verifier.c, and the rest of Verify in showing.c. */
#include "schemes/daa/showing.h"
#include "schemes/ecc-daa/messages.h"

static zk_status check_base_point(zk_call *call, const g1_point *J, const zk_bytes *basename) {
    if (basename == NULL) return ZK_OK;
    g1_point expected;
    g1_jacobian lifted;
    daa_base_point(&expected, basename, NULL);
    g1_lift(&lifted, &expected);
    ZK_CHECK(g1_equal(&lifted, J), "basename");
    return ZK_OK;
}

/* The proof shows that K and W are the same multiple of J and S. */
static zk_status check_signature_proof(const daa_verifier *verifier, zk_call *call, const daa_signature *signature,
                                       const daa_claim *claim) {
    const g1_point *blinded = signature->blinded;
    g1_point points[4] = {signature->J, signature->K};
    scalar c;
    scalar h;
    g1_recommit_vartime(&points[2], &signature->s, &signature->J, &signature->h, &signature->K);
    g1_recommit_vartime(&points[3], &signature->s, &blinded[DAA_B], &signature->h, &blinded[DAA_D]);
    daa_credential_digest(&c, verifier->issuer.key.points, blinded, signature->verifier_nonce);
    daa_sign_challenge(&h, &c, claim->message, claim->basename, points, signature->tpm_nonce);
    ZK_CHECK(scalar_equal(&h, &signature->h), "signature-proof");
    return ZK_OK;
}

/* Departure: the paper never compares the nonce. */
zk_status daa_check_proof(const daa_verifier *verifier, zk_call *call, const daa_claim *claim, daa_showing *shown) {
    daa_signature signature;
    ZK_TRY(daa_signature_read(call, claim->signature, &signature));
    ZK_CHECK(zk_equal(signature.verifier_nonce, claim->nonce.data, DAA_NONCE_BYTES), "nonce");
    ZK_TRY(check_base_point(call, &signature.J, claim->basename));
    ZK_TRY(check_signature_proof(verifier, call, &signature, claim));
    *shown = (daa_showing){.has_pseudonym = true, .J = signature.J, .K = signature.K};
    memcpy(shown->blinded, signature.blinded, sizeof shown->blinded);
    return ZK_OK;
}

void daa_name_pseudonym(daa_pseudonym *pseudonym, const daa_showing *shown) {
    *pseudonym = (daa_pseudonym){.field = "K", .len = G1_BYTES};
    g1_to_bytes(pseudonym->bytes, &shown->K);
}

zk_status daa_send_rogue_pseudonyms(const rogue_list *rogues, zk_call *call, zk_bytes basename) {
    g1_point J;
    daa_base_point(&J, &basename, NULL);
    return rogue_list_send_multiples(rogues, call, &J);
}

static const zk_step_type VERIFIER_STEPS[] = {DAA_VERIFIER_STEPS, {"verifyBatch", "Verify", 1, 2, daa_verify_batch}};

const zk_role_type DAA_VERIFIER = {DAA_VERIFIER_ROLE(VERIFIER_STEPS)};
