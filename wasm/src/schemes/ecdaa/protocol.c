#include "schemes/ecdaa/protocol.h"

const zk_role_type *const zk_module_roles[] = {
    &ECDAA_ISSUER, &ECDAA_TPM, &ECDAA_HOST, &ECDAA_VERIFIER, &ECDAA_BARE_ISSUER, &ECDAA_BARE_VERIFIER, NULL,
};

static void finish_to_scalar(zk_sha256 *hash, scalar *out) {
    uint8_t digest[SHA256_BYTES];
    zk_sha256_finish(hash, digest);
    scalar_from_long_bytes(out, digest, sizeof digest);
}

static void ecdaa_key_challenge(scalar *h, const g2_point *generator, const g2_point *points,
                                const g2_point *commitments) {
    const g2_point *hashed[] = {&commitments[DAA_X], &commitments[DAA_Y], generator, &points[DAA_X], &points[DAA_Y]};
    zk_sha256 hash;
    zk_sha256_start(&hash);
    for (size_t i = 0; i < ZK_COUNT(hashed); i++) {
        uint8_t encoded[1 + G2_BYTES] = {DAA_UNCOMPRESSED};
        g2_to_bytes(encoded + 1, hashed[i]);
        zk_sha256_absorb(&hash, encoded, sizeof encoded);
    }
    finish_to_scalar(&hash, h);
}

const daa_key_shape DAA_KEY_SHAPE = {
    .count = 2,
    .points = {"X", "Y"},
    .responses = {"sx", "sy"},
    .secrets = {"x", "y"},
    .is_prefixed = true,
    .negates_generator = true,
    .challenge = ecdaa_key_challenge,
};

void ecdaa_coordinates(uint8_t out[2 * CURVE_BYTES], const g1_point *point) {
    memset(out, 0, (size_t)2 * CURVE_BYTES);
    if (point->is_identity) return;
    fp_to_bytes(out, &point->x);
    fp_to_bytes(out + CURVE_BYTES, &point->y);
}

void ecdaa_point_to_bytes(uint8_t out[ECDAA_POINT_BYTES], const g1_point *point) {
    if (!ECDAA_IS_XAPTUMS) {
        g1_to_bytes(out, point);
        return;
    }
    out[0] = DAA_UNCOMPRESSED;
    ecdaa_coordinates(out + 1, point);
}

void ecdaa_point_write(zk_call *call, const char *field, const g1_point *point) {
    uint8_t bytes[ECDAA_POINT_BYTES];
    ecdaa_point_to_bytes(bytes, point);
    zk_write(call, field, bytes, sizeof bytes);
}

/* The identity has no coordinates, so a point that passes is not the identity. */
zk_status ecdaa_point_read(zk_call *call, zk_bytes *from, g1_point *out) {
    if (!ECDAA_IS_XAPTUMS) return g1_read(call, from, out);
    uint8_t bytes[1 + 2 * CURVE_BYTES];
    ZK_TRY(zk_read(call, from, bytes, sizeof bytes));
    ZK_CHECK(bytes[0] == DAA_UNCOMPRESSED, "point-prefix");
    *out = (g1_point){.is_identity = false};
    ZK_CHECK(fp_from_bytes(&out->x, bytes + 1) && fp_from_bytes(&out->y, bytes + 1 + CURVE_BYTES), "coordinate-range");
    ZK_CHECK(tpm_is_on_curve(out), "on-curve");
    return ZK_OK;
}

void ecdaa_blinded_write(zk_call *call, const g1_point blinded[DAA_CREDENTIAL_POINTS]) {
    static const char *const NAMES[DAA_CREDENTIAL_POINTS] = {"R", "S", "T", "W"};
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) ecdaa_point_write(call, NAMES[i], &blinded[i]);
}

zk_status ecdaa_blinded_read(zk_call *call, zk_bytes *from, g1_point blinded[DAA_CREDENTIAL_POINTS]) {
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) ZK_TRY(ecdaa_point_read(call, from, &blinded[i]));
    return ZK_OK;
}

void ecdaa_hash(scalar *out, const g1_point *points, size_t point_count, const zk_bytes *rest, size_t count) {
    zk_sha256 hash;
    zk_sha256_start(&hash);
    for (size_t i = 0; i < point_count; i++) {
        uint8_t encoded[ECDAA_POINT_BYTES];
        ecdaa_point_to_bytes(encoded, &points[i]);
        zk_sha256_absorb(&hash, encoded, sizeof encoded);
    }
    for (size_t i = 0; i < count; i++) zk_sha256_absorb(&hash, rest[i].data, rest[i].len);
    finish_to_scalar(&hash, out);
}

bool ecdaa_reduce_digest(uint8_t digest[SHA256_BYTES]) {
    scalar d;
    uint8_t bytes[CURVE_BYTES];
    const uint8_t *reduced = bytes + CURVE_BYTES - SHA256_BYTES;
    scalar_from_long_bytes(&d, digest, SHA256_BYTES);
    scalar_to_bytes(bytes, &d);
    bool is_same = zk_equal(digest, reduced, SHA256_BYTES);
    memcpy(digest, reduced, SHA256_BYTES);
    return is_same;
}

static bool try_base_point(g1_point *J, const uint8_t counter[ECDAA_COUNTER_BYTES], zk_bytes basename, ecdaa_use use) {
    uint8_t digest[SHA256_BYTES];
    fp x;
    zk_sha256_of_parts(digest, (zk_bytes[]){zk_view(counter, ECDAA_COUNTER_BYTES), basename}, 2);
    if (use == ECDAA_FOR_SIGNATURES) (void)ecdaa_reduce_digest(digest);
    fp_from_long_bytes(&x, digest, sizeof digest);
    if (use == ECDAA_FOR_SIGNATURES) return g1_from_x(J, &x, false);
    /* Surrey takes the root that the exponentiation gives, whatever its parity. */
    *J = (g1_point){.x = x};
    g1_curve_side(&J->y, &x);
    return fp_sqrt(&J->y, &J->y);
}

