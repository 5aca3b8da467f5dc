#include "schemes/codes/proof.h"

#include "hash/sample.h"

void proof_release(void *state) {
    code_proof *proof = state;
    zk_buffer_free(&proof->commitments);
    zk_buffer_free(&proof->records);
    code_party_release(&proof->party);
}

/* The salt comes first, so that a collision cannot be prepared before the signer has drawn it. */
static void start_message(code_proof *proof) {
    const code_party *party = &proof->party;
    code_hash_start(&proof->message, &party->primitives, TAG_MESSAGE);
    code_absorb(&proof->message, party->salt, code_hash_bytes(party));
    code_absorb(&proof->message, party->label, party->label_len);
    code_absorb(&proof->message, party->matrix_seed, CODE_SEED_BYTES);
    code_absorb(&proof->message, party->target, bits_bytes(party->target_bits));
    proof->absorbing = true;
}

static zk_status finish_message(code_proof *proof, zk_call *call) {
    ZK_REQUIRE(proof->absorbing, ZK_OUT_OF_ORDER, "no message was started");
    proof->absorbing = false;
    code_hash_finish(&proof->message, zk_view(NULL, 0), proof->mu);
    if (zk_inspected(call)) zk_show("μ", ZK_AS_BYTES, proof->mu, code_hash_bytes(&proof->party));
    return ZK_OK;
}

