#include "schemes/codes/five-pass/blend.h"

/* With alpha = 0, beta would be the mask itself. */
zk_status blend_read_next_alpha(const code_party *party, zk_call *call, zk_bytes *from, uint16_t *alpha) {
    uint8_t packed[2] = {0};
    ZK_TRY(code_read_packed(call, from, packed, party->m));
    *alpha = zk_load_le16(packed);
    ZK_CHECK(*alpha != 0, "nonzero-alpha");
    return ZK_OK;
}

zk_status blend_read_alpha(const code_party *party, zk_call *call, zk_bytes message, uint16_t *alpha) {
    ZK_CHECK(message.len == bits_bytes(party->m), "length");
    return blend_read_next_alpha(party, call, &message, alpha);
}

zk_status card_blend(void *state, zk_call *call) {
    code_card *card = state;
    ZK_REQUIRE(card->stage == CARD_AWAITS_ALPHA, ZK_OUT_OF_ORDER, "it is not waiting for that challenge");
    code_round *round = card_open_round(card);
    zk_status status = blend_read_alpha(&card->party, call, call->input[0], &round->alpha);
    if (status != ZK_OK) return card_end_run(card, status);
    family_write_blend(&card->party, round, call);
    card->stage = CARD_AWAITS_B;
    return zk_send(call, "blend");
}
