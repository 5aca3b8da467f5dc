#include "schemes/glp/glp.h"

#include "base/params.h"
#include "lattice/sparse.h"
#include "ring_1024_1038337.h"
#include "ring_512_8383489.h"

static const glp_set GLP_SETS[] = {
    {"glp-1", &RING_512_8383489, GLP_PAPER_MASK_BOUND, GLP_PAPER_MASK_BOUND - GLP_WEIGHT, 15},
#ifndef __AVR__
    {"glp-1024", &RING_1024_1038337, GLP_MODERN_MASK_BOUND, GLP_MODERN_MASK_BOUND - GLP_WEIGHT, 16},
#endif
};

zk_status glp_system_init(glp_system *system, zk_call *call, zk_bytes params) {
    uint16_t hashed;
    ZK_REQUIRE(zk_param_number(params, "hashed", 0, 1, &hashed), ZK_BAD_ARGUMENT, "hashed must be 0 or 1");
    system->hashed = hashed == 1;
    zk_bytes label;
    ZK_REQUIRE(zk_param_text(params, "label", &label), ZK_BAD_ARGUMENT, "label must be given");
    size_t index = 0;
    while (index < ZK_COUNT(GLP_SETS) && !zk_is_text(label, GLP_SETS[index].label)) index++;
    ZK_REQUIRE(index < ZK_COUNT(GLP_SETS), ZK_BAD_ARGUMENT, "label must name a set that it has room for");
    system->set = GLP_SETS[index];
    system->n = system->set.ring->n;

    zk_stream stream;
    xof_expand(&stream, XOF_SYSTEM, system->set.label, NULL);
    ring32_draw_uniform(system->set.ring, system->a_hat, &stream);
    return ZK_OK;
}

void glp_expand_challenge(uint16_t *exponents, uint16_t n, const uint8_t seed[LATTICE_SEED_BYTES]) {
    zk_stream stream;
    xof_expand(&stream, XOF_CHALLENGE, "", seed);
    sparse_draw_signed(exponents, n, GLP_WEIGHT, &stream);
}

void glp_encode_commitment(const glp_system *system, uint8_t *out, const uint32_t *u) {
    if (!system->hashed) {
        ring32_pack(system->set.ring, out, u, system->n);
        return;
    }
    enum { PIECE = 64 }; /* so many coefficients fit a card's stack */
    uint8_t piece[PIECE / 8 * 23];
    zk_stream stream;
    xof_start(&stream, XOF_FIRST, "");
    for (size_t i = 0; i < system->n; i += PIECE) {
        ring32_pack(system->set.ring, piece, u + i, PIECE);
        zk_stream_absorb(&stream, piece, (size_t)PIECE / 8 * system->set.ring->bits);
    }
    zk_stream_finish(&stream);
    zk_stream_read(&stream, out, LATTICE_SEED_BYTES);
}

const zk_role_type *const zk_module_roles[] = {&GLP_CARD, &GLP_READER, NULL};
