/* For one lesson: the GLP card with its rejection off, and a reader that only listens. The card is the real
 * source under a bound that no z reaches. No role here has a name that a typed role or a flow asks for. */
#include "schemes/glp/glp.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#define zk_module_roles glp_real_roles
#include "schemes/glp/glp.c"
#undef zk_module_roles
#include "schemes/glp/card.c"
#include "schemes/glp/reader.c"
// NOLINTEND(bugprone-suspicious-include)

/* The lesson is about the paper's set. */
enum { GLP_N = 512, CAREFUL_BOUND = GLP_PAPER_MASK_BOUND - GLP_WEIGHT, CAREFUL_BITS = 15 };
enum { CARELESS_BOUND = GLP_PAPER_MASK_BOUND + GLP_WEIGHT, CARELESS_BITS = 16 };

static zk_status careless_card_init(void *state, zk_call *call, zk_bytes params) {
    glp_card *card = state;
    ZK_TRY(glp_card_init(card, call, params));
    ZK_REQUIRE(card->system.n == GLP_N, ZK_BAD_ARGUMENT, "only the paper's set has a careless card");
    card->system.set.response_bound = CARELESS_BOUND;
    card->system.set.response_bits = CARELESS_BITS;
    return ZK_OK;
}

typedef struct {
    uint8_t seed[LATTICE_SEED_BYTES];
    uint16_t exponents[GLP_N];
    int16_t z1[GLP_N];
} glp_listener;

/* Its challenges are as random as an honest reader's. */
static zk_status listener_challenge(void *state, zk_call *call) {
    glp_listener *listener = state;
    zk_stream_read(call->rng, listener->seed, sizeof listener->seed);
    zk_write(call, "seed", listener->seed, sizeof listener->seed);
    return zk_send(call, "challenge");
}

/* Writes out the terms of c and the coefficients of z1, from the response of either card. */
static zk_status listener_decode(void *state, zk_call *call) {
    glp_listener *listener = state;
    zk_bytes response = call->input[0];
    bool is_careless = response.len == (size_t)2 * GLP_N / 8 * CARELESS_BITS;
    if (!is_careless) ZK_TRY(zk_expect_length(call, response, (size_t)2 * GLP_N / 8 * CAREFUL_BITS));
    small_unpack(listener->z1, response.data, GLP_N, is_careless ? CARELESS_BOUND : CAREFUL_BOUND,
                 is_careless ? CARELESS_BITS : CAREFUL_BITS);
    glp_expand_challenge(listener->exponents, GLP_N, listener->seed);
    zk_write(call, "c", listener->exponents, GLP_WEIGHT * sizeof *listener->exponents);
    zk_write(call, "z1", listener->z1, sizeof listener->z1);
    return zk_send(call, "overheard");
}

static const zk_step_type LISTENER_STEPS[] = {
    {"challenge", "Challenge", 0, 0, listener_challenge},
    {"decode", "Decoding", 1, 1, listener_decode},
};

static const zk_role_type LISTENER = {ZK_ROLE("listener", glp_listener, LISTENER_STEPS)};

/* It can neither save nor load, so no key that is kept ever gets into it. */
static const zk_role_type CARELESS_CARD = {ZK_ROLE("careless-card", glp_card, GLP_CARD_STEPS),
                                           .init = careless_card_init};

const zk_role_type *const zk_module_roles[] = {&CARELESS_CARD, &LISTENER, NULL};
