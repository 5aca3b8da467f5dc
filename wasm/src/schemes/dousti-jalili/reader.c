/* The Dousti-Jalili reader. It encrypts a random x, and accepts if the card's answer less x opens the commitment. */
#include "schemes/retrying/reader.h"

#include "lattice/commitment.h"
#include "lattice/small.h"
#include "schemes/dousti-jalili/sets.h"

typedef struct {
    retrying_reader run;
    const dj_set *set;
    lwe_public_key key;
    uint8_t x[LWE_MAX_MESSAGE_BYTES];
    lwe_errors errors;
    lwe_ciphertext ciphertext;
    ktx_opening opening;
    union {
        uint16_t element[LWE_MAX_DEGREE];
        ktx_scratch commitment;
    } scratch;
} dj_reader;

static zk_status dj_reader_init(void *state, zk_call *call, zk_bytes params) {
    dj_reader *reader = state;
    ZK_TRY(dj_choose_set(&reader->set, &reader->key, call, params));
    reader->run.shape = (retrying_shape){.key_bytes = ring16_packed_bytes(reader->set->lwe.ring),
                                         .commitment_bytes = KTX_COMMITMENT_BYTES,
                                         .challenges = 2,
                                         .most_attempts = 16};
    return ZK_OK;
}

bool verifier_decode_key(void *state, const uint8_t *encoded) {
    dj_reader *reader = state;
    return ring16_unpack(reader->set->lwe.ring, reader->key.t_hat, encoded);
}

zk_status verifier_challenge(void *state, zk_call *call) {
    dj_reader *reader = state;
    const ring16_params *ring = reader->set->lwe.ring;
    zk_stream_read(call->rng, reader->x, dj_message_bytes(reader->set));
    lwe_draw_errors(&reader->set->lwe, &reader->errors, call->rng);
    lwe_encrypt(&reader->key, &reader->ciphertext, reader->scratch.element, reader->x, &reader->errors);
    show_value(call, "x", ZK_AS_BITS, reader->x, ring->n);
    show_value(call, "e1", ZK_AS_I16, reader->errors.e1, ring->n);
    show_value(call, "e2", ZK_AS_I16, reader->errors.e2, ring->n);
    show_value(call, "e3", ZK_AS_I16, reader->errors.e3, ring->n);

    uint8_t *out;
    ZK_TRY(zk_add_field(call, &out, "c1", ring16_packed_bytes(ring)));
    ring16_pack(ring, out, reader->ciphertext.c1_hat, ring->n);
    ZK_TRY(zk_add_field(call, &out, "c2", ring16_packed_bytes(ring)));
    ring16_pack(ring, out, reader->ciphertext.c2_hat, ring->n);
    return ZK_OK;
}

static zk_status disclose_challenge(dj_reader *reader, zk_call *call, zk_bytes answer) {
    const dj_set *set = reader->set;
    ZK_TRY(zk_read_all(call, answer, reader->opening.u, KTX_VALUE_BYTES));
    zk_xor(reader->opening.u, reader->x, dj_message_bytes(set));
    show_value(call, "u", ZK_AS_BYTES, reader->opening.u, KTX_VALUE_BYTES);

    zk_declassify(reader->opening.u, KTX_VALUE_BYTES); /* it follows from the answer and x, which is sent now */
    uint8_t *out;
    zk_write(call, "x", reader->x, dj_message_bytes(set));
    ZK_TRY(zk_add_field(call, &out, "e1", dj_error_bytes(set)));
    small_pack(out, reader->errors.e1, set->lwe.ring->n, dj_error_height(set), set->error_bits);
    return zk_send(call, "disclosure");
}

static zk_status dj_reader_disclose(void *state, zk_call *call) {
    dj_reader *reader = state;
    ZK_REQUIRE(reader->run.awaited == 2, ZK_OUT_OF_ORDER, "no challenge is waiting for its answer");
    reader->run.awaited = 1;
    zk_status status = disclose_challenge(reader, call, call->input[0]);
    if (status != ZK_OK) retrying_reader_stop(&reader->run);
    return status;
}

zk_status verifier_reopen(void *state, zk_call *call, uint8_t *commitment, zk_bytes response) {
    dj_reader *reader = state;
    ZK_TRY(zk_read_all(call, response, reader->opening.rho, KTX_VALUE_BYTES));
    ktx_commit(&reader->scratch.commitment, commitment, &reader->opening);
    show_value(call, "COM(u; ρ)", ZK_AS_U16, reader->scratch.commitment.sum, KTX_DEGREE);
    return ZK_OK;
}

static const zk_step_type DJ_READER_STEPS[] = {{"disclose", "Disclosure", 1, 1, dj_reader_disclose},
                                               RETRYING_READER_STEPS};

static const zk_role_type DJ_READER = RETRYING_READER_ROLE(dj_reader, DJ_READER_STEPS, dj_reader_init);

extern const zk_role_type DJ_CARD;

const zk_role_type *const zk_module_roles[] = {&DJ_CARD, &DJ_READER, NULL};
