#include "schemes/daa-opt/protocol.h"

enum { OPT_LABEL_BYTES = 4 };

const zk_role_type *const zk_module_roles[] = {&OPT_ISSUER, &OPT_TPM, &OPT_HOST, &OPT_VERIFIER, NULL};

static void derive_opt_generators(g1_point generators[DAA_MAX_GENERATORS]) {
    curve_hash_to_g1_vartime(&generators[OPT_G1], "opt/gen", zk_text("g1"));
    curve_hash_to_g1_vartime(&generators[OPT_H0], "opt/gen", zk_text("h0"));
}

const daa_key_shape DAA_KEY_SHAPE = {
    .tag = "opt/key",
    .count = 1,
    .points = {"W"},
    .responses = {"s"},
    .secrets = {"γ"},
    .derive_generators = derive_opt_generators,
};

bool opt_challenge_matches(const scalar *c, const scalar *nonce, const opt_signed_data *data) {
    uint8_t digest[SHA256_BYTES];
    scalar expected;
    zk_sha256_of(digest, zk_view(data->bytes, data->len));
    tpm_challenge(&expected, &(tpm_proof){.nonce = *nonce, .nonce_len = tpm_trimmed_len(nonce)}, digest);
    return scalar_equal(&expected, c);
}

void opt_join_response_write(zk_call *call, const opt_join_response *response) {
    g1_write(call, "tpk", &response->tpk);
    g1_write(call, "C", &response->C);
    scalar_write(call, "ct", &response->tpm_proof.c);
    scalar_write(call, "st", &response->tpm_proof.s);
    scalar_write(call, "nT", &response->tpm_proof.nonce);
    scalar_write(call, "ch", &response->ch);
    scalar_write(call, "sh", &response->sh);
    scalar_write(call, "su", &response->su);
}

zk_status opt_join_response_read(zk_call *call, zk_bytes from, opt_join_response *response) {
    tpm_proof *proof = &response->tpm_proof;
    scalar *scalars[] = {&proof->c, &proof->s, &proof->nonce, &response->ch, &response->sh, &response->su};
    ZK_TRY(g1_read(call, &from, &response->tpk));
    ZK_TRY(g1_read(call, &from, &response->C));
    for (size_t i = 0; i < ZK_COUNT(scalars); i++) ZK_TRY(scalar_read(call, &from, scalars[i]));
    return zk_read_end(call, from);
}

/* The label keeps the data from starting like a TPM's own report, and a Join from passing as a signature. */
static void finish_signed_data(opt_signed_data *out, const char label[OPT_LABEL_BYTES], zk_sha256 *hash) {
    memcpy(out->bytes, label, OPT_LABEL_BYTES);
    zk_tagged_finish(hash, out->bytes + OPT_LABEL_BYTES, SHA256_BYTES);
    out->len = OPT_LABEL_BYTES + SHA256_BYTES;
}

void opt_join_data(opt_signed_data *out, const daa_public_key *key, const g1_point *tpk, const g1_point *E,
                   const uint8_t issuer_nonce[DAA_NONCE_BYTES]) {
    zk_sha256 hash;
    zk_tagged_start(&hash, "opt/join-tpm");
    zk_tagged_add(&hash, key->points, G2_BYTES);
    curve_hash_add_points(&hash, (g1_point[]){*tpk, *E}, 2);
    zk_tagged_add(&hash, issuer_nonce, DAA_NONCE_BYTES);
    finish_signed_data(out, "DAAJ", &hash);
}

void opt_join_challenge(scalar *ch, const daa_public_key *key, const opt_join_response *response, const g1_point *R,
                        const uint8_t issuer_nonce[DAA_NONCE_BYTES]) {
    zk_sha256 hash;
    curve_hash_start(&hash, "opt/join-host");
    zk_tagged_add(&hash, key->points, G2_BYTES);
    curve_hash_add_points(&hash, (g1_point[]){response->tpk, response->C, *R}, 3);
    zk_tagged_add(&hash, issuer_nonce, DAA_NONCE_BYTES);
    curve_hash_to_scalar(&hash, ch);
}

static size_t signature_points(const opt_signature *signature) {
    return signature->has_basename ? OPT_B : OPT_POINTS;
}

