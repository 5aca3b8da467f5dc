/* The tricks of the three-pass schemes. */
#include "classroom/codes/tricks.h"
#include "schemes/codes/three-pass/binary.h"

/* Commits to whatever the reader will rebuild from the reply to b. */
static void rebuild_as_reader(code_party *party, code_round *round, uint8_t b) {
    zk_call scratch = {0};
    family_write_reply(party, round, b, &scratch);
    zk_bytes reply = zk_view(scratch.message.data, scratch.message.len);
    if (!scratch.out_of_memory && family_read_reply(party, round, b, &scratch, &reply) == ZK_OK) {
        family_rebuild(party, b, round, NULL);
        binary_fill_from_other(party, binary_round_of(round), round_closed_slot(b));
    }
    zk_buffer_free(&scratch.message);
    zk_buffer_free(&scratch.fields);
}

/* The heavy fake is y followed by zeros, which is how the key stores it. */
void trick_fill_round(code_party *party, code_round *round) {
    binary_round *own = binary_round_of(round);
    bit_vector fake = party->key->y;
    if (round->gives_up != CHALLENGE_WEIGHT) binary_draw_light(party, &fake, &party->coins.stream, own);
    binary_draw_shuffles(party, own, NULL);
    binary_draw_masks(party, own, NULL);
    binary_fill_round(party, own, &fake);
    if (round->gives_up != CHALLENGE_WEIGHT) rebuild_as_reader(party, round, round->gives_up == 0 ? 1 : 0);
}

void trick_vary_blend(code_party *party, code_round *round) {
}

void trick_write_secret(code_party *party, code_round *round, zk_call *call) {
    binary_round *own = binary_round_of(round);
    bit_vector s;
    uint16_t elements[CODE_MAX_LENGTH];
    shuffle_undo(&party->key->shuffler, &s, &own->sigma, &own->t);
    for (size_t i = 0; i < party->n; i++) elements[i] = bits_get(s.byte, i);
    zk_write(call, "s", elements, party->n * sizeof *elements);
}

zk_status trick_blend(void *state, zk_call *call) {
    call->name = "a three-pass scheme has no such step";
    return ZK_BAD_ARGUMENT;
}

zk_status trick_read_alpha(const code_party *party, zk_call *call, zk_bytes message, uint16_t *alpha) {
    *alpha = 0;
    return zk_read_end(call, message);
}
