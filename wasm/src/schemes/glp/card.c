/* The GLP card. It masks s * c with a uniform y, and aborts if the sum is near enough to the edge to show s. */
#include "schemes/retrying/card.h"

#include "lattice/small.h"
#include "lattice/sparse.h"
#include "schemes/glp/glp.h"

typedef struct {
    retrying_card run;
    glp_system system;
    int8_t s[2][GLP_MAX_N];
    int16_t y[2][GLP_MAX_N]; /* a response turns y into z */
    union {
        uint32_t element[GLP_MAX_N];
        struct {
            uint16_t c[GLP_MAX_N];
            int8_t product[GLP_MAX_N];
        };
    } scratch;
#if ZK_SIMD
    uint8_t coins_ahead[GLP_MAX_ELEMENT_BYTES + 2 * SHAKE256_BLOCK_BYTES];
#endif
} glp_card;

static zk_status glp_card_init(void *state, zk_call *call, zk_bytes params) {
    glp_card *card = state;
    ZK_TRY(glp_system_init(&card->system, call, params));
    card->run.label = card->system.set.label;
    card->run.challenges = 1;
    return ZK_OK;
}

void prover_derive_key(void *state, const zk_call *call, zk_stream *stream) {
    glp_card *card = state;
    uint16_t n = card->system.n;
    for (size_t half = 0; half < 2; half++) {
        small_draw_uniform(card->y[half], n, 1, stream);
        for (size_t i = 0; i < n; i++) card->s[half][i] = (int8_t)card->y[half][i];
        show_tiny(call, half == 0 ? "s1" : "s2", card->s[half], n);
    }
}

static uint32_t add_key_coefficient(const ring32_params *ring, uint32_t residue, int8_t coefficient) {
    return zk_remainder(residue + ring->q + (uint32_t)(int32_t)coefficient, ring->q);
}

/* The key is not kept, but computed again. That leaves y alone, which an open attempt needs. */
zk_status prover_write_key(void *state, zk_call *call) {
    glp_card *card = state;
    uint16_t n = card->system.n;
    const ring32_params *ring = card->system.set.ring;
    uint32_t *t = card->scratch.element;
    uint8_t *out;
    ZK_TRY(zk_add_field(call, &out, "t", ring32_packed_bytes(ring)));
    for (size_t i = 0; i < n; i++) t[i] = add_key_coefficient(ring, 0, card->s[0][i]);
    ring32_multiply_by_transform(ring, t, card->system.a_hat);
    for (size_t i = 0; i < n; i++) t[i] = add_key_coefficient(ring, t[i], card->s[1][i]);
    show_value(call, "t", ZK_AS_U32, t, n);
    ring32_pack(ring, out, t, n);
    return ZK_OK;
}

/* Most attempts are followed by another, so the two-way Keccak draws some of its coins beside the hash of u. An
 * attempt uses more coins than that, so less than a block is ever left over. */
static void encode_commitment(glp_card *card, uint8_t *out, const uint32_t *u, zk_stream *coins) {
#if ZK_SIMD
    if (card->system.hashed) {
        uint8_t packed[GLP_MAX_ELEMENT_BYTES];
        zk_stream hash;
        ring32_pack(card->system.set.ring, packed, u, card->system.n);
        xof_start(&hash, XOF_FIRST, "");
        zk_stream_absorb_drawing_ahead(&hash, zk_view(packed, ring32_packed_bytes(card->system.set.ring)), coins,
                                       card->coins_ahead);
        zk_stream_finish(&hash);
        zk_stream_read(&hash, out, LATTICE_SEED_BYTES);
        return;
    }
#endif
    glp_encode_commitment(&card->system, out, u);
}

/* Each call has a constant bound, which saves its divisions. */
static void draw_mask(const glp_system *system, int16_t *y, zk_stream *coins) {
    if (GLP_MAX_N == 512 || system->set.mask_bound == GLP_PAPER_MASK_BOUND) {
        small_draw_uniform(y, system->n, GLP_PAPER_MASK_BOUND, coins);
    } else {
        small_draw_uniform(y, system->n, GLP_MODERN_MASK_BOUND, coins);
    }
}

zk_status prover_commit(void *state, zk_call *call, zk_stream *coins) {
    glp_card *card = state;
    uint16_t n = card->system.n;
    const glp_system *system = &card->system;
    uint32_t *u = card->scratch.element;
    for (size_t half = 0; half < 2; half++) draw_mask(system, card->y[half], coins);
    ring32_from_small(system->set.ring, u, card->y[0]);
    ring32_multiply_by_transform(system->set.ring, u, system->a_hat);
    ring32_add_small(system->set.ring, u, card->y[1]);
    show_value(call, "y1", ZK_AS_I16, card->y[0], n);
    show_value(call, "y2", ZK_AS_I16, card->y[1], n);
    show_value(call, "u", ZK_AS_U32, u, n);

    uint8_t *out;
    ZK_TRY(zk_add_field(call, &out, system->hashed ? "H(u)" : "u", glp_commitment_bytes(system)));
    encode_commitment(card, out, u, coins);
    return ZK_OK;
}

static void show_largest(const zk_call *call, const glp_card *card) {
    uint16_t first = small_height_vartime(card->y[0], card->system.n);
    uint16_t second = small_height_vartime(card->y[1], card->system.n);
    show_number(call, "largest |z|", first > second ? first : second);
}

zk_status prover_respond(void *state, zk_call *call, zk_bytes message) {
    glp_card *card = state;
    uint16_t n = card->system.n;
    ZK_TRY(zk_expect_length(call, message, LATTICE_SEED_BYTES));
    glp_expand_challenge(card->scratch.c, n, message.data);
    show_sparse(call, "c", n, card->scratch.c, GLP_WEIGHT);

    bool is_within = true;
    for (size_t half = 0; half < 2; half++) {
        int16_t *z = card->y[half];
        sparse_multiply(card->scratch.product, card->s[half], n, card->scratch.c, GLP_WEIGHT);
        small_add_tiny(z, card->scratch.product, n, 1);
        is_within &= small_is_within(z, n, card->system.set.response_bound);
        show_tiny(call, half == 0 ? "s1·c" : "s2·c", card->scratch.product, n);
        show_value(call, half == 0 ? "z1" : "z2", ZK_AS_I16, z, n);
    }
    if (zk_inspected(call)) show_largest(call, card);
    if (!zk_declassified(is_within)) { /* the odds of an abort are the same for every key */
        SHOW_OUTCOME(call, "aborted: a coefficient of z is beyond its bound, where it depends on the key");
        return ZK_OK;
    }

    SHOW_OUTCOME(call, "kept: every coefficient of z is within its bound");
    for (size_t half = 0; half < 2; half++) {
        uint8_t *out;
        ZK_TRY(zk_add_field(call, &out, half == 0 ? "z1" : "z2", glp_response_bytes(&card->system)));
        small_pack(out, card->y[half], n, card->system.set.response_bound, card->system.set.response_bits);
    }
    return ZK_OK;
}

void prover_forget(void *state) {
    glp_card *card = state;
    for (size_t half = 0; half < 2; half++) zk_wipe(card->y[half], card->system.n * sizeof **card->y);
    zk_wipe(&card->scratch, sizeof card->scratch);
#if ZK_SIMD
    if (!card->run.aborted) zk_wipe(card->coins_ahead, sizeof card->coins_ahead);
#endif
}

static const zk_step_type GLP_CARD_STEPS[] = {RETRYING_CARD_STEPS};

const zk_role_type GLP_CARD = RETRYING_CARD_ROLE(glp_card, GLP_CARD_STEPS, glp_card_init);
