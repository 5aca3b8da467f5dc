/* The Dousti-Jalili card. It decrypts the reader's challenge, but opens the commitment that proves it only
 * after the reader has shown that it knew the answer all along. */
#include "schemes/retrying/card.h"

#include "lattice/commitment.h"
#include "lattice/small.h"
#include "schemes/dousti-jalili/sets.h"

typedef struct {
    retrying_card run;
    const dj_set *set;
    lwe_public_key key;
    uint16_t s_hat[LWE_MAX_DEGREE];
    lwe_ciphertext ciphertext;
    struct {
        ktx_opening opening;
        uint8_t decrypted[LWE_MAX_MESSAGE_BYTES];
        union {
            ktx_scratch scratch;
            uint16_t noisy[LWE_MAX_DEGREE];
            lwe_errors errors;
        };
    } attempt;
} dj_card;

static zk_status dj_card_init(void *state, zk_call *call, zk_bytes params) {
    dj_card *card = state;
    ZK_TRY(dj_choose_set(&card->set, &card->key, call, params));
    card->run.label = card->set->label;
    card->run.challenges = 2;
    return ZK_OK;
}

void prover_derive_key(void *state, const zk_call *call, zk_stream *stream) {
    dj_card *card = state;
    size_t n = card->set->lwe.ring->n;
    lwe_generate_key(&card->key, card->s_hat, &card->attempt.errors, stream);
    show_value(call, "s", ZK_AS_I16, card->attempt.errors.e1, n);
    show_value(call, "r", ZK_AS_I16, card->attempt.errors.e2, n);
}

zk_status prover_write_key(void *state, zk_call *call) {
    dj_card *card = state;
    const ring16_params *ring = card->set->lwe.ring;
    uint8_t *out;
    ZK_TRY(zk_add_field(call, &out, "t", ring16_packed_bytes(ring)));
    ring16_pack(ring, out, card->key.t_hat, ring->n);
    return ZK_OK;
}

zk_status prover_commit(void *state, zk_call *call, zk_stream *coins) {
    dj_card *card = state;
    ktx_opening *opening = &card->attempt.opening;
    zk_stream_read(coins, opening, sizeof *opening);
    show_value(call, "u", ZK_AS_BYTES, opening->u, sizeof opening->u);
    show_value(call, "ρ", ZK_AS_BYTES, opening->rho, sizeof opening->rho);

    uint8_t *out;
    ZK_TRY(zk_add_field(call, &out, "COM(u; ρ)", KTX_COMMITMENT_BYTES));
    ktx_commit(&card->attempt.scratch, out, opening);
    return ZK_OK;
}

/* Departure: u is longer than x, so x is padded with zeros. Only rho hides the commitment's value. */
static zk_status decrypt_challenge(dj_card *card, zk_call *call, zk_bytes message) {
    const ring16_params *ring = card->set->lwe.ring;
    size_t half = ring16_packed_bytes(ring);
    ZK_TRY(zk_expect_length(call, message, 2 * half));
    ZK_CHECK(ring16_unpack(ring, card->ciphertext.c1_hat, message.data), "coefficient-range");
    ZK_CHECK(ring16_unpack(ring, card->ciphertext.c2_hat, message.data + half), "coefficient-range");
    lwe_decrypt(&card->set->lwe, card->attempt.decrypted, card->attempt.noisy, card->s_hat, &card->ciphertext);
    show_value(call, "s·c1 + c2", ZK_AS_U16, card->attempt.noisy, ring->n);
    show_value(call, "x′", ZK_AS_BITS, card->attempt.decrypted, ring->n);

    uint8_t *out;
    ZK_TRY(zk_add_field(call, &out, "u ⊕ x′", KTX_VALUE_BYTES));
    memcpy(out, card->attempt.opening.u, KTX_VALUE_BYTES);
    zk_xor(out, card->attempt.decrypted, dj_message_bytes(card->set));
    return zk_send(call, "answer");
}

static zk_status dj_card_answer(void *state, zk_call *call) {
    dj_card *card = state;
    ZK_REQUIRE(card->run.awaited == 2, ZK_OUT_OF_ORDER, "no commitment is waiting for its challenge");
    card->run.awaited = 1;
    zk_status status = decrypt_challenge(card, call, call->input[0]);
    if (status != ZK_OK) retrying_card_stop(&card->run);
    return status;
}

/* Departure: the paper bounds nothing and opens even if x' differs from x, which shows the reader the key. */
zk_status prover_respond(void *state, zk_call *call, zk_bytes message) {
    dj_card *card = state;
    const dj_set *set = card->set;
    lwe_errors *errors = &card->attempt.errors;
    size_t n = set->lwe.ring->n;
    uint16_t height = dj_error_height(set);
    const uint8_t *x = message.data;
    ZK_TRY(zk_expect_length(call, message, dj_message_bytes(set) + dj_error_bytes(set)));
    small_unpack(errors->e1, x + dj_message_bytes(set), n, height, set->error_bits);
    ZK_CHECK(small_is_within(errors->e1, n, height), "error-range");

    /* Every test runs before any abort, so that none ends sooner than another. The sum counts only if the
     * heights hold, and then it fits. */
    lwe_recover_errors(&card->key, errors, x, &card->ciphertext);
    bool e2_is_low = small_is_within(errors->e2, n, height);
    bool e3_is_low = small_is_within(errors->e3, n, height);
    bool is_short = small_squared_length(errors->e1, n) + small_squared_length(errors->e2, n) <= set->error_bound;
    bool agrees = zk_equal(x, card->attempt.decrypted, dj_message_bytes(set));
    show_value(call, "e1", ZK_AS_I16, errors->e1, n);
    show_value(call, "e2", ZK_AS_I16, errors->e2, n);
    show_value(call, "e3", ZK_AS_I16, errors->e3, n);

    if (!e2_is_low || !e3_is_low) {
        SHOW_OUTCOME(call, "aborted: a coefficient of e2 or e3 is larger than the sampler ever draws");
    } else if (!is_short) {
        SHOW_OUTCOME(call, "aborted: (e1, e2) is too long");
    } else if (!zk_declassified(agrees)) { /* the abort tells it */
        SHOW_OUTCOME(call, "aborted: the errors are short, but the challenge decrypted wrongly");
    } else {
        SHOW_OUTCOME(call, "kept: the errors are short, and the challenge decrypted to x");
        zk_write(call, "ρ", card->attempt.opening.rho, KTX_VALUE_BYTES);
    }
    return ZK_OK;
}

void prover_forget(void *state) {
    dj_card *card = state;
    zk_wipe(&card->attempt, sizeof card->attempt);
}

static const zk_step_type DJ_CARD_STEPS[] = {{"answer", "Decryption", 1, 1, dj_card_answer}, RETRYING_CARD_STEPS};

const zk_role_type DJ_CARD = RETRYING_CARD_ROLE(dj_card, DJ_CARD_STEPS, dj_card_init);
