#include "schemes/v-ldaa/party.h"

#include "schemes/v-ldaa/messages.h"

enum { SMALL_PIECES_BYTES = 16 * 1024, TPM_SMALL_PIECES_BYTES = 4 * 1024, LONG_STEPS_DEGREE = 2048 };

static unsigned larger_of(unsigned a, unsigned b) {
    return a > b ? a : b;
}

/* Both terms count polynomials. `kept` is the tables and public values. `working` covers the larger of two tasks: the
 * host's attempt with its own check, and checking the revocation signature. */
static size_t scratch_bytes(const vl_party *party) {
    const vl_set *set = &party->set;
    size_t kept = 12 * (size_t)party->most_primes + set->k * party->most_primes / 2 + 2 * set->host_polys;
    size_t working = 3 * set->host_polys + 8 * set->rho;
    return (kept + working) * set->recipe.d * sizeof(int64_t) + SMALL_PIECES_BYTES;
}

/* A TPM keeps the tables, four rows, the public elements and its secrets. Its larger task is either the revocation
 * signature, or entering the session of Join. */
static size_t tpm_scratch_bytes(const vl_party *party) {
    const vl_set *set = &party->set;
    size_t poly_bytes = set->recipe.d * sizeof(int64_t);
    size_t limbs = party->ring.limbs;
    size_t kept = 4 * (size_t)party->most_primes + (set->k + 4) * limbs + 7;
    size_t revocation = (set->rho + 7) * poly_bytes + set->element_bytes + vl_message_bytes(set, VL_PSEUDONYM);
    size_t session = (10 * limbs + 3 * (size_t)party->most_primes + 4) * poly_bytes;
    return kept * poly_bytes + vl_message_bytes(set, VL_PUBLIC_KEY) + (revocation > session ? revocation : session) +
           TPM_SMALL_PIECES_BYTES;
}

zk_status vl_party_open(vl_party *party, zk_call *call, const vl_recipe *recipe) {
    const vl_set *set = &party->set;
    wide_ring *ring = &party->ring;
    vl_derive(&party->set, recipe);
    ring_start(ring, recipe->d, recipe->q, &party->scratch);
    unsigned for_tpm = ring_primes_for(ring, larger_of(set->tpm.width, set->rev.width) - 1, 2);
    party->row_primes = party->is_tpm ? for_tpm : ring_primes_for(ring, set->host[2].width - 1, set->k + 5);
    party->most_primes = party->is_tpm ? for_tpm : larger_of(party->row_primes, ring_primes_for(ring, ring->q_bits, 1));
    size_t room = party->is_tpm ? tpm_scratch_bytes(party) : scratch_bytes(party);
    ZK_REQUIRE(scratch_open(&party->scratch, room), ZK_NO_MEMORY, "its memory is full");
    ring_start_products(ring, party->most_primes);
    coins_start(&party->coins, call->rng);

    party->group.u = ring_take_elements(ring, 1);
    party->group.b = ring_take_elements(ring, set->k + 1);
    party->group.key = scratch_take(ring->scratch, vl_message_bytes(set, VL_PUBLIC_KEY));
    party->base.D = ring_take_elements(ring, 1);
    party->base.row[0] = spectrum_take(ring, for_tpm);
    return ZK_OK;
}

zk_status vl_party_init(void *state, zk_call *call, zk_bytes params) {
    vl_recipe recipe;
    ZK_TRY(vl_find_recipe(call, params, &recipe));
    return vl_party_open(state, call, &recipe);
}

void vl_party_stir(void *state, zk_stream *rng) {
    vl_party *party = state;
    coins_start(&party->coins, rng);
}

void vl_party_release(void *state) {
    vl_party *party = state;
    scratch_close(&party->scratch);
}

void vl_group_expand(vl_party *party, zk_bytes seed) {
    const wide_ring *ring = &party->ring;
    vl_group *group = &party->group;
    spectrum *places[VL_UNIFORM_POLYS] = {
        &group->a_bar[1], NULL,          &group->a_tpm[0], &group->a_tpm[1], &group->a_host[0], &group->a_host[1],
        &group->a_ra[0],  &group->a1[0], &group->a1[1],    &group->a1[2],    &group->a2[1],     &group->a2[2],
    };
    vl_stream stream;
    vl_stream_start(&stream, "public", VL_PIECES(seed));
    for (size_t i = 0; i < VL_UNIFORM_POLYS; i++) {
        if (places[i] == NULL) {
            vl_stream_element(&stream, ring, group->u);
            continue;
        }
        bool is_used =
            !party->is_tpm || places[i] == group->a_tpm || places[i] == group->a_tpm + 1 || places[i] == group->a_ra;
        /* A TPM that has left an issuer still has the room for its rows. */
        if (is_used && places[i]->slots == NULL) *places[i] = spectrum_take(ring, party->row_primes);
        SCRATCH_FRAME(ring->scratch);
        int64_t *element = ring_take_elements(ring, 1);
        vl_stream_element(&stream, ring, element);
        if (is_used) spectrum_of_element(ring, *places[i], element);
    }
}

void vl_group_adopt(vl_party *party, const zk_bytes *pieces, size_t count) {
    vl_group *group = &party->group;
    size_t len = 0;
    for (size_t i = 0; i < count; len += pieces[i++].len) memcpy(group->key + len, pieces[i].data, pieces[i].len);
    vl_hash(group->id, "group", VL_PIECES(vl_group_key(party)));
    group->present = true;
}

