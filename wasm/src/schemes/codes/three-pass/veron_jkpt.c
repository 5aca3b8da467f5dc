/* Véron's scheme as Jain, Krenn, Pietrzak and Tentes repaired it (2012): a uniform vector masks s.
 *
 * The mask is v of n bits and then u of k. With f = sigma^-1(v), the slots hold
 *   0: sigma and u G + f     1: v     2: v + sigma(s) */
#include "schemes/codes/three-pass/binary.h"

const bool RELATION_USES_GENERATOR = true;

size_t relation_mask_bits(const code_party *party) {
    return (size_t)party->n + party->k;
}

/* For round->z = (word, message), slot 0 becomes message G + word. */
static bit_vector *fill_slot_0(code_party *party, binary_round *round) {
    bit_vector *sum = binary_content(round, 0, party->n);
    bit_vector message;
    bits_slice(&message, &round->z, party->n, party->k);
    binary_encode(party, sum, &message);
    bits_add(sum, sum, &round->z, party->n);
    bits_trim(sum, party->n);
    zk_wipe(&message, bits_bytes(party->k));
    return sum;
}

static void fill_slot_1(const code_party *party, binary_round *round) {
    bits_slice(binary_content(round, 1, party->n), &round->mask, 0, party->n);
}

/* Slots 0 and 1 from f in round->z, which becomes (f, u). Slot 2 serves as scratch. */
static void fill_from_mask(code_party *party, binary_round *round) {
    bit_vector *u = &round->content[2];
    fill_slot_1(party, round);
    bits_slice(u, &round->mask, party->n, party->k);
    bits_append(&round->z, party->n, u, party->k);
    fill_slot_0(party, round);
}

/* z = (f + s, u + a), where a is the first k bits of y + s. */
size_t relation_fill(code_party *party, binary_round *round, const bit_vector *s) {
    bit_vector *secrets = &round->content[2];
    bit_vector a;
    shuffle_undo_with(&party->key->shuffler, &round->z, &round->sigma, &round->mask, &round->t, s);
    fill_from_mask(party, round);
    bits_add(&a, &party->key->y, s, party->k);
    bits_trim(&a, party->k);
    bits_slice(secrets, s, 0, party->n);
    bits_append(secrets, party->n, &a, party->k);
    bits_add(&round->z, &round->z, secrets, relation_mask_bits(party));
    zk_wipe(&a, bits_bytes(party->k));
    return 2;
}

bool relation_reply_has_mask(uint8_t b) {
    return b != CHALLENGE_MASKED_SECRET;
}

void family_write_reply(code_party *party, code_round *round, uint8_t b, zk_call *call) {
    binary_round *own = binary_round_of(round);
    binary_write_seeds(round, b, call);
    if (b == CHALLENGE_WEIGHT) binary_write_vector(call, "t", &own->t, party->n);
    if (b != CHALLENGE_MASKED_SECRET) return;
    /* The two are packed as one vector, so if 8 does not divide n they share a byte. */
    size_t first_bytes = bits_bytes(party->n);
    zk_write(call, "z", own->z.byte, first_bytes);
    zk_write(call, "z′", own->z.byte + first_bytes, bits_bytes(relation_mask_bits(party)) - first_bytes);
}

zk_status family_read_reply(code_party *party, code_round *round, uint8_t b, zk_call *call, zk_bytes *from) {
    binary_round *own = binary_round_of(round);
    ZK_TRY(binary_read_seeds(round, b, call, from));
    if (b == CHALLENGE_MASKED_SECRET) return binary_read_vector(call, from, &own->z, relation_mask_bits(party));
    return b == CHALLENGE_WEIGHT ? binary_read_t(party, own, call, from) : ZK_OK;
}

/* z' G + z + y = u G + f and sigma(z) = v + sigma(s), if a G + s = y. */
static void fill_from_masked_secrets(code_party *party, binary_round *round) {
    bit_vector *sum = fill_slot_0(party, round);
    bits_add(sum, sum, &party->key->y, party->n);
    shuffle_apply(&party->key->shuffler, binary_content(round, 2, party->n), &round->sigma, &round->z);
}

void relation_rebuild(code_party *party, binary_round *round, uint8_t b) {
    if (b == CHALLENGE_MASK) {
        shuffle_undo(&party->key->shuffler, &round->z, &round->sigma, &round->mask);
        fill_from_mask(party, round);
    } else if (b == CHALLENGE_MASKED_SECRET) {
        fill_from_masked_secrets(party, round);
    } else {
        fill_slot_1(party, round);
        binary_fill_from_other(party, round, 2);
    }
}

void relation_show_masks(code_party *party, binary_round *round) {
    bit_vector part;
    zk_show("v", ZK_AS_BITS, &round->mask, party->n);
    bits_slice(&part, &round->mask, party->n, party->k);
    zk_show("u", ZK_AS_BITS, &part, party->k);
    shuffle_undo(&party->key->shuffler, &part, &round->sigma, &round->mask);
    zk_show("f", ZK_AS_BITS, &part, party->n);
    zk_show("z", ZK_AS_BITS, &round->z, party->n);
    bits_slice(&part, &round->z, party->n, party->k);
    zk_show("z′", ZK_AS_BITS, &part, party->k);
}
