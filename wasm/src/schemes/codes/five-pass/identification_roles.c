/* CVE's identification. */
#include "schemes/codes/five-pass/blend.h"
#include "schemes/codes/five-pass/cve.h"
#include "schemes/codes/reader.h"

static zk_status reader_scale(void *state, zk_call *call) {
    code_reader *reader = state;
    ZK_TRY(reader_begin_round(reader, call));
    code_round *round = reader->party.round[0];
    round->alpha = round_draw_alpha(&reader->party, call->rng);
    reader->awaits_blend = true;
    zk_write(call, "α", &round->alpha, bits_bytes(reader->party.m));
    return zk_send(call, "scalar");
}

static zk_status reader_challenge(void *state, zk_call *call) {
    code_reader *reader = state;
    zk_bytes message = call->input[0];
    ZK_REQUIRE(reader->awaits_blend, ZK_OUT_OF_ORDER, "it has not sent its first challenge");
    reader->awaits_blend = false;
    zk_status status = family_read_blend(&reader->party, reader->party.round[0], call, &message);
    if (status == ZK_OK) status = zk_read_end(call, message);
    return status == ZK_OK ? reader_send_b(reader, call) : reader_end_run(reader, status);
}

static const zk_step_type CARD_STEPS[] = {
    {"blend", "Response", 1, 1, card_blend},
    {"respond", "Response", 1, 1, card_respond},
    {"commit", "Commitment", 0, 0, card_commit},
    {"generateKey", "Key Generation", 0, 0, code_generate_key},
    {"publicKey", "Key Export", 0, 0, code_public_key},
};

static const zk_step_type READER_STEPS[] = {
    {"scale", "Verification", 1, 1, reader_scale},   {"challenge", "Challenge", 1, 1, reader_challenge},
    {"finish", "Verification", 1, 1, reader_finish}, {"trust", "Key Import", 1, 1, code_trust},
    {"reset", "Reset", 0, 0, reader_reset},
};

static const zk_role_type CARD = CODE_CARD_ROLE(code_card, CARD_STEPS, code_party_release);
static const zk_role_type READER = CODE_READER_ROLE(code_reader, READER_STEPS, code_party_release);

const zk_role_type *const zk_module_roles[] = {&CARD, &READER, NULL};
