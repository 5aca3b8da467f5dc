#include "schemes/codes/five-pass/show.h"

void cve_show(const code_party *party, const char *name, const gf_vector *elements, size_t len) {
    zk_show(name, gf_is_wide(&party->key->field) ? ZK_AS_U16 : ZK_AS_U8, elements, len);
}

void family_show_key(code_party *party, bool with_secret) {
    cve_key *key = party->key;
    gf_vector *row = &key->scratch[0];
    for (size_t i = 0; i < party->k; i++) {
        for (size_t j = 0; j < party->k; j++) {
            gf_set(&key->field, row, j, i == j);
            gf_set(&key->field, row, party->k + j, gf_matrix_entry(&key->matrix, i, j));
        }
        cve_show(party, "H", row, party->n);
    }
    cve_show(party, "y", &key->y, party->k);
    if (with_secret) cve_show(party, "s", &key->s, party->n);
}

static void show_slot_0(code_party *party, cve_round *round) {
    gf_vector *syndrome = &party->key->scratch[0];
    if (is_constant_time(party->timing)) shuffle_to_table_vartime(round->pi.p, round->pi.swaps);
    zk_show("σ", ZK_AS_U32, round->pi.p, party->n);
    cve_show(party, "γ", &round->pi.gamma, party->n);
    gf_unpack(&party->key->field, syndrome, round->packed_syndrome, party->k);
    cve_show(party, "Hu", syndrome, party->k);
}

static void show_slot_1(const code_party *party, const cve_round *round) {
    cve_show(party, "v", &round->v, party->n);
    cve_show(party, "t", &round->t, party->n);
}

void family_show_round(code_party *party, code_round *round) {
    cve_round *own = cve_round_of(round);
    show_slot_0(party, own);
    show_slot_1(party, own);
    cve_undo(party, &party->key->scratch[0], own, &own->v);
    cve_show(party, "u", &party->key->scratch[0], party->n);
}

void family_show_opened(code_party *party, code_round *round, uint8_t b) {
    if (b == 0) show_slot_0(party, cve_round_of(round));
    if (b == 1) show_slot_1(party, cve_round_of(round));
}
