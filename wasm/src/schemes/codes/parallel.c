#include "schemes/codes/parallel.h"

#include "hash/sample.h"

void parallel_release(void *state) {
    parallel_run *run = state;
    zk_buffer_free(&run->betas);
    proof_release(&run->proof);
}

zk_status parallel_end(parallel_run *run, zk_status status) {
    run->stage = RUN_CLOSED;
    proof_forget(&run->proof);
    return status;
}

/* Its own tag keeps mu apart from that of any signature. */
static void hash_context(code_proof *proof) {
    code_hash hash;
    proof_start_context(&hash, &proof->party, TAG_PARALLEL);
    code_hash_finish(&hash, zk_view(NULL, 0), proof->mu);
}

zk_status parallel_commit(void *state, zk_call *call) {
    parallel_run *run = state;
    code_proof *proof = &run->proof;
    ZK_REQUIRE(proof->party.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    run->stage = RUN_CLOSED;

    /* The salt must be fresh: the same one gives the same coins, and two answers give the key. */
    zk_stream_read(call->rng, proof->party.salt, code_hash_bytes(&proof->party));
    hash_context(proof);
    ZK_TRY(proof_prepare_rounds(proof, call));
    proof_seal(proof);
    proof_write_head(proof, call);
    run->stage = family_has_five_passes() ? RUN_AWAITS_BLENDING : RUN_AWAITS_LAST;
    return zk_send(call, "digest");
}

static zk_status answer_challenges(code_proof *proof, zk_call *call) {
    ZK_TRY(zk_read_all(call, call->input[0], proof->b, proof->party.rounds));
    for (size_t i = 0; i < proof->party.rounds; i++) {
        ZK_CHECK(proof->b[i] < FAMILY_SLOTS, "challenge-range");
    }
    proof_write_responses(proof, call);
    return zk_send(call, "responses");
}

zk_status parallel_respond(void *state, zk_call *call) {
    parallel_run *run = state;
    ZK_REQUIRE(run->stage == RUN_AWAITS_LAST, ZK_OUT_OF_ORDER, "it is not waiting for that challenge");
    return parallel_end(run, answer_challenges(&run->proof, call));
}

zk_status parallel_begin(parallel_run *run, zk_call *call) {
    zk_bytes message = call->input[0];
    ZK_REQUIRE(run->proof.party.has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(run->stage == RUN_CLOSED, ZK_OUT_OF_ORDER, "a run is open; finish it or call reset");
    ZK_TRY(proof_read_head(&run->proof, call, &message));
    return zk_read_end(call, message);
}

zk_status parallel_send_challenges(parallel_run *run, zk_call *call) {
    code_proof *proof = &run->proof;
    for (size_t i = 0; i < proof->party.rounds; i++) {
        proof->b[i] = (uint8_t)zk_sample_below_vartime(call->rng, FAMILY_SLOTS);
    }
    run->stage = RUN_AWAITS_LAST;
    zk_write(call, "b", proof->b, proof->party.rounds);
    return zk_send(call, "challenges");
}

static zk_status check_responses(parallel_run *run, zk_call *call) {
    ZK_CHECK(run->stage == RUN_AWAITS_LAST, "all-rounds");
    ZK_TRY(proof_reopen_rounds(&run->proof, call, zk_contents(&run->betas), call->input[0]));
    hash_context(&run->proof);
    return proof_check_digest(&run->proof, call);
}

zk_status parallel_finish(void *state, zk_call *call) {
    parallel_run *run = state;
    ZK_REQUIRE(run->proof.party.has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    return parallel_end(run, check_responses(run, call));
}

zk_status parallel_reset(void *state, zk_call *call) {
    return parallel_end(state, ZK_OK);
}
