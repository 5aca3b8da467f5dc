#include "schemes/v-ldaa/credential.h"

static void set_tag(const wide_ring *ring, int64_t *element, vl_tag tag) {
    ring_set(ring, element, 0, tag.i0);
    ring_set(ring, element, ring->d / 2, tag.i1);
}

static vl_tag scale_tag(const wide_ring *ring, vl_tag tag, uint128 factor) {
    return (vl_tag){ring_scalar_product(ring, tag.i0, factor), ring_scalar_product(ring, tag.i1, factor)};
}

/* X^(d/2) is a root of -1, so this is the conjugate over the norm. */
static vl_tag invert_tag(const wide_ring *ring, vl_tag tag) {
    uint128 norm = (ring_scalar_product(ring, tag.i0, tag.i0) + ring_scalar_product(ring, tag.i1, tag.i1)) % ring->q;
    return scale_tag(ring, (vl_tag){tag.i0, ring->q - tag.i1}, ring_scalar_inverse(ring, norm));
}

int64_t *vl_tag_multiples(const vl_party *party, vl_tag tag) {
    const wide_ring *ring = &party->ring;
    int64_t *multiples = ring_take_elements(ring, party->set.k);
    for (size_t j = 0; j < party->set.k; j++) {
        set_tag(ring, multiples + j * ring->element_words, tag);
        tag = scale_tag(ring, tag, (uint64_t)party->set.recipe.gadget.delta);
    }
    return multiples;
}

void vl_fill_issuer_row(const vl_party *party, spectrum *row, const int64_t *shifts, size_t stride) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    size_t words = ring->element_words;
    int64_t *entry = ring_take_elements(ring, 1);
    memcpy(row, party->group.a_bar, sizeof party->group.a_bar);
    for (size_t j = 0; j < party->set.k; j++) {
        memcpy(entry, party->group.b + j * words, words * sizeof *entry);
        ring_add_multiple(entry, shifts + j * stride * words, words, 1);
        ring_reduce(ring, entry, 1);
        spectrum_of_element(ring, row[2 + j], entry);
    }
}

/* target - [a_bar | b + i g] . s, reduced, in scratch space. */
static int64_t *credential_remainder(const vl_party *party, vl_tag tag, const int64_t *s, const int64_t *target) {
    const wide_ring *ring = &party->ring;
    const vl_set *set = &party->set;
    int64_t *remainder = ring_take_elements(ring, 1);
    SCRATCH_FRAME(ring->scratch);
    unsigned bits = set->credential_width; /* a perturbation may be a little wider than a credential */
    spectrum row[VL_MOST_ROW];
    for (size_t j = 0; j < set->k; j++) row[2 + j] = spectrum_take(ring, ring_primes_for(ring, bits, set->k + 2));
    vl_fill_issuer_row(party, row, vl_tag_multiples(party, tag), 1);
    memcpy(remainder, target, ring->element_words * sizeof *target);
    ring_add_dot(ring, remainder, -1, row, s, set->k + 2, bits);
    ring_reduce(ring, remainder, 1);
    return remainder;
}

void vl_complete_preimage(vl_party *party, const trapdoor *door, int64_t *s, vl_tag tag, const int64_t *target) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    spectrum remainder = spectrum_take(ring, ring_primes_for(ring, ring->q_bits, 1));
    spectrum inverse = spectrum_take(ring, remainder.primes);
    int64_t *inverse_element = ring_take_elements(ring, 1);
    int64_t *quotient = ring_take_elements(ring, 1);
    set_tag(ring, inverse_element, invert_tag(ring, tag));
    spectrum_of_element(ring, inverse, inverse_element);
    spectrum_of_element(ring, remainder, credential_remainder(party, tag, s, target));
    ring_add_spectra(ring, quotient, 1, &inverse, &remainder, 1);
    ring_reduce(ring, quotient, 1);
    trapdoor_complete(door, s, quotient, &party->coins);
}

static bool is_short_credential(const vl_party *party, const int64_t *s) {
    return ring_norm_squared(&party->ring, s, party->set.k + 2) <= party->set.credential_bound;
}

void vl_sample_credential(vl_party *party, const trapdoor *door, int64_t *s, vl_tag tag, const int64_t *target) {
    do {
        trapdoor_perturb(door, s, &party->coins);
        vl_progress(party, 1, 2);
        vl_complete_preimage(party, door, s, tag, target);
    } while (!ring_fits(&party->ring, s, party->set.k + 2, party->set.credential_width) ||
             !is_short_credential(party, s));
}

void vl_generate_issuer_key(vl_party *party, trapdoor *door, int64_t *order_key, zk_stream *rng) {
    const wide_ring *ring = &party->ring;
    vl_group *group = &party->group;
    size_t k = party->set.k;
    uint8_t seed[VL_DIGEST_BYTES];
    zk_stream_read(rng, seed, sizeof seed);
    vl_group_expand(party, vl_digest_view(seed));
    trapdoor_generate(door, &party->coins);
    coins_ternary(&party->coins, order_key, 2 * ring->d);

    SCRATCH_FRAME(ring->scratch);
    for (size_t j = 0; j < k; j++) {
        int64_t *b = group->b + j * ring->element_words;
        ring_add_multiple(b, door->R + j * ring->d, ring->d, -1);
        ring_add_dot(ring, b, -1, &group->a_bar[1], door->R + (k + j) * ring->d, 1, 0);
    }
    ring_add_dot(ring, group->b + k * ring->element_words, 1, group->a_ra, order_key, 2, 0);
    zk_bytes encoded = vl_encode(party, group->b, k + 1);
    vl_group_adopt(party, VL_PIECES(zk_view(&party->set.recipe.id, 1), vl_digest_view(seed), encoded));
}

zk_status vl_check_credential(const vl_party *party, zk_call *call, zk_bytes credential, const int64_t *target,
                              vl_tag *tag, int64_t *s) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    vl_fields fields;
    ZK_TRY(vl_parse(&party->set, call, VL_CREDENTIAL, credential, &fields));
    memcpy(tag, credential.data, sizeof *tag);
    ZK_CHECK(tag->i0 < ring->q && tag->i1 < ring->q && (tag->i0 > 0 || tag->i1 > 0), "tag-range");
    ring_unpack_short(ring, s, credential.data + sizeof *tag, party->set.k + 2, party->set.credential_width);
    ZK_CHECK(is_short_credential(party, s), "credential-norm");
    const int64_t *remainder = credential_remainder(party, *tag, s, target);
    ZK_CHECK(zk_is_zero((const uint8_t *)remainder, ring->element_words * sizeof *remainder), "credential-equation");
    return ZK_OK;
}

uint8_t *vl_encode_credential(const vl_party *party, vl_tag tag, const int64_t *s) {
    uint8_t *credential = scratch_take(party->ring.scratch, vl_message_bytes(&party->set, VL_CREDENTIAL));
    zk_bytes packed = ring_pack_short(&party->ring, s, party->set.k + 2, party->set.credential_width);
    memcpy(credential, &tag, sizeof tag);
    memcpy(credential + sizeof tag, packed.data, packed.len);
    return credential;
}

void vl_show_credential(const vl_party *party, const zk_call *call, vl_tag tag, const int64_t *s) {
    if (zk_inspected(call)) zk_show("i", ZK_AS_BYTES, &tag, sizeof tag);
    if (party->set.credential_width <= 32) vl_show(party, call, "s", s, party->set.k + 2);
}
