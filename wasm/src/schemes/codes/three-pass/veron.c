/* Véron (1996): the card knows a, and s of weight w, with a G + s = y.
 *
 * With a mask u of k bits, the slots hold
 *   0: sigma     1: sigma(u G + y)     2: c = sigma((u + a) G)
 * The reply to the last challenge shows the weights of a codeword and of its sum with s, which cannot be
 * simulated (Jain, Krenn, Pietrzak and Tentes, 2012). So this scheme is not zero knowledge. */
#include "schemes/codes/three-pass/binary.h"

const bool RELATION_USES_GENERATOR = true;

size_t relation_mask_bits(const code_party *party) {
    return party->k;
}

/* Slot 0, and what sigma makes into slot 1 from u, or into slot 2 from z = u + a. */
static bit_vector *fill_with_codeword(code_party *party, binary_round *round, size_t slot) {
    bit_vector *word = binary_content(round, slot, party->n);
    binary_encode(party, word, slot == 1 ? &round->mask : &round->z);
    if (slot == 1) bits_add(word, word, &party->key->y, party->n);
    binary_content(round, 0, 0);
    return word;
}

/* G starts with the identity, so a is the first k bits of y + s. */
size_t relation_fill(code_party *party, binary_round *round, const bit_vector *s) {
    bits_add(&round->z, &party->key->y, s, party->k);
    bits_add(&round->z, &round->z, &round->mask, party->k);
    bits_trim(&round->z, party->k);
    bit_vector *word = fill_with_codeword(party, round, 2);
    shuffle_apply_with(&party->key->shuffler, word, &round->sigma, word, &round->t, s);
    return 1;
}

bool relation_reply_has_mask(uint8_t b) {
    return b == CHALLENGE_MASK;
}

void family_write_reply(code_party *party, code_round *round, uint8_t b, zk_call *call) {
    binary_round *own = binary_round_of(round);
    binary_write_seeds(round, b, call);
    if (b == CHALLENGE_MASKED_SECRET) binary_write_vector(call, "z", &own->z, party->k);
    if (b != CHALLENGE_WEIGHT) return;
    binary_write_vector(call, "c", &own->content[2], party->n);
    binary_write_vector(call, "t", &own->t, party->n);
}

zk_status family_read_reply(code_party *party, code_round *round, uint8_t b, zk_call *call, zk_bytes *from) {
    binary_round *own = binary_round_of(round);
    ZK_TRY(binary_read_seeds(round, b, call, from));
    if (b == CHALLENGE_MASKED_SECRET) return binary_read_vector(call, from, &own->z, party->k);
    if (b != CHALLENGE_WEIGHT) return ZK_OK;
    ZK_TRY(binary_read_vector(call, from, binary_content(own, 2, party->n), party->n));
    return binary_read_t(party, own, call, from);
}

void relation_rebuild(code_party *party, binary_round *round, uint8_t b) {
    if (b == CHALLENGE_WEIGHT) {
        binary_fill_from_other(party, round, 1);
    } else {
        bit_vector *word = fill_with_codeword(party, round, b == CHALLENGE_MASK ? 1 : 2);
        shuffle_apply(&party->key->shuffler, word, &round->sigma, word);
    }
}

void relation_show_masks(code_party *party, binary_round *round) {
    zk_show("u", ZK_AS_BITS, &round->mask, party->k);
    zk_show("z", ZK_AS_BITS, &round->z, party->k);
}
