#include "schemes/v-ldaa/revocation.h"

enum {
    MOST_LISTED_KEYS = 20000,
    MOST_LISTED_ORDERS = 10000,
    MOST_ORDER_BYTES = 12 * 1024 * 1024,
    KEYS_PER_REPORT = 256,
};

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

void vl_revoked_free(vl_revoked *revoked) {
    zk_buffer_free(&revoked->orders);
    zk_buffer_free(&revoked->keys);
}

static size_t listed_order_bytes(const vl_party *party) {
    return VL_DIGEST_BYTES + party->set.element_bytes;
}

static size_t listed_key_bytes(const vl_party *party) {
    return ring_packed_bytes(&party->ring, 1, VL_TERNARY_WIDTH);
}

zk_status vl_list_order(const vl_party *party, zk_call *call, vl_revoked *revoked, zk_bytes order) {
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields fields;
    ZK_TRY(vl_check_order(party, call, order, &fields, ring_take_elements(&party->ring, 1)));
    size_t len = listed_order_bytes(party);
    uint8_t *entry = scratch_take(party->ring.scratch, len);
    vl_base_id(party, entry, fields.at[ORDER_BSN]);
    memcpy(entry + VL_DIGEST_BYTES, fields.at[ORDER_NYM].data, party->set.element_bytes);
    if (zk_buffer_find(&revoked->orders, len, entry, len) != NULL) return ZK_OK;
    bool has_room = revoked->orders.len / len < zk_min(MOST_LISTED_ORDERS, MOST_ORDER_BYTES / len);
    ZK_REQUIRE(has_room, ZK_LIMIT, "the list of orders holds at most 10,000 pseudonyms and 12 MiB");
    return vl_append(call, &revoked->orders, zk_view(entry, len));
}

static zk_status require_room_for_keys(const vl_party *party, zk_call *call, const vl_revoked *revoked, size_t count) {
    uint64_t total = (uint64_t)(revoked->keys.len / listed_key_bytes(party)) + count;
    ZK_REQUIRE(total <= MOST_LISTED_KEYS, ZK_LIMIT, "the rogue list holds at most 20,000 keys");
    return ZK_OK;
}

zk_status vl_list_key(const vl_party *party, zk_call *call, vl_revoked *revoked, zk_bytes key) {
    SCRATCH_FRAME(party->ring.scratch);
    zk_bytes rest = key;
    ZK_TRY(vl_read_ternary(party, call, &rest, ring_take_short(&party->ring, 1), 1));
    ZK_TRY(zk_read_end(call, rest));
    if (zk_buffer_find(&revoked->keys, key.len, key.data, key.len) != NULL) return ZK_OK;
    ZK_TRY(require_room_for_keys(party, call, revoked, 1));
    return vl_append(call, &revoked->keys, key);
}

zk_status vl_list_random_keys(vl_party *party, zk_call *call, vl_revoked *revoked, size_t count) {
    ZK_TRY(require_room_for_keys(party, call, revoked, count));
    size_t len = listed_key_bytes(party);
    uint8_t *entries = zk_buffer_extend(&revoked->keys, count * len);
    ZK_ALLOCATED(entries);
    for (size_t i = 0; i < count; i++) {
        SCRATCH_FRAME(party->ring.scratch);
        int64_t *key = ring_take_short(&party->ring, 1);
        coins_ternary(&party->coins, key, party->ring.d);
        memcpy(entries + i * len, ring_pack_short(&party->ring, key, 1, VL_TERNARY_WIDTH).data, len);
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

zk_status vl_check_not_revoked(const vl_party *party, zk_call *call, const vl_revoked *revoked, const int64_t *nym) {
    if (revoked->orders.len + revoked->keys.len == 0) return ZK_OK;
    zk_mark("Rogue List", 0, 0);
    SCRATCH_FRAME(party->ring.scratch);
    int64_t *listed = ring_take_elements(&party->ring, 1);
    for (size_t at = 0; at < revoked->orders.len; at += listed_order_bytes(party)) {
        const uint8_t *entry = revoked->orders.data + at;
        if (memcmp(entry, party->base.id, VL_DIGEST_BYTES) != 0) continue;
        ring_unpack_elements(&party->ring, listed, entry + VL_DIGEST_BYTES, 1);
        ZK_CHECK(!vl_near(party, nym, listed), "revoked-pseudonym");
    }
    size_t len = listed_key_bytes(party);
    for (size_t at = 0, done = 1; at < revoked->keys.len; at += len, done++) {
        ZK_CHECK(!key_made_pseudonym(party, revoked->keys.data + at, nym), "rogue");
        if (done % KEYS_PER_REPORT == 0) zk_mark(NULL, (uint32_t)(at + len), (uint32_t)revoked->keys.len);
    }
    return ZK_OK;
}

void vl_revoked_save(const vl_revoked *revoked, zk_call *call) {
    zk_write_list(call, "orders", &revoked->orders);
    zk_write_list(call, "keys", &revoked->keys);
}

zk_status vl_revoked_load(const vl_party *party, zk_call *call, vl_revoked *revoked, zk_bytes *saved) {
    ZK_TRY(zk_read_list(call, saved, &revoked->orders, listed_order_bytes(party)));
    return zk_read_list(call, saved, &revoked->keys, listed_key_bytes(party));
}
