/* The curve's groups and pairing as steps, for the benchmark and for tests against known answers.
 * `pair` and `multiply` work on points that were chosen before, so that they time no decoding. */
#include "base/role.h"
#include "pairing/codec.h"
#include "pairing/hash.h"
#include "pairing/pairing.h"

typedef struct {
    g1_point P;
    g2_point Q;
    pairing_lines lines;
} chosen_points;

static zk_status choose_generators(void *state, zk_call *call, zk_bytes params) {
    chosen_points *chosen = state;
    (void)call;
    (void)params;
    chosen->P = g1_generator;
    chosen->Q = g2_generator;
    return ZK_OK;
}

static zk_status choose_given(void *state, zk_call *call) {
    chosen_points *chosen = state;
    zk_bytes second = call->input[1];
    g1_point P;
    g2_point Q;
    ZK_TRY(g1_read_all(call, call->input[0], &P));
    ZK_TRY(g2_read(call, &second, &Q));
    ZK_TRY(zk_read_end(call, second));
    chosen->P = P;
    chosen->Q = Q;
    return ZK_OK;
}

static zk_status choose_random(void *state, zk_call *call) {
    chosen_points *chosen = state;
    scalar k;
    scalar_random(&k, call->rng);
    g1_mul_vartime(&chosen->P, &k, &g1_generator);
    scalar_random(&k, call->rng);
    g2_mul_vartime(&chosen->Q, &k, &g2_generator);
    return ZK_OK;
}

/* A whole pairing: nothing is kept from one call to the next. */
static zk_status pair_chosen(void *state, zk_call *call) {
    chosen_points *chosen = state;
    fp12 value;
    uint8_t bytes[FP12_BYTES];
    pairing_prepare(&chosen->lines, &chosen->Q);
    pairing_product(&value, &(pairing_term){&chosen->P, &chosen->lines}, 1);
    fp12_to_bytes(bytes, &value);
    zk_write(call, "e", bytes, sizeof bytes);
    return zk_send(call, "output");
}

/* The scalar in the only input, or a random one. */
static zk_status given_or_random_scalar(zk_call *call, scalar *k) {
    if (call->input_count == 0) {
        scalar_random(k, call->rng);
        return ZK_OK;
    }
    zk_bytes encoded = call->input[0];
    ZK_TRY(scalar_read(call, &encoded, k));
    return zk_read_end(call, encoded);
}

static zk_status multiply_in_g1(void *state, zk_call *call) {
    chosen_points *chosen = state;
    scalar k;
    g1_point product;
    ZK_TRY(given_or_random_scalar(call, &k));
    g1_mul_vartime(&product, &k, &chosen->P);
    g1_write(call, "P", &product);
    return zk_send(call, "output");
}

static zk_status multiply_in_g2(void *state, zk_call *call) {
    chosen_points *chosen = state;
    scalar k;
    g2_point product;
    ZK_TRY(given_or_random_scalar(call, &k));
    g2_mul_vartime(&product, &k, &chosen->Q);
    g2_write(call, "Q", &product);
    return zk_send(call, "output");
}

/* Hashes its input under the tag of the known answers. */
static zk_status hash_to_curve(void *state, zk_call *call) {
    (void)state;
    zk_sha256 hash;
    scalar k;
    g1_point point;
    curve_hash_start(&hash, "kat");
    zk_tagged_add(&hash, call->input[0].data, call->input[0].len);
    curve_hash_to_scalar(&hash, &k);
    curve_hash_to_g1_vartime(&point, "kat", call->input[0]);
    scalar_write(call, "k", &k);
    g1_write(call, "P", &point);
    return zk_send(call, "output");
}

static const zk_step_type GROUP_STEPS[] = {
    {"choose", "Decoding", 2, 2, choose_given},
    {"chooseRandom", "Random Points", 0, 0, choose_random},
    {"pair", "Pairing", 0, 0, pair_chosen},
    {"multiplyG1", "G1 Multiplication", 0, 1, multiply_in_g1},
    {"multiplyG2", "G2 Multiplication", 0, 1, multiply_in_g2},
    {"hash", "Hashing", 1, 1, hash_to_curve},
};

static const zk_role_type GROUP_HOST = {
    .name = "host",
    .state_size = sizeof(chosen_points),
    .steps = GROUP_STEPS,
    .step_count = ZK_COUNT(GROUP_STEPS),
    .init = choose_generators,
};

const zk_role_type *const zk_module_roles[] = {&GROUP_HOST, NULL};
