#include "classroom/codes/forger.h"

#include "classroom/codes/tricks.h"
#include "schemes/codes/signature.h"

enum { FORGER_GUESS = 1, TRIALS_PER_STEP = 256 };

typedef struct {
    code_signature signature;
    bool prepared;
    bool alphas_fixed;
    uint16_t wanted_hits;
} code_forger;

static void fill_for_forgery(code_party *party, code_round *round) {
    round->gives_up = FAMILY_SLOTS - 1;
    round->guess = family_has_five_passes() ? FORGER_GUESS : 0;
    trick_fill_round(party, round);
}

/* Input: how many alphas to wait for, as two little-endian bytes. */
static zk_status forger_prepare(void *state, zk_call *call) {
    code_forger *forger = state;
    code_party *party = &forger->signature.proof.party;
    bool possible = call->input[0].len == 2 && zk_load_le16(call->input[0].data) <= party->rounds;
    ZK_REQUIRE(possible, ZK_BAD_ARGUMENT, "the hits must be two bytes, and at most the rounds");
    party->fill_cheating = fill_for_forgery;
    ZK_TRY(signature_prepare_rounds(&forger->signature, call));
    forger->wanted_hits = zk_load_le16(call->input[0].data);
    forger->prepared = true;
    forger->alphas_fixed = false;
    return ZK_OK;
}

static bool is_lucky(const code_proof *proof, size_t round) {
    return family_has_five_passes() && proof->alpha[round] == FORGER_GUESS;
}

/* The last round must be in party.round[0], contents and all. */
static void try_another_opening(code_forger *forger) {
    code_proof *proof = &forger->signature.proof;
    code_round *round = proof->party.round[0];
    zk_stream_read(&proof->party.coins.stream, round->slot[0].opening, CODE_SEED_BYTES);
    round_commit(&proof->party, round, 0, NULL, 0);
    proof_record_round(proof, round);
    signature_seal(proof);

    size_t hits = 0;
    for (size_t i = 0; i < proof->party.rounds; i++) hits += is_lucky(proof, i);
    forger->alphas_fixed = family_has_five_passes() && hits >= forger->wanted_hits;
}

static void try_another_blend(code_proof *proof) {
    size_t unlucky = 0;
    while (unlucky < proof->party.rounds && is_lucky(proof, unlucky)) unlucky++;
    if (unlucky == proof->party.rounds) return;
    code_round *round = proof_restore_round(proof, unlucky);
    trick_vary_blend(&proof->party, round);
    proof_record_round(proof, round);
}

static bool can_answer_all(const code_proof *proof) {
    for (size_t i = 0; i < proof->party.rounds; i++) {
        if (proof->b[i] == FAMILY_SLOTS - 1 && !is_lucky(proof, i)) return false;
    }
    return true;
}

/* Makes a bounded number of trials, which it reports as progress. The message is empty until one works. */
static zk_status forger_grind(void *state, zk_call *call) {
    code_forger *forger = state;
    code_proof *proof = &forger->signature.proof;
    ZK_REQUIRE(forger->prepared, ZK_OUT_OF_ORDER, "it has prepared no rounds");
    if (!forger->alphas_fixed) round_prepare(&proof->party, proof->party.rounds - 1);
    for (uint32_t trial = 1; trial <= TRIALS_PER_STEP; trial++) {
        if (forger->alphas_fixed) {
            try_another_blend(proof);
        } else {
            try_another_opening(forger);
            if (family_has_five_passes()) continue;
        }
        signature_write_start(proof, call);
        if (can_answer_all(proof)) {
            zk_mark(NULL, trial, TRIALS_PER_STEP);
            forger->prepared = false;
            return signature_send(proof, call);
        }
        call->message.len = 0;
        call->fields.len = 0;
    }
    zk_mark(NULL, TRIALS_PER_STEP, TRIALS_PER_STEP);
    return ZK_OK;
}

static const zk_step_type FORGER_STEPS[] = {
    {"trust", "Key Import", 1, 1, code_trust},          {"startSign", "Message Hash", 0, 0, signature_start},
    {"absorb", "Message Hash", 1, 1, signature_absorb}, {"prepare", "Forgery", 1, 1, forger_prepare},
    {"grind", "Forgery", 0, 0, forger_grind},
};

const zk_role_type CODE_FORGER =
    CODE_ROLE("forger", code_forger, FORGER_STEPS, code_party_init, proof_release, NULL, NULL);
