#include "schemes/codes/proof.h"

void proof_release(void *state) {
    code_proof *proof = state;
    zk_buffer_free(&proof->commitments);
    zk_buffer_free(&proof->records);
    code_party_release(&proof->party);
}

/* The salt comes first, so that a collision cannot be prepared before the card has drawn it. */
void proof_start_context(code_hash *hash, const code_party *party, code_tag tag) {
    code_hash_start(hash, &party->primitives, tag);
    code_absorb(hash, party->salt, code_hash_bytes(party));
    code_absorb(hash, party->label, party->label_len);
    code_absorb(hash, party->matrix_seed, CODE_SEED_BYTES);
    code_absorb(hash, party->target, bits_bytes(party->target_bits));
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

void proof_seal(code_proof *proof) {
    digest_commitments(proof, proof->d);
    zk_declassify(proof->d, sizeof proof->d); /* the head holds it */
}

void proof_write_head(const code_proof *proof, zk_call *call) {
    zk_write(call, "salt", proof->party.salt, code_hash_bytes(&proof->party));
    zk_write(call, "d", proof->d, code_hash_bytes(&proof->party));
}

zk_status proof_read_head(code_proof *proof, zk_call *call, zk_bytes *from) {
    ZK_TRY(zk_read(call, from, proof->party.salt, code_hash_bytes(&proof->party)));
    return zk_read(call, from, proof->d, code_hash_bytes(&proof->party));
}

void proof_write_blends(code_proof *proof, zk_call *call) {
    for (size_t i = 0; family_has_five_passes() && i < proof->party.rounds; i++) {
        family_write_blend(&proof->party, proof_restore_round(proof, i), call);
    }
}

void proof_write_responses(code_proof *proof, zk_call *call) {
    code_party *party = &proof->party;
    for (size_t i = 0; i < party->rounds; i++) {
        code_round *round = proof_restore_round(proof, i);
        round_write_commitment(party, round, round_closed_slot(proof->b[i]), call);
        round_write_response(party, round, proof->b[i], call);
    }
}

void proof_forget(code_proof *proof) {
    zk_wipe(proof->records.data, proof->records.len);
    round_forget_all(&proof->party);
}

/* The bytes of a proof that belong to one round, and those after them. */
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
zk_status proof_reopen_rounds(code_proof *proof, zk_call *call, zk_bytes betas, zk_bytes responses) {
    ZK_TRY(reserve_commitments(proof, call));
    round_cursor cursor = {0, betas, responses};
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

zk_status proof_check_digest(const code_proof *proof, zk_call *call) {
    uint8_t d[CODE_MAX_HASH_BYTES];
    digest_commitments(proof, d);
    ZK_CHECK(zk_equal(d, proof->d, code_hash_bytes(&proof->party)), "digest");
    return ZK_OK;
}
