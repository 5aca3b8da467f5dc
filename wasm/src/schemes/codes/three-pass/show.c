#include "schemes/codes/three-pass/show.h"

void family_show_key(code_party *party, bool with_secret) {
    binary_key *key = party->key;
    bit_vector row;
    for (size_t i = 0; i < party->k; i++) {
        memset(&row, 0, sizeof row);
        bits_set(row.byte, i);
        for (size_t j = 0; j < party->k; j++) {
            if (matrix_entry(&key->matrix, i, j)) bits_set(row.byte, party->k + j);
        }
        zk_show(RELATION_USES_GENERATOR ? "G" : "H", ZK_AS_BITS, &row, party->n);
    }
    zk_show("y", ZK_AS_BITS, &key->y, party->target_bits);
    if (!with_secret) return;
    zk_show("s", ZK_AS_BITS, &key->s, party->n);
    bits_add(&row, &key->y, &key->s, party->k);
    if (RELATION_USES_GENERATOR) zk_show("a", ZK_AS_BITS, &row, party->k);
}

static void show_shuffle(const binary_round *round) {
    shuffle_position table[CODE_MAX_LENGTH];
    shuffle_to_table_vartime(table, &round->sigma);
    zk_show("σ", ZK_AS_U32, table, round->sigma.drawn);
}

static void show_slots(const code_party *party, const binary_round *round, size_t skipped) {
    static const char *const NAMES[CODE_MAX_SLOTS] = {"slot 0", "slot 1", "slot 2"};
    for (size_t slot = 0; slot < CODE_MAX_SLOTS; slot++) {
        size_t len = slot == 0 ? party->target_bits : party->n;
        bool has_vector = slot != skipped && round->head.slot[slot].content.len > 0;
        if (has_vector) zk_show(NAMES[slot], ZK_AS_BITS, &round->content[slot], len);
    }
}

void family_show_round(code_party *party, code_round *round) {
    binary_round *own = binary_round_of(round);
    show_shuffle(own);
    relation_show_masks(party, own);
    zk_show("t", ZK_AS_BITS, &own->t, party->n);
    show_slots(party, own, CODE_MAX_SLOTS);
}

void family_show_opened(code_party *party, code_round *round, uint8_t b) {
    binary_round *own = binary_round_of(round);
    if (b == CHALLENGE_WEIGHT) {
        zk_show("t", ZK_AS_BITS, &own->t, party->n);
    } else {
        show_shuffle(own);
    }
    show_slots(party, own, round_closed_slot(b));
}
