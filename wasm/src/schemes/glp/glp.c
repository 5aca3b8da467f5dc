#include "schemes/glp/glp.h"

#include "base/params.h"
#include "lattice/sparse.h"
#include "ring_512_8383489.h"

zk_status glp_system_init(glp_system *system, zk_call *call, zk_bytes params) {
    uint16_t hashed;
    ZK_REQUIRE(zk_param_number(params, "hashed", 0, 1, &hashed), ZK_BAD_ARGUMENT, "hashed must be 0 or 1");
    system->hashed = hashed == 1;
    system->ring = &RING_512_8383489;

    zk_stream stream;
    xof_expand(&stream, XOF_SYSTEM, GLP_LABEL, NULL);
    ring32_draw_uniform(system->ring, system->a_hat, &stream);
    return ZK_OK;
}

void glp_expand_challenge(uint16_t *exponents, const uint8_t seed[LATTICE_SEED_BYTES]) {
    zk_stream stream;
    xof_expand(&stream, XOF_CHALLENGE, "", seed);
    sparse_draw_signed(exponents, GLP_N, GLP_WEIGHT, &stream);
}

void glp_encode_commitment(const glp_system *system, uint8_t *out, const uint32_t u[GLP_N]) {
    if (!system->hashed) {
        ring32_pack(system->ring, out, u, GLP_N);
        return;
    }
    enum { PIECES = 8 }; /* one piece fits a card's stack */
    uint8_t piece[GLP_ELEMENT_BYTES / PIECES];
    zk_stream stream;
    xof_start(&stream, XOF_FIRST, "");
    for (size_t i = 0; i < GLP_N; i += GLP_N / PIECES) {
        ring32_pack(system->ring, piece, u + i, GLP_N / PIECES);
        zk_stream_absorb(&stream, piece, sizeof piece);
    }
    zk_stream_finish(&stream);
    zk_stream_read(&stream, out, LATTICE_SEED_BYTES);
}

const zk_role_type *const zk_module_roles[] = {&GLP_CARD, &GLP_READER, NULL};
