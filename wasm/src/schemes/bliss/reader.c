/* The BLISS reader. It accepts a short (z1, h) with high(lift(z1) + q * c) + h = high(u) modulo p. */
#include "schemes/retrying/reader.h"

#include "lattice/ring16.h"
#include "lattice/small.h"
#include "ring_512_12289.h"
#include "schemes/bliss/bliss.h"
#include "schemes/bliss/huffman.h"

typedef struct {
    retrying_reader run;
    uint16_t a_hat[BLISS_N];
    uint8_t seed[LATTICE_SEED_BYTES];
    uint16_t c[BLISS_N];
    int16_t z1[BLISS_N];
    int16_t h[BLISS_N];
    uint16_t lifted[BLISS_N];
    int16_t high[BLISS_N];
} bliss_reader;

static zk_status bliss_reader_init(void *state, zk_call *call, zk_bytes params) {
    bliss_reader *reader = state;
    reader->run.shape = (retrying_shape){.key_bytes = BLISS_KEY_BYTES,
                                         .commitment_bytes = BLISS_COMMITMENT_BYTES,
                                         .challenges = 1,
                                         .most_attempts = 256};
    return ZK_OK;
}

bool verifier_decode_key(void *state, const uint8_t *encoded) {
    bliss_reader *reader = state;
    return ring16_unpack(&RING_512_12289, reader->a_hat, encoded);
}

zk_status verifier_challenge(void *state, zk_call *call) {
    bliss_reader *reader = state;
    zk_stream_read(call->rng, reader->seed, sizeof reader->seed);
    zk_write(call, "seed", reader->seed, sizeof reader->seed);
    return ZK_OK;
}

zk_status verifier_reopen(void *state, zk_call *call, uint8_t *commitment, zk_bytes response) {
    bliss_reader *reader = state;
    ZK_CHECK(huffman_decode(reader->z1, reader->h, response), "huffman-code");
    ZK_CHECK(bliss_is_low(reader->z1, reader->h), "response-bound");
    ZK_CHECK(bliss_is_short(reader->z1, reader->h), "response-norm");

    uint16_t *lifted = reader->lifted;
    bliss_expand_challenge(reader->c, reader->seed);
    bliss_lift(lifted, reader->a_hat, reader->z1);
    for (size_t k = 0; k < BLISS_WEIGHT; k++) lifted[reader->c[k]] = bliss_shift(lifted[reader->c[k]], BLISS_Q);
    SMALL_VECTOR_LOOP
    for (size_t i = 0; i < BLISS_N; i++) {
        reader->high[i] = bliss_modulo_p((int16_t)(bliss_high(lifted[i]) + reader->h[i]));
    }
    show_sparse(call, "c", BLISS_N, reader->c, BLISS_WEIGHT);
    show_value(call, "lift(z1) + q·c", ZK_AS_U16, lifted, BLISS_N);
    show_value(call, "its high bits + h", ZK_AS_I16, reader->high, BLISS_N);
    small_pack(commitment, reader->high, BLISS_N, 0, BLISS_HIGH_BITS);
    return ZK_OK;
}

static const zk_step_type BLISS_READER_STEPS[] = {RETRYING_READER_STEPS};

const zk_role_type BLISS_READER = RETRYING_READER_ROLE(bliss_reader, BLISS_READER_STEPS, bliss_reader_init);