zk_bytes vl_group_key(const vl_party *party) {
    return zk_view(party->group.key, vl_message_bytes(&party->set, VL_PUBLIC_KEY));
}

zk_status vl_trust(vl_party *party, zk_call *call, zk_bytes key) {
    vl_fields fields;
    ZK_CHECK(key.len == 0 || key.data[0] == party->set.recipe.id, "set");
    ZK_TRY(vl_parse(&party->set, call, VL_PUBLIC_KEY, key, &fields));
    if (party->group.present) {
        ZK_CHECK(zk_equal(key.data, party->group.key, key.len), "pinned-key");
        return ZK_OK;
    }
    ZK_TRY(vl_read_elements(party, call, party->group.b, vl_span(&fields, KEY_B, KEY_U_RA)));
    vl_group_expand(party, fields.at[KEY_SEED]);
    vl_group_adopt(party, VL_PIECES(key));
    return ZK_OK;
}

zk_status vl_require_group(const vl_party *party, zk_call *call) {
    ZK_REQUIRE(party->group.present, ZK_OUT_OF_ORDER, "it has no issuer's key yet");
    return ZK_OK;
}

void vl_group_save(const vl_party *party, zk_call *call) {
    zk_write_flag(call, "hasKey", party->group.present);
    if (party->group.present) zk_write(call, "key", party->group.key, vl_group_key(party).len);
}

zk_status vl_group_load(vl_party *party, zk_call *call, zk_bytes *saved) {
    bool present;
    zk_bytes key;
    ZK_TRY(zk_read_flag(call, saved, &present));
    if (!present) return ZK_OK;
    ZK_TRY(zk_read_view(call, saved, &key, vl_group_key(party).len));
    return vl_trust(party, call, key);
}

void vl_base_id(const vl_party *party, uint8_t out[VL_DIGEST_BYTES], zk_bytes framed) {
    vl_hash(out, "basename", VL_PIECES(vl_digest_view(party->group.id), vl_bare_name(framed)));
}

void vl_base_expand_id(vl_party *party, const uint8_t id[VL_DIGEST_BYTES]) {
    vl_base *base = &party->base;
    vl_stream stream = {0};
    memcpy(base->id, id, VL_DIGEST_BYTES);
    memcpy(stream.seed, base->id, VL_DIGEST_BYTES);
    vl_stream_element(&stream, &party->ring, base->D);
    spectrum_of_element(&party->ring, base->row[0], base->D);
}

void vl_base_expand(vl_party *party, zk_bytes framed) {
    uint8_t id[VL_DIGEST_BYTES];
    vl_base_id(party, id, framed);
    vl_base_expand_id(party, id);
}

bool vl_base_is(const vl_party *party, zk_bytes framed) {
    uint8_t id[VL_DIGEST_BYTES];
    vl_base_id(party, id, framed);
    return zk_equal(id, party->base.id, sizeof id);
}

zk_status vl_read_elements(const vl_party *party, zk_call *call, int64_t *out, zk_bytes bytes) {
    bool in_range = ring_unpack_elements(&party->ring, out, bytes.data, bytes.len / party->set.element_bytes);
    ZK_CHECK(in_range, "coefficient-range");
    return ZK_OK;
}

zk_status vl_check_endorsement_key(const vl_party *party, zk_call *call, zk_bytes key) {
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields fields;
    ZK_TRY(vl_parse(&party->set, call, VL_ENDORSEMENT_KEY, key, &fields));
    return vl_read_elements(party, call, ring_take_elements(&party->ring, 1), key);
}

zk_bytes vl_encode(const vl_party *party, int64_t *elements, size_t count) {
    ring_reduce(&party->ring, elements, count);
    return ring_pack_elements(&party->ring, elements, count);
}

void vl_write_ternary(const vl_party *party, zk_call *call, const char *field, const int64_t *x, size_t count) {
    SCRATCH_FRAME(party->ring.scratch);
    zk_bytes packed = ring_pack_short(&party->ring, x, count, VL_TERNARY_WIDTH);
    zk_write(call, field, packed.data, packed.len);
}

zk_status vl_read_ternary(const vl_party *party, zk_call *call, zk_bytes *from, int64_t *x, size_t count) {
    zk_bytes packed;
    ZK_TRY(zk_read_view(call, from, &packed, ring_packed_bytes(&party->ring, count, VL_TERNARY_WIDTH)));
    ring_unpack_short(&party->ring, x, packed.data, count, VL_TERNARY_WIDTH);
    ZK_CHECK(ring_fits(&party->ring, x, count, VL_TERNARY_WIDTH), "ternary");
    return ZK_OK;
}

void vl_show(const vl_party *party, const zk_call *call, const char *name, const int64_t *x, size_t count) {
    if (!zk_inspected(call)) return;
    SCRATCH_FRAME(party->ring.scratch);
    size_t d = party->ring.d;
    int32_t *row = scratch_take(party->ring.scratch, d * sizeof *row);
    for (; count > 0; count--, x += d) {
        for (size_t i = 0; i < d; i++) row[i] = (int32_t)x[i];
        zk_show(name, ZK_AS_I32, row, d);
    }
}

void vl_show_count(const zk_call *call, const char *name, uint32_t count) {
    if (zk_inspected(call)) zk_show(name, ZK_AS_U32, &count, 1);
}

void vl_progress(const vl_party *party, size_t done, size_t total) {
    if (party->ring.d >= LONG_STEPS_DEGREE) zk_mark(NULL, (uint32_t)done, (uint32_t)total);
}
