#include "schemes/v-ldaa/attestation.h"

#include "schemes/v-ldaa/credential.h"

/* 5 times this is 1 mod 2^16, and so mod 2d. */
enum { SIGMA_INVERSE = 0xCCCD };

vl_places vl_places_of(const vl_party *party) {
    size_t d = party->ring.d;
    size_t k = party->set.k;
    return (vl_places){4 * k * d, (4 * k + 4) * d, (4 * k + 6) * d, (5 * k + 8) * d};
}

void vl_add_commitment(const vl_party *party, int64_t *pair, const int64_t *r, unsigned bits) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    spectrum x[VL_OPENING_POLYS - 1];
    for (size_t j = 0; j < ZK_COUNT(x); j++) {
        x[j] = spectrum_take(ring, ring_primes_for(ring, bits, ZK_COUNT(x)));
        spectrum_of_short(ring, x[j], r + (j + 1) * ring->d, bits);
    }
    ring_add_multiple(pair, r, ring->d, 1);
    ring_add_spectra(ring, pair, 1, party->group.a1, x, 3);
    ring_add_multiple(pair + ring->element_words, r + ring->d, ring->d, 1);
    ring_add_spectra(ring, pair + ring->element_words, 1, party->group.a2 + 1, x + 1, 2);
}

void vl_take_credential_row(const vl_party *party, spectrum row[VL_MOST_ROW]) {
    const vl_set *set = &party->set;
    unsigned primes = ring_primes_for(&party->ring, set->host[2].width - 1, set->k + 5);
    for (size_t j = 0; j < set->k; j++) row[2 + j] = spectrum_take(&party->ring, primes);
}

void vl_fill_credential_row(const vl_party *party, spectrum row[VL_MOST_ROW], const int64_t *commitments) {
    vl_fill_issuer_row(party, row, commitments + party->ring.element_words, 2);
    memcpy(row + 2 + party->set.k, party->group.a2, sizeof party->group.a2);
}

/* sigma5(a) . x is sigma5 of a . sigma5^-1(x), so the conjugate rows need no transforms of their own. */
static void set_conjugate_commitment(const vl_party *party, int64_t *pair, const int64_t *x, unsigned bits) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    int64_t *r = ring_take_short(ring, VL_OPENING_POLYS);
    int64_t *plain = ring_take_elements(ring, 2);
    ring_substitute(ring, r, x, VL_OPENING_POLYS, SIGMA_INVERSE);
    vl_add_commitment(party, plain, r, bits);
    ring_substitute(ring, pair, plain, 2 * ring->limbs, VL_SIGMA);
}

int64_t *vl_host_images(const vl_party *party, const spectrum row[VL_MOST_ROW], const int64_t *x) {
    const wide_ring *ring = &party->ring;
    const vl_set *set = &party->set;
    vl_places places = vl_places_of(party);
    unsigned bits = set->host[0].width - 1;
    size_t pair_words = 2 * ring->element_words;
    int64_t *images = ring_take_elements(ring, 2 * set->k + 3);
    for (size_t j = 0; j < set->k; j++) {
        vl_add_commitment(party, images + j * pair_words, x + j * VL_OPENING_POLYS * ring->d, bits);
        vl_progress(party, j + 1, set->k + 1);
    }
    set_conjugate_commitment(party, images + set->k * pair_words, x + places.conjugate, bits);
    int64_t *share = vl_host_share(party, images);
    ring_add_dot(ring, share, 1, row, x + places.s, set->k + 5, set->host[2].width - 1);
    ring_add_dot(ring, share, -1, party->group.a_host, x + places.host_key, 2, bits);
    return images;
}

void vl_start_host_digest(zk_stream *hash, zk_bytes head) {
    vl_hash_start(hash, "host");
    vl_hash_add(hash, &head, 1);
}

/* Absorbs one element: factor * first - second, or just the first if there is no second. */
static void absorb_row(const vl_party *party, zk_stream *hash, const int64_t *first, int64_t factor,
                       const int64_t *second) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    if (second != NULL) {
        int64_t *difference = ring_take_elements(ring, 1);
        for (size_t i = 0; i < ring->element_words; i++) difference[i] = factor * first[i] - second[i];
        ring_reduce(ring, difference, 1);
        first = difference;
    }
    zk_bytes packed = ring_pack_elements(ring, first, 1);
    zk_stream_absorb(hash, packed.data, packed.len);
}

void vl_finish_host_digest(const vl_party *party, const zk_stream *started, uint8_t out[VL_DIGEST_BYTES],
                           int64_t *images) {
    size_t k = party->set.k;
    size_t pair_words = 2 * party->ring.element_words;
    const int64_t *seconds = images + party->ring.element_words;
    int64_t delta = party->set.recipe.gadget.delta;
    zk_stream hash = *started;
    ring_reduce(&party->ring, images, 2 * k + 2); /* a reduced limb times delta is below 2^62 */
    vl_hash_length(&hash, (2 * k + 1) * party->set.element_bytes);
    for (size_t j = 0; j < k; j++) absorb_row(party, &hash, images + j * pair_words, 1, NULL);
    for (size_t j = 1; j < k; j++)
        absorb_row(party, &hash, seconds + (j - 1) * pair_words, delta, seconds + j * pair_words);
    absorb_row(party, &hash, images + k * pair_words, 1, NULL);
    absorb_row(party, &hash, seconds, 1, seconds + k * pair_words);
    vl_hash_finish(&hash, out);
}

