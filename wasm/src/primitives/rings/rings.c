/* The lattice layer as steps, for the benchmark and for tests against known answers. The timed steps work on
 * operands that `prepare` drew and write nothing, so that they time no encoding. `result` reads them out.
 *
 * Parameters: `label` names a set of LP-LWE, and `n`, `bits` and `sigma` choose a ring and a Gaussian. */
#include "base/params.h"
#include "gaussian_1_6.h"
#include "gaussian_215.h"
#include "gaussian_4_51.h"
#include "lattice/commitment.h"
#include "lattice/ring32.h"
#include "ring_128_257.h"
#include "ring_256_7681.h"
#include "ring_512_12289.h"
#include "ring_512_8383489.h"
#include "schemes/dousti-jalili/sets.h"

enum { MOST_COEFFICIENTS = 512 };

typedef struct {
    uint16_t n;
    const ring16_params *narrow; /* the wide ring leaves it NULL */
    const gaussian_table *gaussian;
    uint16_t element[MOST_COEFFICIENTS];
    uint32_t wide_element[MOST_COEFFICIENTS];
    int16_t samples[MOST_COEFFICIENTS];

    ktx_opening opening;
    ktx_scratch commitment_scratch;
    uint8_t commitment[KTX_COMMITMENT_BYTES];

    const dj_set *set;
    lwe_public_key key;
    uint16_t s_hat[LWE_MAX_DEGREE];
    uint16_t scratch[LWE_MAX_DEGREE];
    lwe_errors errors;
    lwe_ciphertext ciphertext;
    uint8_t x[LWE_MAX_MESSAGE_BYTES];
    uint8_t decrypted[LWE_MAX_MESSAGE_BYTES];
} ring_operands;

static bool choose_ring(ring_operands *operands, zk_bytes params) {
    static const ring16_params *const NARROW_RINGS[] = {&RING_128_257, &RING_256_7681, &RING_512_12289};
    uint16_t bits;
    if (!zk_param_number(params, "n", 1, MOST_COEFFICIENTS, &operands->n)) return false;
    if (!zk_param_number(params, "bits", 1, 31, &bits)) return false;
    for (size_t i = 0; i < ZK_COUNT(NARROW_RINGS); i++) {
        if (NARROW_RINGS[i]->n == operands->n && NARROW_RINGS[i]->bits == bits) operands->narrow = NARROW_RINGS[i];
    }
    return operands->narrow != NULL || (RING_512_8383489.n == operands->n && RING_512_8383489.bits == bits);
}

static const gaussian_table *choose_gaussian(zk_bytes params) {
    zk_bytes sigma;
    if (!zk_param_text(params, "sigma", &sigma)) return NULL;
    if (zk_is_text(sigma, "1.6")) return &GAUSSIAN_1_6;
    if (zk_is_text(sigma, "4.51")) return &GAUSSIAN_4_51;
    return zk_is_text(sigma, "215") ? &GAUSSIAN_215 : NULL;
}

static zk_status rings_init(void *state, zk_call *call, zk_bytes params) {
    ring_operands *operands = state;
    ZK_REQUIRE(choose_ring(operands, params), ZK_BAD_ARGUMENT, "n and bits must be those of one of the four rings");
    operands->gaussian = choose_gaussian(params);
    ZK_REQUIRE(operands->gaussian != NULL, ZK_BAD_ARGUMENT, "sigma must be 1.6, 4.51 or 215");
    return dj_choose_set(&operands->set, &operands->key, call, params);
}

static zk_status transform_element(void *state, zk_call *call) {
    ring_operands *operands = state;
    if (operands->narrow != NULL) {
        ring16_transform(operands->narrow, operands->element);
    } else {
        ring32_transform(&RING_512_8383489, operands->wide_element);
    }
    return ZK_OK;
}

static zk_status sample_polynomial(void *state, zk_call *call) {
    ring_operands *operands = state;
    gaussian_draw(operands->samples, operands->n, operands->gaussian, call->rng);
    return ZK_OK;
}

static zk_status commit_to_operand(void *state, zk_call *call) {
    ring_operands *operands = state;
    ktx_commit(&operands->commitment_scratch, operands->commitment, &operands->opening);
    return ZK_OK;
}

static zk_status generate_lwe_key(void *state, zk_call *call) {
    ring_operands *operands = state;
    lwe_generate_key(&operands->key, operands->s_hat, &operands->errors, call->rng);
    return ZK_OK;
}

static zk_status encrypt_operand(void *state, zk_call *call) {
    ring_operands *operands = state;
    lwe_draw_errors(&operands->set->lwe, &operands->errors, call->rng);
    lwe_encrypt(&operands->key, &operands->ciphertext, operands->scratch, operands->x, &operands->errors);
    return ZK_OK;
}

static zk_status decrypt_operand(void *state, zk_call *call) {
    ring_operands *operands = state;
    lwe_decrypt(&operands->set->lwe, operands->decrypted, operands->scratch, operands->s_hat, &operands->ciphertext);
    return ZK_OK;
}

static zk_status prepare_operands(void *state, zk_call *call) {
    ring_operands *operands = state;
    if (operands->narrow != NULL) {
        ring16_draw_uniform(operands->narrow, operands->element, call->rng);
    } else {
        ring32_draw_uniform(&RING_512_8383489, operands->wide_element, call->rng);
    }
    zk_stream_read(call->rng, &operands->opening, sizeof operands->opening);
    zk_stream_read(call->rng, operands->x, dj_message_bytes(operands->set));
    ZK_TRY(generate_lwe_key(operands, call));
    return encrypt_operand(operands, call);
}

/* Numbers are as they lie in memory. */
static zk_status write_result(void *state, zk_call *call) {
    ring_operands *operands = state;
    if (operands->narrow != NULL) {
        zk_write(call, "element", operands->element, operands->n * sizeof(uint16_t));
    } else {
        zk_write(call, "element", operands->wide_element, operands->n * sizeof(uint32_t));
    }
    zk_write(call, "samples", operands->samples, operands->n * sizeof(int16_t));
    zk_write(call, "opening", &operands->opening, sizeof operands->opening);
    zk_write(call, "commitment", operands->commitment, sizeof operands->commitment);
    zk_write(call, "x", operands->x, dj_message_bytes(operands->set));
    zk_write(call, "decrypted", operands->decrypted, dj_message_bytes(operands->set));
    return zk_send(call, "output");
}

static const zk_step_type RING_STEPS[] = {
    {"transform", "Transform", 0, 0, transform_element},    {"sample", "Gaussian Sampling", 0, 0, sample_polynomial},
    {"commit", "Commitment", 0, 0, commit_to_operand},      {"generateKey", "Key Generation", 0, 0, generate_lwe_key},
    {"encrypt", "Encryption", 0, 0, encrypt_operand},       {"decrypt", "Decryption", 0, 0, decrypt_operand},
    {"prepare", "Random Operands", 0, 0, prepare_operands}, {"result", "Encoding", 0, 0, write_result},
};

static const zk_role_type RING_HOST = {ZK_ROLE("host", ring_operands, RING_STEPS), .init = rings_init};

const zk_role_type *const zk_module_roles[] = {&RING_HOST, NULL};