void opt_signature_write(zk_call *call, const opt_signature *signature) {
    static const char *const POINTS[OPT_POINTS] = {"T1", "T2", "Y′", "B", "K"};
    static const char *const RESPONSES[OPT_RESPONSES] = {"s", "sx", "su", "s2", "s3"};
    for (size_t i = 0; i < signature_points(signature); i++) g1_write(call, POINTS[i], &signature->point[i]);
    if (signature->has_basename) gt_write(call, "K", &signature->pseudonym);
    scalar_write(call, "c", &signature->c);
    for (size_t i = 0; i < OPT_RESPONSES; i++) scalar_write(call, RESPONSES[i], &signature->s[i]);
    scalar_write(call, "nT", &signature->tpm_nonce);
}

zk_status opt_signature_read(zk_call *call, zk_bytes from, opt_signature *signature, bool has_basename) {
    /* The length comes first, so that a signature of the other mode is refused as such. */
    size_t pseudonym_len = has_basename ? FP12_BYTES : 2 * G1_BYTES;
    ZK_CHECK(from.len == OPT_B * G1_BYTES + (OPT_RESPONSES + 2) * CURVE_BYTES + pseudonym_len, "length");
    signature->has_basename = has_basename;
    for (size_t i = 0; i < signature_points(signature); i++) ZK_TRY(g1_read(call, &from, &signature->point[i]));
    if (has_basename) ZK_TRY(gt_read(call, &from, &signature->pseudonym));
    ZK_TRY(scalar_read(call, &from, &signature->c));
    for (size_t i = 0; i < OPT_RESPONSES; i++) ZK_TRY(scalar_read(call, &from, &signature->s[i]));
    return scalar_read(call, &from, &signature->tpm_nonce);
}

/* Adds the points and the element of GT, joined, as one argument. */
static void hash_points_and_gt(zk_sha256 *hash, const g1_point *points, size_t count, const fp12 *last) {
    uint8_t bytes[OPT_B * G1_BYTES + FP12_BYTES];
    ZK_ASSERT(count <= OPT_B);
    for (size_t i = 0; i < count; i++) g1_to_bytes(bytes + i * G1_BYTES, &points[i]);
    fp12_to_bytes(bytes + count * G1_BYTES, last);
    zk_tagged_add(hash, bytes, count * G1_BYTES + FP12_BYTES);
}

void opt_sign_data(opt_signed_data *out, const daa_public_key *key, const opt_signature *signature,
                   const opt_commitments *commitments, const opt_subject *subject) {
    zk_sha256 hash;
    zk_tagged_start(&hash, "opt/sign");
    zk_tagged_add(&hash, key->points, G2_BYTES);
    if (signature->has_basename) {
        hash_points_and_gt(&hash, signature->point, OPT_B, &signature->pseudonym);
        hash_points_and_gt(&hash, commitments->point, OPT_M, &commitments->in_gt);
    } else {
        curve_hash_add_points(&hash, signature->point, OPT_POINTS);
        curve_hash_add_points(&hash, commitments->point, OPT_COMMITMENT_POINTS);
    }
    zk_tagged_add_optional(&hash, subject->basename);
    zk_tagged_add(&hash, subject->verifier_nonce, DAA_NONCE_BYTES);
    finish_signed_data(out, "DAAS", &hash);
    memcpy(out->bytes + out->len, subject->message_digest, SHA256_BYTES);
    out->len += SHA256_BYTES;
}

void opt_basename_lines(pairing_lines *out, zk_bytes basename) {
    g2_point J;
    curve_hash_to_g2_vartime(&J, "opt/bsn", basename);
    pairing_prepare(out, &J);
}

zk_status opt_check_credential(const daa_trusted_key *issuer, zk_call *call, const g1_point *point,
                               const g1_point *image) {
    g1_point minus_image;
    fp12 product;
    g1_negate(&minus_image, image);
    const pairing_term terms[] = {{point, &issuer->lines.key[0]}, {&minus_image, &issuer->lines.generator}};
    pairing_product(&product, terms, ZK_COUNT(terms));
    ZK_CHECK(fp12_is_one(&product), "credential");
    return ZK_OK;
}
