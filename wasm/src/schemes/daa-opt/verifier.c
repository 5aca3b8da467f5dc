/* Verify of DAA_OPT. The role around it is in schemes/daa/verifier.c. */
#include "schemes/daa-opt/protocol.h"

/* R1 = [s]G - [s3]Y' + [su]h0 + [c]g1 and R2 = [s2]h0 - [sx]T1 - [c](T2 - Y'). */
static void recommit_credential(opt_commitments *out, const daa_public_key *key, const opt_signature *signature) {
    const scalar *s = signature->s;
    const g1_point *h0 = &key->generators[OPT_H0];
    g1_point minus[OPT_B];
    for (size_t i = 0; i < OPT_B; i++) g1_negate(&minus[i], &signature->point[i]);
    g1_jacobian sums[2];
    g1_point difference;
    g1_lift(&sums[0], &signature->point[OPT_Y]);
    g1_add(&sums[0], &minus[OPT_T2]);
    g1_normalize(&difference, &sums[0], 1);

    const g1_term first[] = {
        {&s[OPT_FOR_KEY], &g1_generator},
        {&s[OPT_FOR_T3], &minus[OPT_Y]},
        {&s[OPT_FOR_U], h0},
        {&signature->c, &key->generators[OPT_G1]},
    };
    const g1_term second[] = {{&s[OPT_FOR_T2], h0}, {&s[OPT_FOR_X], &minus[OPT_T1]}, {&signature->c, &difference}};
    g1_sum_vartime(&sums[OPT_R1], first, ZK_COUNT(first));
    g1_sum_vartime(&sums[OPT_R2], second, ZK_COUNT(second));
    g1_normalize(out->point, sums, 2);
}

/* M = e([s]G, J) K^-c. A multiplication in G1 costs less than a power of e(G, J). */
static void recommit_pseudonym(fp12 *M, const opt_signature *signature, const pairing_lines *J) {
    g1_point multiple;
    fp12 power;
    g1_mul_vartime(&multiple, &signature->s[OPT_FOR_KEY], &g1_generator);
    pairing_product(M, &(pairing_term){&multiple, J}, 1);
    gt_power_vartime(&power, &signature->pseudonym, &signature->c);
    fp12_conjugate(&power, &power);
    fp12_mul(M, M, &power);
}

/* The caller has put M into `commitments`. */
static zk_status check_proof_and_credential(const daa_trusted_key *issuer, zk_call *call, const daa_claim *claim,
                                            const opt_signature *signature, opt_commitments *commitments) {
    opt_subject subject = {.basename = claim->basename};
    opt_signed_data data;
    memcpy(subject.verifier_nonce, claim->nonce.data, DAA_NONCE_BYTES);
    zk_sha256_of(subject.message_digest, claim->message);
    recommit_credential(commitments, &issuer->key, signature);
    opt_sign_data(&data, &issuer->key, signature, commitments, &subject);
    ZK_CHECK(opt_challenge_matches(&signature->c, &signature->tpm_nonce, &data), "signature-proof");
    return opt_check_credential(issuer, call, &signature->point[OPT_T1], &signature->point[OPT_T2]);
}

typedef struct {
    fp12 base;
    const fp12 *pseudonym;
    const gt_comb *comb; /* the base's table, if the list is long enough for one */
} gt_suspect;

static bool is_signer_in_gt(const void *context, const scalar *key) {
    const gt_suspect *suspect = context;
    fp12 power;
    if (suspect->comb != NULL) {
        gt_comb_power_vartime(&power, suspect->comb, key);
    } else {
        gt_power_vartime(&power, &suspect->base, key);
    }
    return fp12_equal(&power, suspect->pseudonym);
}

/* This is not inlined, so that its table and the making of J's lines are never on the stack together. */
static ZK_NOINLINE zk_status check_rogues_in_gt(const rogue_list *list, zk_call *call, const pairing_lines *J,
                                                const fp12 *pseudonym) {
    if (zk_list_size(&list->keys) == 0) return ZK_OK;
    zk_mark("Rogue List", 0, 0);
    gt_comb comb;
    gt_suspect suspect = {.pseudonym = pseudonym, .comb = rogue_list_is_worth_a_table(list) ? &comb : NULL};
    pairing_product(&suspect.base, &(pairing_term){&g1_generator, J}, 1);
    if (suspect.comb != NULL) gt_comb_build(&comb, &suspect.base);
    return rogue_list_scan(list, call, is_signer_in_gt, &suspect);
}

