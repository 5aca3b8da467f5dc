#include "schemes/ecdaa/report.h"

/* fixedTPM, fixedParent and sensitiveDataOrigin: the TPM made the key, and it cannot leave. */
enum { STAYS_IN_TPM = 0x32 };

static const uint8_t SHA256_ALGORITHM[] = {0, 0x0B};

void ecdaa_label(uint8_t label[SHA256_BYTES], const daa_claim *claim) {
    zk_sha256_of_parts(label, (zk_bytes[]){claim->nonce, claim->message}, 2);
}

void ecdaa_qualify(ecdaa_qualifying_data *q, const ecdaa_signature *signature, zk_bytes label, ecdaa_profile profile) {
    const daa_showing *shown = &signature->shown;
    const g1_point *of_basename[] = {&shown->J, &shown->K, &signature->L};
    uint8_t points[DAA_CREDENTIAL_POINTS + ZK_COUNT(of_basename) + 1][2 * CURVE_BYTES] = {0};
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) ecdaa_coordinates(points[i], &shown->blinded[i]);
    for (size_t i = 0; shown->has_pseudonym && i < ZK_COUNT(of_basename); i++) {
        ecdaa_coordinates(points[DAA_CREDENTIAL_POINTS + i], of_basename[i]);
    }
    ecdaa_coordinates(points[ZK_COUNT(points) - 1], &signature->E);

    size_t guard_len = profile == ECDAA_GUARDED ? TPM_MARKER_BYTES : 0;
    memcpy(q->bytes, TPM_MARKER, guard_len);
    zk_sha256_of_parts(q->bytes + guard_len, (zk_bytes[]){label, zk_view(points, sizeof points)}, 2);
    /* Every TPM takes a q of 32 bytes. With the guard, that leaves 112 bits against collisions. The larger curve needs
     * more, so there q keeps the whole digest. */
    q->len = ECDAA_IS_XAPTUMS ? SHA256_BYTES : guard_len + SHA256_BYTES;
}

void ecdaa_report_digest(uint8_t digest[SHA256_BYTES], zk_bytes q, zk_bytes attest) {
    uint8_t inner[SHA256_BYTES];
    zk_sha256_of(inner, attest);
    zk_sha256_of_parts(digest, (zk_bytes[]){q, zk_view(inner, sizeof inner)}, attest.len > 0 ? 2 : 1);
}

size_t ecdaa_count_registers(const uint8_t mask[ECDAA_PCR_MASK_BYTES]) {
    size_t count = 0;
    for (size_t i = 0; i < ECDAA_PCR_MASK_BYTES; i++) count += (size_t)__builtin_popcount(mask[i]);
    return count;
}

void ecdaa_report_write(zk_call *call, const ecdaa_signature *signature, zk_bytes attest) {
    tpm_write_sized(call, "attest", attest);
    ecdaa_blinded_write(call, signature->shown.blinded);
    scalar_write(call, "h", &signature->proof.c);
    scalar_write(call, "s", &signature->proof.s);
    tpm_write_nonce(call, "k", &signature->proof);
    if (signature->shown.has_pseudonym) ecdaa_point_write(call, "K", &signature->shown.K);
}

static bool holds_in_profile(const ecdaa_signature *signature, zk_bytes label, zk_bytes attest, ecdaa_profile profile) {
    ecdaa_qualifying_data q;
    uint8_t digest[SHA256_BYTES];
    scalar h;
    ecdaa_qualify(&q, signature, label, profile);
    ecdaa_report_digest(digest, zk_view(q.bytes, q.len), attest);
    tpm_challenge(&h, &signature->proof, digest);
    return scalar_equal(&h, &signature->proof.c);
}

/* `rest` is what follows the attest. */
static zk_status check_signer(const daa_verifier *verifier, zk_call *call, const ecdaa_report_claim *claim,
                              zk_bytes attest, zk_bytes rest) {
    ecdaa_signature signature;
    ZK_TRY(ecdaa_blinded_read(call, &rest, signature.shown.blinded));
    ZK_TRY(scalar_read(call, &rest, &signature.proof.c));
    ZK_TRY(scalar_read(call, &rest, &signature.proof.s));
    ZK_TRY(tpm_read_nonce(call, &rest, &signature.proof));
    ZK_TRY(ecdaa_pseudonym_read(call, rest, &signature.shown, claim->basename, ECDAA_FOR_REPORTS));

    ecdaa_recommit(&signature);
    bool holds = holds_in_profile(&signature, claim->label, attest, claim->profile);
    /* The next check would refuse it too, but could not say why. */
    ZK_CHECK(holds || !holds_in_profile(&signature, claim->label, attest, ECDAA_SURREYS), "guard");
    ZK_CHECK(holds, "signature-proof");
    ZK_TRY(daa_check_showing(verifier, call, &signature.shown));

    daa_pseudonym pseudonym;
    daa_name_pseudonym(&pseudonym, &signature.shown);
    zk_write(call, pseudonym.field, pseudonym.bytes, pseudonym.len);
    return ZK_OK;
}

