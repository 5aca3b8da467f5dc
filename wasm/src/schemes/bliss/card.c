/* The BLISS card. It adds v = s * c to a Gaussian mask with a random sign, and keeps the sum with just the
 * odds that erase v from its distribution. */
#include "schemes/retrying/card.h"

#include "gaussian_215.h"
#include "lattice/gaussian.h"
#include "lattice/ring16.h"
#include "lattice/small.h"
#include "lattice/sparse.h"
#include "ring_512_12289.h"
#include "schemes/bliss/bliss.h"
#include "schemes/bliss/huffman.h"
#include "schemes/bliss/key_bound.h"
#include "schemes/bliss/rejection.h"

typedef struct {
    int16_t y[2][BLISS_N]; /* a response turns y into z */
    uint64_t coin;         /* its lowest bit is the sign, and its top decides the rejection */
    uint16_t u[BLISS_N];
    int8_t v[BLISS_N];
    union {
        uint16_t exponents[BLISS_N];
        int16_t high[BLISS_N];
        int16_t h[BLISS_N];
    };
} bliss_attempt;

typedef struct {
    retrying_card run;
    uint16_t a_hat[BLISS_N];
    int8_t s[2][BLISS_N];
    bliss_attempt attempt;
} bliss_card;

static zk_status bliss_card_init(void *state, zk_call *call, zk_bytes params) {
    bliss_card *card = state;
    card->run.label = BLISS_LABEL;
    card->run.challenges = 1;
    return ZK_OK;
}

/* s1 = f and s2 = 2g + 1, in `s` and as the attempt's y. */
static void draw_key_candidate(bliss_card *card, zk_stream *stream) {
    bliss_attempt *scratch = &card->attempt;
    for (size_t half = 0; half < 2; half++) {
        int16_t *wide = scratch->y[half];
        sparse_draw_signed(scratch->exponents, BLISS_N, BLISS_KEY_WEIGHT, stream);
        sparse_expand(wide, BLISS_N, scratch->exponents, BLISS_KEY_WEIGHT);
        for (size_t i = 0; i < BLISS_N; i++) {
            if (half == 1) wide[i] = (int16_t)(2 * wide[i] + (i == 0));
            card->s[half][i] = (int8_t)wide[i];
        }
    }
}

/* The division fails if s1 has no inverse modulo q. Departure: the paper asks for an inverse modulo 2q, which a
 * polynomial of even weight never has. */
static bool divide_key_halves(bliss_card *card) {
    const ring16_params *ring = &RING_512_12289;
    uint16_t *s1_hat = card->attempt.u;
    ring16_from_small(ring, s1_hat, card->attempt.y[0]);
    ring16_from_small(ring, card->a_hat, card->attempt.y[1]);
    ring16_transform(ring, s1_hat);
    ring16_transform(ring, card->a_hat);
    return ring16_divide(ring, card->a_hat, s1_hat);
}

void prover_derive_key(void *state, const zk_call *call, zk_stream *stream) {
    bliss_card *card = state;
    int32_t measure;
    do {
        draw_key_candidate(card, stream);
        measure = bliss_key_measure(card->attempt.h, card->s[0], card->s[1]);
    } while (measure > (int32_t)BLISS_KEY_BOUND || !divide_key_halves(card));
    show_tiny(call, "s1", card->s[0], BLISS_N);
    show_tiny(call, "s2", card->s[1], BLISS_N);
    show_number(call, "Nκ", measure);
    show_value(call, "â", ZK_AS_U16, card->a_hat, BLISS_N);
}

zk_status prover_write_key(void *state, zk_call *call) {
    bliss_card *card = state;
    uint8_t *out;
    ZK_TRY(zk_add_field(call, &out, "â", BLISS_KEY_BYTES));
    ring16_pack(&RING_512_12289, out, card->a_hat, BLISS_N);
    return ZK_OK;
}

zk_status prover_commit(void *state, zk_call *call, zk_stream *coins) {
    bliss_card *card = state;
    bliss_attempt *attempt = &card->attempt;
    for (size_t half = 0; half < 2; half++) gaussian_draw(attempt->y[half], BLISS_N, &GAUSSIAN_215, coins);
    zk_stream_read(coins, &attempt->coin, sizeof attempt->coin);
    bliss_lift(attempt->u, card->a_hat, attempt->y[0]);
    SMALL_VECTOR_LOOP
    for (size_t i = 0; i < BLISS_N; i++) {
        attempt->u[i] = bliss_shift(attempt->u[i], attempt->y[1][i]);
        attempt->high[i] = bliss_high(attempt->u[i]);
    }
    show_value(call, "y1", ZK_AS_I16, attempt->y[0], BLISS_N);
    show_value(call, "y2", ZK_AS_I16, attempt->y[1], BLISS_N);
    show_value(call, "u", ZK_AS_U16, attempt->u, BLISS_N);
    show_value(call, "high(u)", ZK_AS_I16, attempt->high, BLISS_N);

    uint8_t *out;
    ZK_TRY(zk_add_field(call, &out, "high(u)", BLISS_COMMITMENT_BYTES));
    small_pack(out, attempt->high, BLISS_N, 0, BLISS_HIGH_BITS);
    return ZK_OK;
}