void vl_add_tpm_images(const vl_party *party, int64_t *pair, const int64_t *x) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    unsigned bits = party->set.tpm.width - 1;
    spectrum key[2];
    for (size_t j = 0; j < 2; j++) {
        key[j] = spectrum_take(ring, ring_primes_for(ring, bits, 2));
        spectrum_of_short(ring, key[j], x + j * ring->d, bits);
    }
    ring_add_spectra(ring, pair, -1, party->group.a_tpm, key, 2);
    ring_add_spectra(ring, pair + ring->element_words, 1, party->base.row, key, 1);
    ring_add_multiple(pair + ring->element_words, x + 2 * ring->d, ring->d, 1);
}

void vl_start_attest_seed(const vl_party *party, zk_stream *hash, zk_bytes basename, zk_bytes host_digest,
                          zk_bytes nym) {
    vl_hash_start(hash, "attest");
    vl_hash_add(hash, VL_PIECES(vl_digest_view(party->group.id)));
    vl_hash_add(hash, VL_PIECES(vl_bare_name(basename)));
    vl_hash_add(hash, &host_digest, 1);
    vl_hash_length(hash, 3 * nym.len);
    zk_stream_absorb(hash, nym.data, nym.len);
}

void vl_finish_attest_seed(const vl_party *party, const zk_stream *started, uint8_t out[VL_DIGEST_BYTES],
                           int64_t *pair) {
    SCRATCH_FRAME(party->ring.scratch);
    zk_stream hash = *started;
    zk_bytes packed = vl_encode(party, pair, 2);
    zk_stream_absorb(&hash, packed.data, packed.len);
    vl_hash_finish(&hash, out);
}

static zk_status check_revocation_signature(const vl_party *party, zk_call *call, const vl_fields *certificate,
                                            const int64_t *nym, vl_timer timer) {
    zk_bytes basename = certificate->at[CERT_BSN];
    vl_claim claim = vl_nym_claim(party, &party->set.rev, "revocable", basename, zk_view(NULL, 0), nym);
    claim.timer = timer;
    bool holds;
    ZK_TRY(vl_verify(party, call, &claim, certificate->at[CERT_REV_SEED].data, &holds));
    ZK_CHECK(holds, "revocation-signature");
    return ZK_OK;
}

/* Each row is its left side on the responses, less c times its right side. */
static zk_status check_attestation(const vl_party *party, zk_call *call, const vl_fields *certificate,
                                   const int64_t *nym, vl_timer timer) {
    const wide_ring *ring = &party->ring;
    const vl_set *set = &party->set;
    SCRATCH_FRAME(ring->scratch);
    size_t words = ring->element_words;
    int64_t *t = ring_take_elements(ring, 2 * set->k + 2);
    int64_t *z_tpm = ring_take_short(ring, set->tpm.count);
    int64_t *z = ring_take_short(ring, set->host_polys);
    ZK_TRY(vl_read_elements(party, call, t, certificate->at[CERT_T]));
    ZK_TRY(vl_read_responses(party, call, z_tpm, certificate->at[CERT_Z_TPM].data, &set->tpm));
    for (size_t j = 0, at = 0; j < VL_HOST_BLOCKS; at += set->host[j++].count * ring->d) {
        ZK_TRY(vl_read_responses(party, call, z + at, certificate->at[CERT_Z_HOST + j].data, &set->host[j]));
    }
    const uint8_t *claimed = certificate->at[CERT_SEED].data;
    vl_challenge space;
    sparse_poly c = vl_sparse_challenge(set, &space, claimed);

    vl_time(timer, VL_MULTIPLYING);
    spectrum row[VL_MOST_ROW];
    vl_take_credential_row(party, row);
    vl_fill_credential_row(party, row, t);
    int64_t *images = vl_host_images(party, row, z);
    ring_substitute(ring, t + 2 * set->k * words, t, 2 * ring->limbs, VL_SIGMA);
    ring_add_sparse_product(ring, images, -1, c, t, (2 * set->k + 2) * ring->limbs);
    int64_t *pair = ring_take_elements(ring, 2);
    memcpy(pair, vl_host_share(party, images), words * sizeof *pair);
    ring_add_sparse_product(ring, pair, -1, c, party->group.u, ring->limbs);
    ring_add_sparse_product(ring, pair + words, -1, c, nym, ring->limbs);
    vl_add_tpm_images(party, pair, z_tpm);

    vl_time(timer, VL_HASHING);
    zk_stream hash;
    uint8_t digest[VL_DIGEST_BYTES];
    vl_start_host_digest(&hash, vl_span(certificate, CERT_BSN, CERT_T));
    vl_finish_host_digest(party, &hash, digest, images);
    vl_start_attest_seed(party, &hash, certificate->at[CERT_BSN], vl_digest_view(digest), certificate->at[CERT_NYM]);
    vl_finish_attest_seed(party, &hash, digest, pair);
    ZK_CHECK(zk_equal(digest, claimed, sizeof digest), "attestation");
    return ZK_OK;
}

zk_status vl_check_certificate(vl_party *party, zk_call *call, const vl_fields *certificate, int64_t *nym,
                               vl_certificate_timers timers) {
    vl_time(timers.revocation, VL_HASHING);
    ZK_TRY(vl_read_elements(party, call, nym, certificate->at[CERT_NYM]));
    vl_base_expand(party, certificate->at[CERT_BSN]);
    ZK_TRY(check_revocation_signature(party, call, certificate, nym, timers.revocation));
    vl_time(timers.attestation, VL_HASHING);
    return check_attestation(party, call, certificate, nym, timers.attestation);
}

void vl_certificate_id(uint8_t out[VL_DIGEST_BYTES], zk_bytes certificate) {
    vl_hash(out, "cert-id", &certificate, 1);
}

void vl_signed_digest(uint8_t out[VL_DIGEST_BYTES], const uint8_t certificate_id[VL_DIGEST_BYTES], zk_bytes message) {
    vl_hash(out, "signed", VL_PIECES(vl_digest_view(certificate_id), message));
}
