#include "schemes/codes/signature.h"

#include "hash/sample.h"

static void start_message(code_signature *signature) {
    proof_start_context(&signature->message, &signature->proof.party, TAG_MESSAGE);
    signature->absorbing = true;
}

static zk_status finish_message(code_signature *signature, zk_call *call) {
    code_proof *proof = &signature->proof;
    ZK_REQUIRE(signature->absorbing, ZK_OUT_OF_ORDER, "no message was started");
    signature->absorbing = false;
    code_hash_finish(&signature->message, zk_view(NULL, 0), proof->mu);
    if (zk_inspected(call)) zk_show("μ", ZK_AS_BYTES, proof->mu, code_hash_bytes(&proof->party));
    return ZK_OK;
}

zk_status signature_start(void *state, zk_call *call) {
    code_signature *signature = state;
    code_party *party = &signature->proof.party;
    ZK_REQUIRE(party->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    zk_stream_read(call->rng, party->salt, code_hash_bytes(party));
    start_message(signature);
    return ZK_OK;
}

zk_status signature_absorb(void *state, zk_call *call) {
    code_signature *signature = state;
    ZK_REQUIRE(signature->absorbing, ZK_OUT_OF_ORDER, "no message was started");
    code_absorb(&signature->message, call->input[0].data, call->input[0].len);
    return ZK_OK;
}

zk_status signature_prepare_rounds(code_signature *signature, zk_call *call) {
    ZK_TRY(finish_message(signature, call));
    return proof_prepare_rounds(&signature->proof, call);
}

static zk_stream *start_challenges(code_hash *xof, const code_party *party, const uint8_t *digest) {
    code_xof_start(xof, &party->primitives, TAG_CHALLENGE);
    code_absorb(xof, digest, code_hash_bytes(party));
    return code_xof_finish(xof);
}

static void draw_alphas(code_proof *proof) {
    if (!family_has_five_passes()) return;
    code_hash xof;
    zk_stream *stream = start_challenges(&xof, &proof->party, proof->d);
    for (size_t i = 0; i < proof->party.rounds; i++) proof->alpha[i] = round_draw_alpha(&proof->party, stream);
}

/* The challenges come from d, or with five passes from Hash(SECOND, d, betas). */
static void draw_last_challenges(code_proof *proof, zk_bytes betas) {
    const code_party *party = &proof->party;
    uint8_t second[CODE_MAX_HASH_BYTES];
    code_hash hash;
    if (family_has_five_passes()) {
        code_hash_start(&hash, &party->primitives, TAG_SECOND);
        code_absorb(&hash, proof->d, code_hash_bytes(party));
        code_hash_finish(&hash, betas, second);
    }
    zk_stream *stream = start_challenges(&hash, party, family_has_five_passes() ? second : proof->d);
    for (size_t i = 0; i < party->rounds; i++) proof->b[i] = (uint8_t)zk_sample_below_vartime(stream, FAMILY_SLOTS);
}

void signature_seal(code_proof *proof) {
    proof_seal(proof);
    draw_alphas(proof);
}

void signature_write_start(code_proof *proof, zk_call *call) {
    proof_write_head(proof, call);
    size_t start = call->message.len;
    proof_write_blends(proof, call);
    if (call->out_of_memory) return;
    zk_declassify(call->message.data, call->message.len); /* it is the start of the signature */
    draw_last_challenges(proof, zk_view(call->message.data + start, call->message.len - start));
}

zk_status signature_send(code_proof *proof, zk_call *call) {
    proof_write_responses(proof, call);
    if (zk_inspected(call)) zk_show("b", ZK_AS_U8, proof->b, proof->party.rounds);
    proof_forget(proof);
    return zk_send(call, "signature");
}

/* Everything but d can be checked without the message, so a damaged signature is refused at once. */
zk_status signature_start_verifying(void *state, zk_call *call) {
    code_signature *signature = state;
    code_proof *proof = &signature->proof;
    zk_bytes rest = call->input[0];
    ZK_REQUIRE(proof->party.has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    signature->absorbing = false;
    ZK_TRY(proof_read_head(proof, call, &rest));

    /* If the betas are cut short, a read fails below. */
    zk_bytes betas = zk_view(rest.data, zk_min(proof_blends_bytes(&proof->party), rest.len));
    zk_skip(&rest, betas.len);
    draw_alphas(proof);
    draw_last_challenges(proof, betas);
    ZK_TRY(proof_reopen_rounds(proof, call, betas, rest));
    start_message(signature);
    return ZK_OK;
}

zk_status signature_finish_verifying(void *state, zk_call *call) {
    code_signature *signature = state;
    ZK_TRY(finish_message(signature, call));
    return proof_check_digest(&signature->proof, call);
}
