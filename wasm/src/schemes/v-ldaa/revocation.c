#include "schemes/v-ldaa/revocation.h"

#include "schemes/daa/revoked.h"

enum { MOST_LISTED_KEYS = 20000, MOST_LISTED_ORDERS = 10000, MOST_ORDER_BYTES = 96 * 1024 * 1024 };

/* The square of the centred 2(x - y), or more than any threshold if that is above 2^40. */
static uint128 doubled_gap_squared(const wide_ring *ring, uint128 x, uint128 y) {
    uint128 gap = x >= y ? x - y : y - x;
    if (gap > ring->q / 2) gap = ring->q - gap;
    gap = gap > ring->q / 4 ? ring->q - 2 * gap : 2 * gap;
    uint64_t small_square = (uint64_t)gap * (uint64_t)gap; /* 128-bit products are calls in WebAssembly */
    if (gap >> 32 == 0) return small_square;
    return gap >> 40 == 0 ? gap * gap : (uint128)1 << 80;
}

bool vl_near(const vl_party *party, const int64_t *x, const int64_t *y) {
    const wide_ring *ring = &party->ring;
    uint128 total = 0;
    for (size_t i = 0; i < ring->d && total <= party->set.link_bound; i++) {
        total += doubled_gap_squared(ring, ring_get(ring, x, i), ring_get(ring, y, i));
    }
    return total <= party->set.link_bound;
}

vl_claim vl_order_claim(const vl_party *party, zk_bytes body) {
    const int64_t *order_key = party->group.b + party->set.k * party->ring.element_words;
    return vl_key_claim(party, "order", body, party->group.a_ra, order_key);
}

zk_status vl_check_order(const vl_party *party, zk_call *call, zk_bytes order, vl_fields *fields, int64_t *nym) {
    ZK_TRY(vl_parse(&party->set, call, VL_ORDER, order, fields));
    ZK_TRY(vl_read_elements(party, call, nym, fields->at[ORDER_NYM]));
    vl_claim claim = vl_order_claim(party, vl_span(fields, ORDER_BSN, ORDER_NYM));
    bool holds;
    ZK_TRY(vl_verify(party, call, &claim, fields->at[ORDER_SEED].data, &holds));
    ZK_CHECK(holds, "order-signature");
    return ZK_OK;
}

vl_claim vl_confirmation_claim(const vl_party *party, const vl_fields *order, const int64_t *nym) {
    uint8_t id[VL_DIGEST_BYTES];
    vl_hash(id, "order-id", VL_PIECES(vl_span(order, ORDER_BSN, ORDER_Z)));
    return vl_nym_claim(party, &party->set.sig, "confirm", order->at[ORDER_BSN], vl_digest_view(id), nym);
}

void vl_revoked_start(vl_revoked *revoked, const vl_party *party, zk_bytes params) {
    size_t order_len = VL_DIGEST_BYTES + party->set.element_bytes;
    size_t key_len = ring_packed_bytes(&party->ring, 1, VL_TERNARY_WIDTH);
    revoked->orders.shape =
        (zk_list_shape){"orders", "the list of orders holds at most 10,000 pseudonyms and 96 MiB", order_len, order_len,
                        zk_min(MOST_LISTED_ORDERS, MOST_ORDER_BYTES / order_len)};
    revoked->keys.shape =
        (zk_list_shape){"rogues", "the rogue list holds at most 20,000 keys", key_len, key_len, MOST_LISTED_KEYS};
    revoked->is_lent = zk_lists_are_lent(params);
}

void vl_revoked_free(vl_revoked *revoked) {
    zk_list_free(&revoked->orders);
    zk_list_free(&revoked->keys);
}

zk_status vl_list_order(const vl_party *party, zk_call *call, vl_revoked *revoked, zk_bytes order) {
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields fields;
    ZK_TRY(vl_check_order(party, call, order, &fields, ring_take_elements(&party->ring, 1)));
    uint8_t *entry = scratch_take(party->ring.scratch, revoked->orders.shape.record_len);
    vl_base_id(party, entry, fields.at[ORDER_BSN]);
    memcpy(entry + VL_DIGEST_BYTES, fields.at[ORDER_NYM].data, party->set.element_bytes);
    return zk_list_add(&revoked->orders, call, entry);
}

zk_status vl_list_key(const vl_party *party, zk_call *call, vl_revoked *revoked, zk_bytes key) {
    SCRATCH_FRAME(party->ring.scratch);
    zk_bytes rest = key;
    ZK_TRY(vl_read_ternary(party, call, &rest, ring_take_short(&party->ring, 1), 1));
    ZK_TRY(zk_read_end(call, rest));
    if (key.len != revoked->keys.shape.record_len) return ZK_OK; /* only when a test disables the check of length */
    return zk_list_add(&revoked->keys, call, key.data);
}