zk_status ecdaa_base_point(zk_call *call, g1_point *J, uint8_t counter[ECDAA_COUNTER_BYTES], zk_bytes basename,
                           ecdaa_use use) {
    ZK_REQUIRE(basename.len > 0, ZK_BAD_ARGUMENT, "in ECDAA a basename cannot be empty; to go without, give none");
    for (uint32_t attempt = 0;; attempt++) {
        zk_store_be32(counter, use == ECDAA_FOR_SIGNATURES ? __builtin_bswap32(attempt) : attempt);
        if (try_base_point(J, counter, basename, use)) return ZK_OK;
    }
}

zk_status ecdaa_pseudonym_read(zk_call *call, zk_bytes from, daa_showing *shown, const zk_bytes *basename,
                               ecdaa_use use) {
    uint8_t counter[ECDAA_COUNTER_BYTES];
    shown->has_pseudonym = basename != NULL;
    if (basename != NULL) {
        ZK_TRY(ecdaa_base_point(call, &shown->J, counter, *basename, use));
        ZK_TRY(ecdaa_point_read(call, &from, &shown->K));
    }
    return zk_read_end(call, from);
}

void ecdaa_recommit(ecdaa_signature *signature) {
    const daa_showing *shown = &signature->shown;
    const tpm_proof *proof = &signature->proof;
    g1_recommit_vartime(&signature->E, &proof->s, &shown->blinded[DAA_B], &proof->c, &shown->blinded[DAA_D]);
    if (shown->has_pseudonym) g1_recommit_vartime(&signature->L, &proof->s, &shown->J, &proof->c, &shown->K);
}

void ecdaa_data_of(ecdaa_signed_data *out, const ecdaa_signature *signature, const daa_claim *claim) {
    const daa_showing *shown = &signature->shown;
    const g1_point *points[] = {
        &signature->E, &shown->blinded[DAA_B], &shown->blinded[DAA_D], &signature->L, &shown->J, &shown->K,
    };
    size_t count = shown->has_pseudonym ? ZK_COUNT(points) : 3;
    for (size_t i = 0; i < count; i++) ecdaa_point_to_bytes(out->points + i * ECDAA_POINT_BYTES, points[i]);
    out->parts[0] = zk_view(out->points, count * ECDAA_POINT_BYTES);
    out->parts[1] = claim->basename != NULL ? *claim->basename : zk_text("");
    out->parts[2] = claim->nonce;
    out->parts[3] = claim->message;
}

bool ecdaa_proof_holds(ecdaa_signature *signature, const daa_claim *claim) {
    ecdaa_signed_data data;
    uint8_t d[SHA256_BYTES];
    scalar c;
    ecdaa_recommit(signature);
    ecdaa_data_of(&data, signature, claim);
    zk_sha256_of_parts(d, data.parts, ZK_COUNT(data.parts));
    (void)ecdaa_reduce_digest(d);
    tpm_challenge(&c, &signature->proof, d);
    return scalar_equal(&c, &signature->proof.c);
}

static void write_c_and_s(zk_call *call, const tpm_proof *proof) {
    scalar_write(call, "c", &proof->c);
    scalar_write(call, "s", &proof->s);
}

static zk_status read_c_and_s(zk_call *call, zk_bytes *from, tpm_proof *proof) {
    proof->nonce_len = CURVE_BYTES;
    ZK_TRY(scalar_read(call, from, &proof->c));
    return scalar_read(call, from, &proof->s);
}

void ecdaa_join_response_write(zk_call *call, const ecdaa_signature *response) {
    ecdaa_point_write(call, "Q", &response->shown.blinded[DAA_D]);
    write_c_and_s(call, &response->proof);
    scalar_write(call, "k", &response->proof.nonce);
}

zk_status ecdaa_join_response_read(zk_call *call, zk_bytes from, ecdaa_signature *response) {
    response->shown = (daa_showing){.blinded[DAA_B] = g1_generator};
    ZK_TRY(ecdaa_point_read(call, &from, &response->shown.blinded[DAA_D]));
    ZK_TRY(read_c_and_s(call, &from, &response->proof));
    return scalar_read_all(call, from, &response->proof.nonce);
}

zk_status ecdaa_check_join_response(zk_call *call, ecdaa_signature *response, zk_bytes issuer_nonce) {
    ZK_CHECK(ecdaa_proof_holds(response, &(daa_claim){.nonce = zk_text(""), .message = issuer_nonce}), "join-proof");
    return ZK_OK;
}

void ecdaa_signature_write(zk_call *call, const ecdaa_signature *signature) {
    write_c_and_s(call, &signature->proof);
    ecdaa_blinded_write(call, signature->shown.blinded);
    scalar_write(call, "k", &signature->proof.nonce);
    if (signature->shown.has_pseudonym) ecdaa_point_write(call, "K", &signature->shown.K);
}

zk_status ecdaa_signature_read(zk_call *call, zk_bytes from, ecdaa_signature *signature, const zk_bytes *basename) {
    ZK_TRY(read_c_and_s(call, &from, &signature->proof));
    ZK_TRY(ecdaa_blinded_read(call, &from, signature->shown.blinded));
    ZK_TRY(scalar_read(call, &from, &signature->proof.nonce));
    return ecdaa_pseudonym_read(call, from, &signature->shown, basename, ECDAA_FOR_SIGNATURES);
}
