/* Stern (1993): the card knows s of weight w with H s = y.
 *
 * With a mask v and u = sigma^-1(v), the slots hold
 *   0: sigma and H u     1: v     2: v + sigma(s)
 * Departures: seeds stand for sigma and v, and commitments have a salt and an opening. */
#include "schemes/codes/three-pass/binary.h"

const bool RELATION_USES_GENERATOR = false;

size_t relation_mask_bits(const code_party *party) {
    return party->n;
}

/* Slot 0 is the syndrome of u, which round->z holds. */
static void fill_slot_0(code_party *party, binary_round *round) {
    binary_syndrome(party, binary_content(round, 0, party->k), &round->z);
}

static void fill_slot_1(const code_party *party, binary_round *round) {
    bits_slice(binary_content(round, 1, party->n), &round->mask, 0, party->n);
}

size_t relation_fill(code_party *party, binary_round *round, const bit_vector *s) {
    shuffle_undo_with(&party->key->shuffler, &round->z, &round->sigma, &round->mask, &round->t, s);
    fill_slot_0(party, round);
    fill_slot_1(party, round);
    bits_add(&round->z, &round->z, s, party->n);
    return 2;
}

bool relation_reply_has_mask(uint8_t b) {
    return b != CHALLENGE_MASKED_SECRET;
}

void family_write_reply(code_party *party, code_round *round, uint8_t b, zk_call *call) {
    binary_write_seeds(round, b, call);
    if (b == CHALLENGE_MASKED_SECRET) binary_write_vector(call, "z", &binary_round_of(round)->z, party->n);
    if (b == CHALLENGE_WEIGHT) binary_write_vector(call, "t", &binary_round_of(round)->t, party->n);
}

zk_status family_read_reply(code_party *party, code_round *round, uint8_t b, zk_call *call, zk_bytes *from) {
    binary_round *own = binary_round_of(round);
    ZK_TRY(binary_read_seeds(round, b, call, from));
    if (b == CHALLENGE_MASKED_SECRET) return binary_read_vector(call, from, &own->z, party->n);
    return b == CHALLENGE_WEIGHT ? binary_read_t(party, own, call, from) : ZK_OK;
}

/* z = u + s. Then H z + y = H u and sigma(z) = v + sigma(s), if H s = y. */
static void fill_from_masked_secret(code_party *party, binary_round *round) {
    bit_vector *hu = binary_content(round, 0, party->k);
    binary_syndrome(party, hu, &round->z);
    bits_add(hu, hu, &party->key->y, party->k);
    shuffle_apply(&party->key->shuffler, binary_content(round, 2, party->n), &round->sigma, &round->z);
}

void relation_rebuild(code_party *party, binary_round *round, uint8_t b) {
    if (b == CHALLENGE_MASKED_SECRET) {
        fill_from_masked_secret(party, round);
        return;
    }
    fill_slot_1(party, round);
    if (b == CHALLENGE_WEIGHT) {
        binary_fill_from_other(party, round, 2);
    } else {
        shuffle_undo(&party->key->shuffler, &round->z, &round->sigma, &round->mask);
        fill_slot_0(party, round);
    }
}

void relation_show_masks(code_party *party, binary_round *round) {
    bit_vector u;
    shuffle_undo(&party->key->shuffler, &u, &round->sigma, &round->mask);
    zk_show("v", ZK_AS_BITS, &round->mask, party->n);
    zk_show("u", ZK_AS_BITS, &u, party->n);
    zk_show("z", ZK_AS_BITS, &round->z, party->n);
}
