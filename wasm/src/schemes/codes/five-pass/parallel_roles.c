/* CVE's identification in five passes altogether. */
#include "schemes/codes/five-pass/blend.h"
#include "schemes/codes/parallel.h"

static zk_status read_alphas(code_proof *proof, zk_call *call, zk_bytes message) {
    for (size_t i = 0; i < proof->party.rounds; i++) {
        ZK_TRY(blend_read_next_alpha(&proof->party, call, &message, &proof->alpha[i]));
    }
    return zk_read_end(call, message);
}

static zk_status card_blend_all(void *state, zk_call *call) {
    parallel_run *run = state;
    ZK_REQUIRE(run->stage == RUN_AWAITS_BLENDING, ZK_OUT_OF_ORDER, "it is not waiting for that challenge");
    zk_status status = read_alphas(&run->proof, call, call->input[0]);
    if (status != ZK_OK) return parallel_end(run, status);
    proof_write_blends(&run->proof, call);
    run->stage = RUN_AWAITS_LAST;
    status = zk_send(call, "blends");
    return status == ZK_OK ? ZK_OK : parallel_end(run, status);
}

static zk_status reader_scale(void *state, zk_call *call) {
    parallel_run *run = state;
    code_proof *proof = &run->proof;
    ZK_TRY(parallel_begin(run, call));
    for (size_t i = 0; i < proof->party.rounds; i++) {
        proof->alpha[i] = round_draw_alpha(&proof->party, call->rng);
        zk_write(call, "α", &proof->alpha[i], bits_bytes(proof->party.m));
    }
    run->stage = RUN_AWAITS_BLENDING;
    return zk_send(call, "scalars");
}

static zk_status reader_challenge(void *state, zk_call *call) {
    parallel_run *run = state;
    ZK_REQUIRE(run->stage == RUN_AWAITS_BLENDING, ZK_OUT_OF_ORDER, "it has not sent its first challenge");
    run->stage = RUN_CLOSED;
    run->betas.len = 0;
    ZK_CHECK(call->input[0].len == proof_blends_bytes(&run->proof.party), "length");
    ZK_TRY(zk_append(call, &run->betas, call->input[0]));
    return parallel_send_challenges(run, call);
}

static const zk_step_type CARD_STEPS[] = {
    {"blend", "Response", 1, 1, card_blend_all},        {"respond", "Response", 1, 1, parallel_respond},
    {"commit", "Commitment", 0, 0, parallel_commit},    {"generateKey", "Key Generation", 0, 0, code_generate_key},
    {"publicKey", "Key Export", 0, 0, code_public_key},
};

static const zk_step_type READER_STEPS[] = {
    {"scale", "Challenge", 1, 1, reader_scale},        {"challenge", "Challenge", 1, 1, reader_challenge},
    {"finish", "Verification", 1, 1, parallel_finish}, {"trust", "Key Import", 1, 1, code_trust},
    {"reset", "Reset", 0, 0, parallel_reset},
};

static const zk_role_type CARD = CODE_CARD_ROLE(parallel_run, CARD_STEPS, parallel_release);
static const zk_role_type READER = CODE_READER_ROLE(parallel_run, READER_STEPS, parallel_release);

const zk_role_type *const zk_module_roles[] = {&CARD, &READER, NULL};