zk_status vl_list_random_keys(vl_party *party, zk_call *call, vl_revoked *revoked, size_t count) {
    ZK_TRY(zk_list_require_room(&revoked->keys, call, count));
    for (size_t i = 0; i < count; i++) {
        SCRATCH_FRAME(party->ring.scratch);
        int64_t *key = ring_take_short(&party->ring, 1);
        coins_ternary(&party->coins, key, party->ring.d);
        ZK_TRY(zk_list_append(&revoked->keys, call, ring_pack_short(&party->ring, key, 1, VL_TERNARY_WIDTH).data, 1));
    }
    return ZK_OK;
}

/* The last coefficient of D e0 is a plain sum. Where the threshold is far below q, it alone clears nearly every key,
 * and so saves the whole product. */
static bool last_coefficient_is_far(const vl_party *party, const int64_t *key, const int64_t *nym) {
    const wide_ring *ring = &party->ring;
    if (ring->limbs == 1) return false;
    const int64_t *D = party->base.D;
    size_t d = ring->d;
    int64_t low = 0;
    int64_t high = 0;
    for (size_t i = 0; i < d; i++) {
        low += key[d - 1 - i] * D[i];
        high += key[d - 1 - i] * D[d + i];
    }
    uint128 sum = ((uint128)high << RING_LIMB_BITS) + (uint128)low + ring->q * d; /* the last term makes it positive */
    return doubled_gap_squared(ring, sum % ring->q, ring_get(ring, nym, d - 1)) > party->set.link_bound;
}

static bool key_made_pseudonym(const vl_party *party, const uint8_t *packed_key, const int64_t *nym) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    int64_t *key = ring_take_short(ring, 1);
    ring_unpack_short(ring, key, packed_key, 1, VL_TERNARY_WIDTH);
    if (last_coefficient_is_far(party, key, nym)) return false;
    int64_t *product = ring_take_elements(ring, 1);
    ring_add_dot(ring, product, 1, party->base.row, key, 1, 1);
    ring_reduce(ring, product, 1);
    return vl_near(party, nym, product);
}

static zk_status scan_lists(const vl_party *party, zk_call *call, const vl_revoked *revoked, const int64_t *nym) {
    size_t orders = zk_list_size(&revoked->orders);
    size_t keys = zk_list_size(&revoked->keys);
    if (orders + keys == 0) return ZK_OK;
    zk_mark("Rogue List", 0, 0);
    SCRATCH_FRAME(party->ring.scratch);
    int64_t *listed = ring_take_elements(&party->ring, 1);
    uint8_t *entry = scratch_take(party->ring.scratch, revoked->orders.shape.record_len); /* a key is shorter */
    for (size_t at = 0; at < orders; at++) {
        zk_list_read(&revoked->orders, at, 1, entry);
        if (memcmp(entry, party->base.id, VL_DIGEST_BYTES) != 0) continue;
        ring_unpack_elements(&party->ring, listed, entry + VL_DIGEST_BYTES, 1);
        ZK_CHECK(!vl_near(party, nym, listed), "revoked-pseudonym");
    }
    for (size_t at = 0; at < keys; at++) {
        zk_list_read(&revoked->keys, at, 1, entry);
        ZK_CHECK(!key_made_pseudonym(party, entry, nym), "rogue");
        if ((at + 1) % ROGUE_KEYS_PER_REPORT == 0) zk_mark(NULL, (uint32_t)(at + 1), (uint32_t)keys);
    }
    return ZK_OK;
}

/* The subject of a report is what an order's record would be. */
zk_status vl_check_not_revoked(const vl_party *party, zk_call *call, const vl_revoked *revoked, const int64_t *nym) {
    if (!revoked->is_lent) return scan_lists(party, call, revoked, nym);
    SCRATCH_FRAME(party->ring.scratch);
    size_t len = revoked->orders.shape.record_len;
    uint8_t *subject = scratch_take(party->ring.scratch, len);
    memcpy(subject, party->base.id, VL_DIGEST_BYTES);
    memcpy(subject + VL_DIGEST_BYTES, ring_pack_elements(&party->ring, nym, 1).data, party->set.element_bytes);
    rogue_report(zk_view(subject, len), zk_view(subject, len));
    return ZK_OK;
}

zk_status vl_screen(vl_party *party, zk_call *call, const vl_revoked *revoked, zk_bytes subject) {
    SCRATCH_FRAME(party->ring.scratch);
    ZK_REQUIRE(subject.len == revoked->orders.shape.record_len, ZK_BAD_ARGUMENT, "the subject has a wrong length");
    int64_t *nym = ring_take_elements(&party->ring, 1);
    ZK_TRY(vl_read_elements(party, call, nym, zk_view(subject.data + VL_DIGEST_BYTES, party->set.element_bytes)));
    vl_base_expand_id(party, subject.data);
    return scan_lists(party, call, revoked, nym);
}

void vl_revoked_save(const vl_revoked *revoked, zk_call *call) {
    zk_list_save(&revoked->orders, call);
    zk_list_save(&revoked->keys, call);
}

zk_status vl_revoked_load(zk_call *call, vl_revoked *revoked, zk_bytes *saved) {
    ZK_TRY(zk_list_load(&revoked->orders, call, saved));
    return zk_list_load(&revoked->keys, call, saved);
}