typedef struct {
    zk_call *call;
    gt_comb comb;
} gt_listing;

static bool write_pseudonym_in_gt(const void *context, const scalar *key) {
    const gt_listing *listing = context;
    fp12 power;
    uint8_t encoded[FP12_BYTES];
    gt_comb_power_vartime(&power, &listing->comb, key);
    fp12_to_bytes(encoded, &power);
    rogue_write_pseudonym(listing->call, zk_view(encoded, sizeof encoded));
    return false;
}

/* Inlining would put this table on the stack with the making of J's lines too. */
static ZK_NOINLINE zk_status send_pseudonyms_in_gt(const rogue_list *list, zk_call *call, const pairing_lines *J) {
    gt_listing listing = {.call = call};
    fp12 base;
    pairing_product(&base, &(pairing_term){&g1_generator, J}, 1);
    gt_comb_build(&listing.comb, &base);
    ZK_TRY(rogue_list_scan(list, call, write_pseudonym_in_gt, &listing));
    return zk_send(call, "pseudonyms");
}

zk_status daa_send_rogue_pseudonyms(const rogue_list *rogues, zk_call *call, zk_bytes basename) {
    pairing_lines J;
    opt_basename_lines(&J, basename);
    return send_pseudonyms_in_gt(rogues, call, &J);
}

static zk_status check_with_basename(const daa_verifier *verifier, zk_call *call, const daa_claim *claim,
                                     const opt_signature *signature, daa_pseudonym *pseudonym) {
    pairing_lines J;
    opt_commitments commitments;
    opt_basename_lines(&J, *claim->basename);
    recommit_pseudonym(&commitments.in_gt, signature, &J);
    ZK_TRY(check_proof_and_credential(&verifier->issuer, call, claim, signature, &commitments));
    *pseudonym = (daa_pseudonym){.field = "K", .len = FP12_BYTES};
    fp12_to_bytes(pseudonym->bytes, &signature->pseudonym);
    if (!verifier->base.rogues.is_lent)
        return check_rogues_in_gt(&verifier->base.rogues, call, &J, &signature->pseudonym);
    rogue_report(zk_view(pseudonym->bytes, FP12_BYTES), zk_text("")); /* the digest alone is looked up */
    return ZK_OK;
}

static zk_status check_without_basename(const daa_verifier *verifier, zk_call *call, const daa_claim *claim,
                                        const opt_signature *signature, daa_pseudonym *pseudonym) {
    const g1_point *B = &signature->point[OPT_B];
    const g1_point *K = &signature->point[OPT_K];
    opt_commitments commitments;
    g1_recommit_vartime(&commitments.point[OPT_M], &signature->s[OPT_FOR_KEY], B, &signature->c, K);
    ZK_TRY(check_proof_and_credential(&verifier->issuer, call, claim, signature, &commitments));
    *pseudonym = (daa_pseudonym){.field = "K", .len = G1_BYTES};
    g1_to_bytes(pseudonym->bytes, K);
    return rogue_list_check(&verifier->base.rogues, call, B, K);
}

/* The verifier's basename selects the layout. */
zk_status daa_check_signature(const void *state, zk_call *call, const daa_claim *claim, daa_pseudonym *pseudonym) {
    const daa_verifier *verifier = state;
    opt_signature signature;
    ZK_TRY(opt_signature_read(call, claim->signature, &signature, claim->basename != NULL));
    if (claim->basename != NULL) return check_with_basename(verifier, call, claim, &signature, pseudonym);
    return check_without_basename(verifier, call, claim, &signature, pseudonym);
}

static const zk_step_type VERIFIER_STEPS[] = {DAA_VERIFIER_STEPS};

const zk_role_type OPT_VERIFIER = {DAA_VERIFIER_ROLE(VERIFIER_STEPS)};
