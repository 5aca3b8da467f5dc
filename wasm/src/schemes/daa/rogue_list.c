#include "schemes/daa/rogue_list.h"

enum {
    ROGUE_LIST_LIMIT = 20000,
    ROGUE_KEYS_PER_REPORT = 256,
};

static zk_status extend_rogue_list(zk_buffer *list, zk_call *call, size_t count, uint8_t **entries) {
    bool has_room = list->len / CURVE_BYTES <= ROGUE_LIST_LIMIT && count <= ROGUE_LIST_LIMIT - list->len / CURVE_BYTES;
    ZK_REQUIRE(has_room, ZK_LIMIT, "the rogue list holds at most 20,000 keys");
    *entries = zk_buffer_extend(list, count * CURVE_BYTES);
    ZK_ALLOCATED(*entries);
    return ZK_OK;
}

zk_status rogue_list_add(zk_buffer *list, zk_call *call, zk_bytes encoded) {
    scalar key;
    uint8_t bytes[CURVE_BYTES];
    ZK_TRY(scalar_read(call, &encoded, &key));
    ZK_TRY(zk_read_end(call, encoded));
    scalar_to_bytes(bytes, &key);
    if (zk_buffer_find(list, CURVE_BYTES, bytes, CURVE_BYTES) != NULL) return ZK_OK;
    uint8_t *entry;
    ZK_TRY(extend_rogue_list(list, call, 1, &entry));
    memcpy(entry, bytes, CURVE_BYTES);
    return ZK_OK;
}

zk_status rogue_list_add_random(zk_buffer *list, zk_call *call, size_t count) {
    if (count == 0) return ZK_OK;
    uint8_t *entries;
    ZK_TRY(extend_rogue_list(list, call, count, &entries));
    for (size_t i = 0; i < count; i++) {
        scalar key;
        scalar_random(&key, call->rng);
        scalar_to_bytes(entries + i * CURVE_BYTES, &key);
    }
    return ZK_OK;
}

bool rogue_list_is_worth_a_table(const zk_buffer *list) {
    return list->len / CURVE_BYTES >= 3; /* a comb costs about 1.5 multiplications and saves 0.6 of each */
}

zk_status rogue_list_scan(const zk_buffer *list, zk_call *call, rogue_test is_signer, const void *suspect) {
    uint32_t count = (uint32_t)(list->len / CURVE_BYTES);
    zk_bytes keys = zk_view(list->data, list->len);
    for (uint32_t done = 0; done < count; done++) {
        scalar key;
        ZK_TRY(scalar_read(call, &keys, &key));
        ZK_CHECK(!is_signer(suspect, &key), "rogue");
        if ((done + 1) % ROGUE_KEYS_PER_REPORT == 0) zk_mark(NULL, done + 1, count);
    }
    return ZK_OK;
}

typedef struct {
    const g1_point *base;
    const g1_point *point;
    const g1_comb *comb; /* of the base, or NULL */
} g1_suspect;

static bool is_signer_in_g1(const void *context, const scalar *key) {
    const g1_suspect *suspect = context;
    g1_jacobian multiple;
    if (suspect->comb != NULL) {
        g1_comb_mul_vartime(&multiple, key, suspect->comb);
    } else {
        g1_sum_vartime(&multiple, &(g1_term){key, suspect->base}, 1);
    }
    return g1_equal(&multiple, suspect->point);
}

zk_status rogue_list_check(const zk_buffer *list, zk_call *call, const g1_point *base, const g1_point *point) {
    if (list->len == 0) return ZK_OK;
    zk_mark("Rogue List", 0, 0);
    g1_comb comb;
    g1_suspect suspect = {base, point, rogue_list_is_worth_a_table(list) ? &comb : NULL};
    if (suspect.comb != NULL) g1_comb_build(&comb, base);
    return rogue_list_scan(list, call, is_signer_in_g1, &suspect);
}
