#include "schemes/v-ldaa/blind_sign.h"

void vl_draft_start(const vl_party *party, vl_draft *draft) {
    draft->witness = ring_take_short(&party->ring, party->set.host_polys);
    draft->masks = ring_take_short(&party->ring, party->set.host_polys);
    draft->share = ring_take_elements(&party->ring, 1);
    draft->nym = ring_take_elements(&party->ring, 1);
    vl_take_credential_row(party, draft->row);
}

zk_status vl_draft_name(zk_call *call, vl_draft *draft, zk_bytes bare_name) {
    uint32_t len = (uint32_t)bare_name.len;
    draft->bytes.len = 0;
    ZK_TRY(zk_append(call, &draft->bytes, zk_view(&len, sizeof len)));
    return zk_append(call, &draft->bytes, bare_name);
}

zk_bytes vl_draft_basename(const vl_draft *draft) {
    return zk_view(draft->bytes.data, VL_LENGTH_BYTES + zk_load_le32(draft->bytes.data));
}

/* s3 cancels what the commitments' randomness adds to (b + t2) . s2. */
void vl_draft_draw_opening(vl_party *party, vl_draft *draft) {
    const wide_ring *ring = &party->ring;
    const vl_set *set = &party->set;
    vl_places places = vl_places_of(party);
    const int64_t *s2 = draft->witness + places.s + 2 * ring->d;
    int64_t *r = draft->witness;
    int64_t *s3 = draft->witness + places.s3;
    do {
        coins_ternary(&party->coins, r, places.conjugate);
        memset(s3, 0, 3 * ring->d * sizeof *s3);
        for (size_t j = 0; j < 3; j++) {
            const int64_t *column = r + (j + 1) * ring->d;
            ring_add_ternary_dot(ring, s3 + j * ring->d, -1, column, VL_OPENING_POLYS, s2, set->k,
                                 set->credential_width - 1);
        }
    } while (ring_norm_squared(ring, s3, 3) > set->product_bound);
}

zk_status vl_draft_commit(vl_party *party, zk_call *call, vl_draft *draft, zk_bytes pseudonym, const int64_t *values,
                          unsigned bits) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    size_t words = ring->element_words;
    size_t k = party->set.k;
    vl_fields fields;
    ZK_TRY(vl_parse(&party->set, call, VL_PSEUDONYM, pseudonym, &fields));
    ZK_TRY(vl_read_elements(party, call, draft->nym, fields.at[0]));
    vl_base_expand(party, vl_draft_basename(draft));

    int64_t *t = ring_take_elements(ring, 2 * k);
    for (size_t j = 0; j < k; j++) {
        memcpy(t + (2 * j + 1) * words, values + j * words, words * sizeof *t);
        vl_add_commitment(party, t + 2 * j * words, draft->witness + j * VL_OPENING_POLYS * ring->d, bits);
    }
    ring_substitute(ring, draft->witness + vl_places_of(party).conjugate, draft->witness, VL_OPENING_POLYS, VL_SIGMA);
    ZK_TRY(zk_append(call, &draft->bytes, pseudonym));
    ZK_TRY(zk_append(call, &draft->bytes, vl_encode(party, t, 2 * k)));
    vl_fill_credential_row(party, draft->row, t);
    vl_start_host_digest(&draft->head_hash, zk_contents(&draft->bytes));
    return ZK_OK;
}

zk_bytes vl_draft_attempt(const vl_party *party, vl_draft *draft) {
    int64_t *images = vl_host_images(party, draft->row, draft->masks);
    vl_finish_host_digest(party, &draft->head_hash, draft->host_digest, images);
    memcpy(draft->share, vl_host_share(party, images), party->ring.element_words * sizeof *images);
    return vl_encode(party, draft->share, 1);
}

zk_status vl_draft_check_share(const vl_party *party, zk_call *call, const vl_draft *draft, zk_bytes share,
                               const int64_t *tpm_public) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    vl_fields fields;
    int64_t *z = ring_take_short(ring, party->set.tpm.count);
    ZK_TRY(vl_parse(&party->set, call, VL_ATTEST_SHARE, share, &fields));
    ZK_TRY(vl_read_responses(party, call, z, share.data + VL_DIGEST_BYTES, &party->set.tpm));

    vl_challenge space;
    sparse_poly c = vl_sparse_challenge(&party->set, &space, share.data);
    int64_t *pair = ring_take_elements(ring, 2);
    memcpy(pair, draft->share, ring->element_words * sizeof *pair);
    ring_add_sparse_product(ring, pair, 1, c, tpm_public, ring->limbs);
    ring_add_sparse_product(ring, pair + ring->element_words, -1, c, draft->nym, ring->limbs);
    vl_add_tpm_images(party, pair, z);

    zk_stream hash;
    uint8_t seed[VL_DIGEST_BYTES];
    zk_bytes basename = vl_draft_basename(draft);
    zk_bytes nym = zk_view(basename.data + basename.len, party->set.element_bytes);
    vl_start_attest_seed(party, &hash, basename, vl_digest_view(draft->host_digest), nym);
    vl_finish_attest_seed(party, &hash, seed, pair);
    ZK_CHECK(zk_equal(seed, share.data, sizeof seed), "tpm-share");
    return ZK_OK;
}

int64_t *vl_draft_shifts(const vl_party *party, const vl_draft *draft, zk_bytes share) {
    vl_challenge space;
    sparse_poly c = vl_sparse_challenge(&party->set, &space, share.data);
    int64_t *shifts = ring_take_short(&party->ring, party->set.host_polys);
    ring_add_sparse_product(&party->ring, shifts, 1, c, draft->witness, party->set.host_polys);
    return shifts;
}

zk_status vl_draft_finish(const vl_party *party, zk_call *call, vl_draft *draft, zk_bytes share,
                          const int64_t *responses) {
    ZK_TRY(zk_append(call, &draft->bytes, share));
    for (const vl_block *block = party->set.host; block < party->set.host + VL_HOST_BLOCKS; block++) {
        SCRATCH_FRAME(party->ring.scratch);
        ZK_TRY(zk_append(call, &draft->bytes, ring_pack_short(&party->ring, responses, block->count, block->width)));
        responses += block->count * party->ring.d;
    }
    return ZK_OK;
}