zk_status proof_start_signing(void *state, zk_call *call) {
    code_proof *proof = state;
    ZK_REQUIRE(proof->party.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    zk_stream_read(call->rng, proof->party.salt, code_hash_bytes(&proof->party));
    start_message(proof);
    return ZK_OK;
}

zk_status proof_absorb(void *state, zk_call *call) {
    code_proof *proof = state;
    ZK_REQUIRE(proof->absorbing, ZK_OUT_OF_ORDER, "no message was started");
    code_absorb(&proof->message, call->input[0].data, call->input[0].len);
    return ZK_OK;
}

/* Gives a buffer `len` bytes for each round. The parameters never change, so once is enough. */
static zk_status reserve_for_rounds(const code_party *party, zk_call *call, zk_buffer *buffer, size_t len) {
    if (buffer->len == 0) ZK_ALLOCATED(zk_buffer_extend(buffer, party->rounds * len));
    return ZK_OK;
}

static zk_status reserve_commitments(code_proof *proof, zk_call *call) {
    return reserve_for_rounds(&proof->party, call, &proof->commitments, FAMILY_SLOTS * code_hash_bytes(&proof->party));
}

static void keep_commitments(code_proof *proof, const code_round *round) {
    size_t len = code_hash_bytes(&proof->party);
    uint8_t *kept = proof->commitments.data + (size_t)round->index * FAMILY_SLOTS * len;
    for (size_t slot = 0; slot < FAMILY_SLOTS; slot++) zk_copy(kept + slot * len, round->slot[slot].commitment, len);
}

static size_t record_bytes(code_proof *proof) {
    void *parts[FAMILY_KEPT_PARTS];
    return sizeof(code_round) + FAMILY_KEPT_PARTS * family_kept_parts(&proof->party, proof->party.round[0], parts);
}

void proof_record_round(code_proof *proof, code_round *round) {
    void *parts[FAMILY_KEPT_PARTS];
    size_t len = family_kept_parts(&proof->party, round, parts);
    uint8_t *record = proof->records.data + round->index * record_bytes(proof);
    memcpy(record, round, sizeof *round);
    for (size_t i = 0; i < FAMILY_KEPT_PARTS; i++) zk_copy(record + sizeof *round + i * len, parts[i], len);
    keep_commitments(proof, round);
}

code_round *proof_restore_round(code_proof *proof, size_t index) {
    code_round *round = proof->party.round[0];
    void *parts[FAMILY_KEPT_PARTS];
    size_t len = family_kept_parts(&proof->party, round, parts);
    const uint8_t *record = proof->records.data + index * record_bytes(proof);
    memcpy(round, record, sizeof *round);
    for (size_t i = 0; i < FAMILY_KEPT_PARTS; i++) zk_copy(parts[i], record + sizeof *round + i * len, len);
    round->alpha = proof->alpha[index];
    return round;
}

zk_status proof_prepare_rounds(code_proof *proof, zk_call *call) {
    code_party *party = &proof->party;
    ZK_TRY(finish_message(proof, call));
    ZK_TRY(reserve_commitments(proof, call));
    ZK_TRY(reserve_for_rounds(party, call, &proof->records, record_bytes(proof)));
    round_start_coins(party, proof->mu);
    for (uint16_t index = 0; index < party->rounds;) {
        size_t count = round_prepare(party, index);
        for (size_t i = 0; i < count; i++, index++) {
            proof_record_round(proof, party->round[i]);
            if (zk_inspected(call)) family_show_round(party, party->round[i]);
        }
    }
    return ZK_OK;
}

static void digest_commitments(const code_proof *proof, uint8_t *d) {
    code_hash hash;
    code_hash_start(&hash, &proof->party.primitives, TAG_FIRST);
    code_absorb(&hash, proof->mu, code_hash_bytes(&proof->party));
    code_hash_finish(&hash, zk_view(proof->commitments.data, proof->commitments.len), d);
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

void proof_seal(code_proof *proof) {
    digest_commitments(proof, proof->d);
    zk_declassify(proof->d, sizeof proof->d); /* the signature holds it */
    draw_alphas(proof);
}

void proof_write_head(code_proof *proof, zk_call *call) {
    code_party *party = &proof->party;
    zk_write(call, "salt", party->salt, code_hash_bytes(party));
    zk_write(call, "d", proof->d, code_hash_bytes(party));
    size_t start = call->message.len;
    for (size_t i = 0; family_has_five_passes() && i < party->rounds; i++) {
        family_write_blend(party, proof_restore_round(proof, i), call);
    }
    if (call->out_of_memory) return;
    zk_declassify(call->message.data, call->message.len); /* it is the head of the signature */
    draw_last_challenges(proof, zk_view(call->message.data + start, call->message.len - start));
}

zk_status proof_write_responses(code_proof *proof, zk_call *call) {
    code_party *party = &proof->party;
    for (size_t i = 0; i < party->rounds; i++) {
        code_round *round = proof_restore_round(proof, i);
        round_write_commitment(party, round, round_closed_slot(proof->b[i]), call);
        round_write_response(party, round, proof->b[i], call);
    }
    if (zk_inspected(call)) zk_show("b", ZK_AS_U8, proof->b, party->rounds);
    zk_wipe(proof->records.data, proof->records.len);
    round_forget_all(party);
    return zk_send(call, "signature");
}

/* The bytes of a signature that belong to one round, and those after them. */
typedef struct {
    uint16_t index;
    zk_bytes betas;
    zk_bytes rest;
} round_cursor;

static zk_status read_round(code_proof *proof, zk_call *call, code_round *round, round_cursor *from) {
    code_party *party = &proof->party;
    uint8_t b = proof->b[from->index];
    round->index = from->index;
    round->alpha = proof->alpha[from->index++];
    ZK_TRY(family_read_blend(party, round, call, &from->betas));
    ZK_TRY(zk_read(call, &from->rest, round->slot[round_closed_slot(b)].commitment, code_hash_bytes(party)));
    return round_read_response(party, round, b, call, &from->rest);
}

static void reopen_and_keep(code_proof *proof, const zk_call *call, code_round *first, code_round *second) {
    round_reopen(&proof->party, call, proof->b[first->index], first, second);
    keep_commitments(proof, first);
    if (second != NULL) keep_commitments(proof, second);
}

/* Rounds are read and checked in order. Each then waits for the next one with its challenge, which needs the same
 * hashes, so that the two can share the two-way Keccak. */
static zk_status reopen_rounds(code_proof *proof, zk_call *call, round_cursor cursor) {
    code_round *round = proof->party.round[0];
    code_round *earlier = proof->party.round[ROUNDS_AT_ONCE - 1];
    bool in_pairs = ROUNDS_AT_ONCE == 2 && !zk_inspected(call);
    round_cursor waiting[CODE_MAX_SLOTS];
    bool is_waiting[CODE_MAX_SLOTS] = {false};
    while (cursor.index < proof->party.rounds) {
        round_cursor start = cursor;
        uint8_t b = proof->b[cursor.index];
        ZK_TRY(read_round(proof, call, round, &cursor));
        if (is_waiting[b]) ZK_TRY(read_round(proof, call, earlier, &waiting[b]));
        if (is_waiting[b] || !in_pairs) reopen_and_keep(proof, call, round, is_waiting[b] ? earlier : NULL);
        is_waiting[b] = in_pairs && !is_waiting[b];
        waiting[b] = start;
    }
    for (size_t b = 0; b < CODE_MAX_SLOTS; b++) {
        if (!is_waiting[b]) continue;
        ZK_TRY(read_round(proof, call, round, &waiting[b]));
        reopen_and_keep(proof, call, round, NULL);
    }
    return zk_read_end(call, cursor.rest);
}

/* Everything but d can be checked without the message, so a damaged signature is refused at once. */
zk_status proof_start_verifying(void *state, zk_call *call) {
    code_proof *proof = state;
    code_party *party = &proof->party;
    size_t len = code_hash_bytes(party);
    zk_bytes rest = call->input[0];
    ZK_REQUIRE(party->has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    proof->absorbing = false;
    ZK_TRY(reserve_commitments(proof, call));
    ZK_TRY(zk_read(call, &rest, party->salt, len));
    ZK_TRY(zk_read(call, &rest, proof->d, len));

    size_t beta_bytes = family_has_five_passes() ? bits_bytes((size_t)party->n * party->m) : 0;
    zk_bytes betas = zk_view(rest.data, zk_min(party->rounds * beta_bytes, rest.len)); /* if cut, a read fails below */
    zk_skip(&rest, betas.len);
    draw_alphas(proof);
    draw_last_challenges(proof, betas);
    ZK_TRY(reopen_rounds(proof, call, (round_cursor){0, betas, rest}));
    start_message(proof);
    return ZK_OK;
}

zk_status proof_finish_verifying(void *state, zk_call *call) {
    code_proof *proof = state;
    uint8_t d[CODE_MAX_HASH_BYTES];
    ZK_TRY(finish_message(proof, call));
    digest_commitments(proof, d);
    ZK_CHECK(zk_equal(d, proof->d, code_hash_bytes(&proof->party)), "digest");
    return ZK_OK;
}