/* Turns y into z, and tells whether the rejection step keeps it. */
static bool mask_and_toss(bliss_card *card, const zk_call *call) {
    bliss_attempt *attempt = &card->attempt;
    int16_t sign = attempt->coin & 1 ? -1 : 1;
    int32_t v_squared = 0;
    int32_t z_dot_v = 0;
    for (size_t half = 0; half < 2; half++) {
        int16_t *z = attempt->y[half];
        const int8_t *v = attempt->v;
        sparse_multiply(attempt->v, card->s[half], BLISS_N, attempt->exponents, BLISS_WEIGHT); /* at most 3 * 23 */
        small_add_tiny(z, v, BLISS_N, sign);
        SMALL_VECTOR_LOOP
        for (size_t i = 0; i < BLISS_N; i++) {
            v_squared += (int32_t)v[i] * v[i];
            z_dot_v += (int32_t)z[i] * v[i];
        }
        show_tiny(call, half == 0 ? "v1" : "v2", v, BLISS_N);
        show_value(call, half == 0 ? "z1" : "z2", ZK_AS_I16, z, BLISS_N);
    }
    show_number(call, "‖v‖²", v_squared);
    show_number(call, "⟨z, v⟩", z_dot_v);
    show_value(call, "ω", ZK_AS_BYTES, &attempt->coin, sizeof attempt->coin);
    return bliss_keeps(attempt->coin, (uint32_t)v_squared, z_dot_v);
}

/* The hint is what z2 carries into the high bits, centred modulo p. */
static void make_hint(bliss_attempt *attempt) {
    SMALL_VECTOR_LOOP
    for (size_t i = 0; i < BLISS_N; i++) {
        uint16_t u = attempt->u[i];
        uint16_t without_z2 = bliss_shift(u, (int16_t)-attempt->y[1][i]);
        int16_t carry = (int16_t)(bliss_high(u) - bliss_high(without_z2) + BLISS_P / 2);
        attempt->h[i] = (int16_t)(bliss_modulo_p(carry) - BLISS_P / 2);
    }
}

zk_status prover_respond(void *state, zk_call *call, zk_bytes message) {
    bliss_card *card = state;
    bliss_attempt *attempt = &card->attempt;
    const int16_t *z1 = attempt->y[0];
    ZK_TRY(zk_expect_length(call, message, LATTICE_SEED_BYTES));
    bliss_expand_challenge(attempt->exponents, message.data);
    show_sparse(call, "c", BLISS_N, attempt->exponents, BLISS_WEIGHT);

    /* Every test runs before any abort, so that none ends sooner than another. */
    bool kept = mask_and_toss(card, call);
    make_hint(attempt);
    bool is_low = bliss_is_low(z1, attempt->h);
    bool is_short = bliss_is_short(z1, attempt->h);
    show_value(call, "h", ZK_AS_I16, attempt->h, BLISS_N);
    if (!kept) {
        SHOW_OUTCOME(call, "aborted: the coin ω was not below the odds that hide v");
        return ZK_OK;
    }
    if (!is_low || !is_short) {
        SHOW_OUTCOME(call, "aborted: (z1, 1024·h) is over one of the reader's bounds");
        return ZK_OK;
    }

    SHOW_OUTCOME(call, "kept: the coin ω was below the odds that hide v, and (z1, 1024·h) is short");
    uint8_t *out;
    ZK_TRY(zk_add_field(call, &out, "(z1, h)", huffman_bytes(z1, attempt->h)));
    huffman_encode(out, z1, attempt->h);
    return ZK_OK;
}

void prover_forget(void *state) {
    bliss_card *card = state;
    zk_wipe(&card->attempt, sizeof card->attempt);
}

static const zk_step_type BLISS_CARD_STEPS[] = {RETRYING_CARD_STEPS};

const zk_role_type BLISS_CARD = RETRYING_CARD_ROLE(bliss_card, BLISS_CARD_STEPS, bliss_card_init);
