#include "schemes/rsa-daa/rogues.h"

enum { MOST_ROGUES = 20000, ROGUE_TABLE_ENTRIES = 8192, ROGUES_PER_REPORT = 256 };

static zk_status append_rogues(zk_buffer *list, zk_call *call, zk_bytes entries) {
    bool has_room = (list->len + entries.len) / RSA_RHO_BYTES <= MOST_ROGUES;
    ZK_REQUIRE(has_room, ZK_LIMIT, "the rogue list holds at most 20,000 keys");
    void *space = zk_buffer_extend(list, entries.len);
    ZK_ALLOCATED(space);
    memcpy(space, entries.data, entries.len);
    return ZK_OK;
}

/* The range of e is the one that a signature proves. Without it, e = 1 would let anyone list any f. */
static bool is_credential(const rsa_public *public, const rsa_triple *leaked, const rsa_join *credential) {
    const rsa_key *key = &public->key;
    const big *e = &credential->e;
    bool below = big_less(e, &RSA_LEAST_E);
    big number;
    big_sub(&number, below ? &RSA_LEAST_E : e, below ? e : &RSA_LEAST_E);
    if (big_bit_length(&number) > MASK_E + 2) return false;
    POWER_PRODUCT(&number, &public->n, power_of(&credential->A, e), power_of(&key->R0, &leaked->f0),
                  power_of(&key->R1, &leaked->f1), power_of(&key->S, &leaked->v));
    return big_equal(&number, &key->Z);
}

zk_status rsa_rogues_add_leak(zk_buffer *list, zk_call *call, const rsa_public *public) {
    ZK_REQUIRE(public->present, ZK_OUT_OF_ORDER, "it has no public key yet");
    rsa_triple leaked;
    rsa_join credential;
    big number;
    uint8_t entry[RSA_RHO_BYTES];
    ZK_TRY(rsa_read_all(call, call->input[0], RSA_LEAKED_KEY, &leaked));
    ZK_TRY(rsa_read_all(call, call->input[1], RSA_KEPT_CREDENTIAL, &credential));
    ZK_TRY(rsa_invert_unit(call, &number, &credential.A, &public->key.n));
    ZK_CHECK(is_credential(public, &leaked, &credential), "genuine-leak");
    rsa_join_halves(&number, &leaked, &public->key.rho);
    big_to_bytes(entry, sizeof entry, &number);
    if (zk_buffer_find(list, sizeof entry, entry, sizeof entry) != NULL) return ZK_OK;
    return append_rogues(list, call, zk_view(entry, sizeof entry));
}

zk_status rsa_rogues_import(zk_buffer *list, zk_call *call, const rsa_public *public) {
    ZK_REQUIRE(public->present, ZK_OUT_OF_ORDER, "it has no public key yet");
    ZK_CHECK(call->input[0].len % RSA_RHO_BYTES == 0, "length");
    return append_rogues(list, call, call->input[0]);
}

/* Departure: the paper takes a whole power for each entry. Here all share one table of powers of zeta. */
zk_status rsa_rogues_check(const zk_buffer *list, zk_call *call, const rsa_public *public, const big *zeta,
                           const big *N) {
    uint32_t count = (uint32_t)(list->len / RSA_RHO_BYTES);
    if (count == 0) return ZK_OK;
    power_shape shape = power_shape_for(L_RHO, count, ROGUE_TABLE_ENTRIES);
    size_t table_bytes = power_entry_count(shape) * sizeof(residue);
    residue *storage = zk_alloc(table_bytes);
    ZK_ALLOCATED(storage);
    power_table table;
    power_table_build(&table, storage, shape, zeta, &public->Gamma);

    bool listed = false;
    for (uint32_t done = 0; done < count && !listed; done++) {
        big number;
        big_from_bytes(&number, list->data + (size_t)done * RSA_RHO_BYTES, RSA_RHO_BYTES);
        POWER_PRODUCT(&number, &public->Gamma, tabled_power(&table, &number));
        listed = big_equal(&number, N);
        if ((done + 1) % ROGUES_PER_REPORT == 0) zk_mark(NULL, done + 1, count);
    }
    zk_free(storage, table_bytes);
    ZK_CHECK(!listed, "rogue");
    return ZK_OK;
}
