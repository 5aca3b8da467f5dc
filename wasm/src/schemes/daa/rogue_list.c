#include "schemes/daa/rogue_list.h"

enum { MULTIPLES_PER_INVERSION = 32 };

zk_status rogue_list_add(rogue_list *list, zk_call *call, zk_bytes encoded) {
    scalar key;
    uint8_t bytes[SCALAR_BYTES];
    ZK_TRY(scalar_read_all(call, encoded, &key));
    scalar_to_bytes(bytes, &key);
    return zk_list_add(&list->keys, call, bytes);
}

zk_status rogue_list_add_random(rogue_list *list, zk_call *call, size_t count) {
    ZK_TRY(zk_list_require_room(&list->keys, call, count));
    for (size_t i = 0; i < count; i++) {
        scalar key;
        uint8_t bytes[SCALAR_BYTES];
        scalar_random(&key, call->rng);
        scalar_to_bytes(bytes, &key);
        ZK_TRY(zk_list_append(&list->keys, call, bytes, 1));
    }
    return ZK_OK;
}

bool rogue_list_is_worth_a_table(const rogue_list *list) {
    return zk_list_size(&list->keys) >= 3; /* a comb costs about 1.5 multiplications and saves 0.6 of each */
}

static zk_status read_listed_key(const rogue_list *list, zk_call *call, size_t index, scalar *key) {
    uint8_t bytes[SCALAR_BYTES];
    zk_list_read(&list->keys, index, 1, bytes);
    return scalar_read(call, &(zk_bytes){bytes, sizeof bytes}, key);
}

zk_status rogue_list_scan(const rogue_list *list, zk_call *call, rogue_test is_signer, const void *suspect) {
    uint32_t count = (uint32_t)zk_list_size(&list->keys);
    for (uint32_t done = 0; done < count; done++) {
        scalar key;
        ZK_TRY(read_listed_key(list, call, done, &key));
        ZK_CHECK(!is_signer(suspect, &key), "rogue");
        if ((done + 1) % ROGUE_KEYS_PER_REPORT == 0) zk_mark(NULL, done + 1, count);
    }
    return ZK_OK;
}

typedef struct {
    const g1_point *base;
    const g1_point *point;
    const g1_comb *comb; /* the base's table, if the list is long enough for one */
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

static zk_status scan_in_g1(const rogue_list *list, zk_call *call, const g1_point *base, const g1_point *point) {
    if (zk_list_size(&list->keys) == 0) return ZK_OK;
    zk_mark("Rogue List", 0, 0);
    g1_comb comb;
    g1_suspect suspect = {base, point, rogue_list_is_worth_a_table(list) ? &comb : NULL};
    if (suspect.comb != NULL) g1_comb_build(&comb, base);
    return rogue_list_scan(list, call, is_signer_in_g1, &suspect);
}

zk_status rogue_list_check(const rogue_list *list, zk_call *call, const g1_point *base, const g1_point *point) {
    if (!list->is_lent) return scan_in_g1(list, call, base, point);
    uint8_t subject[2][G1_BYTES];
    g1_to_bytes(subject[0], base);
    g1_to_bytes(subject[1], point);
    rogue_report(zk_view(subject[1], G1_BYTES), zk_view(subject, sizeof subject));
    return ZK_OK;
}

zk_status rogue_list_screen(const rogue_list *list, zk_call *call, zk_bytes subject) {
    g1_point base;
    g1_point point;
    ZK_TRY(g1_read(call, &subject, &base));
    ZK_TRY(g1_read_all(call, subject, &point));
    return scan_in_g1(list, call, &base, &point);
}

zk_status rogue_list_send_multiples(const rogue_list *list, zk_call *call, const g1_point *base) {
    size_t size = zk_list_size(&list->keys);
    g1_comb comb;
    g1_comb_build(&comb, base);
    for (size_t start = 0; start < size; start += MULTIPLES_PER_INVERSION) {
        size_t count = zk_min(size - start, MULTIPLES_PER_INVERSION);
        g1_jacobian multiples[MULTIPLES_PER_INVERSION];
        g1_point points[MULTIPLES_PER_INVERSION];
        for (size_t i = 0; i < count; i++) {
            scalar key;
            ZK_TRY(read_listed_key(list, call, start + i, &key));
            g1_comb_mul_vartime(&multiples[i], &key, &comb);
        }
        g1_normalize(points, multiples, count);
        for (size_t i = 0; i < count; i++) {
            uint8_t encoded[G1_BYTES];
            g1_to_bytes(encoded, &points[i]);
            rogue_write_pseudonym(call, zk_view(encoded, sizeof encoded));
        }
    }
    return zk_send(call, "pseudonyms");
}
