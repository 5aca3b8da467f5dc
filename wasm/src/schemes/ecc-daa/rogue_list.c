#include "schemes/ecc-daa/rogue_list.h"

enum {
    ROGUE_LIST_LIMIT = 20000,
    ROGUE_KEYS_WORTH_A_TABLE = 3, /* a comb costs about 1.5 multiplications and saves 0.6 of each */
    ROGUE_KEYS_PER_REPORT = 256,
};

zk_status rogue_list_add(zk_buffer *list, zk_call *call, zk_bytes encoded) {
    scalar key;
    uint8_t bytes[CURVE_BYTES];
    ZK_TRY(scalar_read(call, &encoded, &key));
    ZK_TRY(zk_read_end(call, encoded));
    scalar_to_bytes(bytes, &key);
    if (zk_buffer_find(list, CURVE_BYTES, bytes, CURVE_BYTES) != NULL) return ZK_OK;
    ZK_REQUIRE(list->len / CURVE_BYTES < ROGUE_LIST_LIMIT, ZK_LIMIT, "the rogue list holds at most 20,000 keys");
    void *entry = zk_buffer_extend(list, CURVE_BYTES);
    ZK_ALLOCATED(entry);
    memcpy(entry, bytes, CURVE_BYTES);
    return ZK_OK;
}

zk_status rogue_list_check(const zk_buffer *list, zk_call *call, const g1_point *base, const g1_point *point) {
    uint32_t count = (uint32_t)(list->len / CURVE_BYTES);
    if (count == 0) return ZK_OK;
    zk_mark("Rogue List", 0, 0);
    bool with_table = count >= ROGUE_KEYS_WORTH_A_TABLE;
    g1_comb comb;
    if (with_table) g1_comb_build(&comb, base);

    zk_bytes keys = zk_view(list->data, list->len);
    for (uint32_t done = 0; done < count; done++) {
        scalar key;
        g1_jacobian multiple;
        ZK_TRY(scalar_read(call, &keys, &key));
        if (with_table) {
            g1_comb_mul_vartime(&multiple, &key, &comb);
        } else {
            g1_sum_vartime(&multiple, &(g1_term){&key, base}, 1);
        }
        ZK_CHECK(!g1_equal(&multiple, point), "rogue");
        if ((done + 1) % ROGUE_KEYS_PER_REPORT == 0) zk_mark(NULL, done + 1, count);
    }
    return ZK_OK;
}