/* Checks that a member's TPM made the report. `content` receives the end of its attest, which depends on the type. */
static zk_status check_report(const daa_verifier *verifier, zk_call *call, const ecdaa_report_claim *claim,
                              uint8_t type, zk_bytes *content) {
    /* With ECDAA a TPM leaves the signer's name and the extra data empty. */
    const uint8_t start[] = {0xFF, 'T', 'C', 'G', 0x80, type, 0, 0, 0, 0};
    zk_bytes rest = claim->report;
    zk_bytes skipped;
    ZK_REQUIRE(verifier->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_CHECK(rest.len >= 2 + sizeof start && zk_equal(rest.data + 2, start, sizeof start), "report-type");
    ZK_TRY(tpm_read_sized(call, &rest, content, ECDAA_MOST_ATTEST_BYTES));
    zk_bytes attest = *content;
    ZK_TRY(zk_read_view(call, content, &skipped, sizeof start + ECDAA_CLOCK_AND_VERSION_BYTES));
    return check_signer(verifier, call, claim, attest, rest);
}

static bool is_exactly(zk_bytes found, const uint8_t *expected, size_t len) {
    return found.len == len && zk_equal(found.data, expected, len);
}

zk_status ecdaa_verify_quote(const daa_verifier *verifier, zk_call *call, const ecdaa_report_claim *claim,
                             zk_bytes expected) {
    size_t count = expected.len > ECDAA_PCR_MASK_BYTES ? ecdaa_count_registers(expected.data) : 0;
    ZK_REQUIRE(count > 0 && expected.len == ECDAA_PCR_MASK_BYTES + count * SHA256_BYTES, ZK_BAD_ARGUMENT,
               "it needs at least one register, and a value for each");
    uint8_t selection[ECDAA_SELECTION_BYTES];
    uint8_t digest[2 + SHA256_BYTES] = {0, SHA256_BYTES};
    memcpy(selection, ECDAA_SELECTION_START, sizeof ECDAA_SELECTION_START);
    memcpy(selection + sizeof ECDAA_SELECTION_START, expected.data, ECDAA_PCR_MASK_BYTES);
    zk_skip(&expected, ECDAA_PCR_MASK_BYTES);
    zk_sha256_of(digest + 2, expected);

    zk_bytes content;
    zk_bytes quoted;
    ZK_TRY(check_report(verifier, call, claim, ECDAA_QUOTE_TYPE, &content));
    ZK_TRY(zk_read_view(call, &content, &quoted, sizeof selection));
    ZK_CHECK(is_exactly(quoted, selection, sizeof selection), "pcr-selection");
    ZK_CHECK(is_exactly(content, digest, sizeof digest), "pcr-values");
    return zk_send(call, "pseudonym");
}

zk_status ecdaa_verify_certification(const daa_verifier *verifier, zk_call *call, const ecdaa_report_claim *claim,
                                     zk_bytes area) {
    /* The name is sized, and an empty qualified name follows it. An area starts with its type, hash and attributes. */
    uint8_t names[4 + SHA256_BYTES + 2] = {0, 2 + SHA256_BYTES};
    uint8_t head[8];
    memcpy(names + 2, SHA256_ALGORITHM, sizeof SHA256_ALGORITHM);
    zk_sha256_of(names + 4, area);
    ZK_TRY(zk_read(call, &area, head, sizeof head));

    zk_bytes content;
    ZK_TRY(check_report(verifier, call, claim, ECDAA_CERTIFY_TYPE, &content));
    ZK_CHECK(is_exactly(content, names, sizeof names), "key-name");
    ZK_CHECK((zk_load_be32(head + 4) & STAYS_IN_TPM) == STAYS_IN_TPM, "key-attributes");
    return zk_send(call, "pseudonym");
}

zk_status ecdaa_verify_surreys_signature(const daa_verifier *verifier, zk_call *call, const ecdaa_report_claim *claim) {
    zk_bytes rest = claim->report;
    zk_bytes attest;
    ZK_REQUIRE(verifier->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_TRY(tpm_read_sized(call, &rest, &attest, 0));
    ZK_TRY(check_signer(verifier, call, claim, attest, rest));
    return zk_send(call, "pseudonym");
}
