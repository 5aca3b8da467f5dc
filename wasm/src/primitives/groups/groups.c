/* The curve's groups and pairing as steps, for the benchmark and for tests against known answers.
 * `pair` and `multiply` work on points that were chosen before, so that they time no decoding. */
#include "base/role.h"
#include "pairing/codec.h"
#include "pairing/gt.h"
#include "pairing/hash.h"
#include "schemes/daa/credential.h"

typedef struct {
    g1_point P;
    g2_point Q;
    pairing_lines lines;
    bool has_credential;
    daa_key_lines issuer;
    g1_point credential[DAA_CREDENTIAL_POINTS];
} chosen_points;

static zk_status choose_generators(void *state, zk_call *call, zk_bytes params) {
    chosen_points *chosen = state;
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
    pairing_prepare(&chosen->lines, &chosen->Q);
    pairing_product(&value, &(pairing_term){&chosen->P, &chosen->lines}, 1);
    gt_write(call, "e", &value);
    return zk_send(call, "output");
}

/* The scalar in the first input, or a random one. */
static zk_status given_or_random_scalar(zk_call *call, scalar *k) {
    if (call->input_count == 0) {
        scalar_random(k, call->rng);
        return ZK_OK;
    }
    zk_bytes encoded = call->input[0];
    ZK_TRY(scalar_read(call, &encoded, k));
    return zk_read_end(call, encoded);
}

static zk_status multiply_by(void (*multiply)(g1_point *, const scalar *, const g1_point *),
                             const chosen_points *chosen, zk_call *call) {
    scalar k;
    g1_point product;
    ZK_TRY(given_or_random_scalar(call, &k));
    multiply(&product, &k, &chosen->P);
    g1_write(call, "P", &product);
    return zk_send(call, "output");
}

static zk_status multiply_in_g1(void *state, zk_call *call) {
    return multiply_by(g1_mul_vartime, state, call);
}

static zk_status multiply_by_secret(void *state, zk_call *call) {
    return multiply_by(g1_mul, state, call);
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

/* Inputs: a scalar and an element of GT. It gives the power without a table and with one. */
static zk_status raise_in_gt(void *state, zk_call *call) {
    zk_bytes encoded = call->input[1];
    scalar k;
    fp12 base;
    fp12 power;
    gt_comb comb;
    ZK_TRY(given_or_random_scalar(call, &k));
    ZK_TRY(gt_read(call, &encoded, &base));
    ZK_TRY(zk_read_end(call, encoded));
    gt_power_vartime(&power, &base, &k);
    gt_write(call, "plain", &power);
    gt_comb_build(&comb, &base);
    gt_comb_power_vartime(&power, &comb, &k);
    gt_write(call, "tabled", &power);
    return zk_send(call, "output");
}

static zk_status invert_scalar(void *state, zk_call *call) {
    scalar k;
    ZK_TRY(given_or_random_scalar(call, &k));
    scalar_invert(&k, &k);
    scalar_write(call, "inverse", &k);
    return zk_send(call, "output");
}

/* A random issuer's key with its lines, and a credential of ECC-DAA under it. */
static zk_status choose_credential(void *state, zk_call *call) {
    chosen_points *chosen = state;
    g1_point *credential = chosen->credential;
    scalar secret[DAA_KEY_MAX_POINTS];
    pairing_prepare(&chosen->issuer.generator, &g2_generator);
    for (size_t i = 0; i < ZK_COUNT(secret); i++) {
        g2_point key;
        scalar_random(&secret[i], call->rng);
        g2_mul_vartime(&key, &secret[i], &g2_generator);
        pairing_prepare(&chosen->issuer.key[i], &key);
    }
    scalar k;
    g1_jacobian C;
    scalar_random(&k, call->rng);
    g1_mul_vartime(&credential[DAA_A], &k, &g1_generator);
    g1_mul_vartime(&credential[DAA_B], &secret[DAA_Y], &credential[DAA_A]);
    scalar_random(&k, call->rng);
    g1_mul_vartime(&credential[DAA_D], &k, &credential[DAA_B]);
    g1_sum_vartime(&C, (g1_term[]){{&secret[DAA_X], &credential[DAA_A]}, {&secret[DAA_X], &credential[DAA_D]}}, 2);
    g1_normalize(&credential[DAA_C], &C, 1);
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) g1_write(call, "point", &credential[i]);
    chosen->has_credential = true;
    return zk_send(call, "output");
}

/* An input replaces the chosen credential. */
static zk_status take_credential(chosen_points *chosen, zk_call *call) {
    ZK_REQUIRE(chosen->has_credential, ZK_OUT_OF_ORDER, "it has chosen no credential yet");
    if (call->input_count == 0) return ZK_OK;
    zk_bytes encoded = call->input[0];
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) ZK_TRY(g1_read(call, &encoded, &chosen->credential[i]));
    return zk_read_end(call, encoded);
}

static zk_status check_batched(void *state, zk_call *call) {
    chosen_points *chosen = state;
    ZK_TRY(take_credential(chosen, call));
    return daa_check_credential(&chosen->issuer, call, chosen->credential);
}

static bool pairings_agree(const pairing_term *left, const pairing_term *right) {
    fp12 values[2];
    pairing_product(&values[0], left, 1);
    pairing_product(&values[1], right, 1);
    return fp12_equal(&values[0], &values[1]);
}

/* Four pairings, each with its own loop and final exponentiation. They use the same lines as the batch. */
static zk_status check_separately(void *state, zk_call *call) {
    chosen_points *chosen = state;
    const daa_key_lines *lines = &chosen->issuer;
    const g1_point *credential = chosen->credential;
    ZK_TRY(take_credential(chosen, call));
    g1_jacobian sum;
    g1_point a_plus_d;
    g1_lift(&sum, &credential[DAA_A]);
    g1_add(&sum, &credential[DAA_D]);
    g1_normalize(&a_plus_d, &sum, 1);
    const pairing_term terms[] = {
        {&credential[DAA_A], &lines->key[DAA_Y]},
        {&credential[DAA_B], &lines->generator},
        {&a_plus_d, &lines->key[DAA_X]},
        {&credential[DAA_C], &lines->generator},
    };
    ZK_CHECK(pairings_agree(&terms[0], &terms[1]) && pairings_agree(&terms[2], &terms[3]), "credential");
    return ZK_OK;
}

/* Hashes its input under the tag of the known answers. */
static zk_status hash_to_curve(void *state, zk_call *call) {
    zk_sha256 hash;
    scalar k;
    g1_point point;
    g2_point twist_point;
    curve_hash_start(&hash, "kat");
    zk_tagged_add(&hash, call->input[0].data, call->input[0].len);
    curve_hash_to_scalar(&hash, &k);
    curve_hash_to_g1_vartime(&point, "kat", call->input[0]);
    curve_hash_to_g2_vartime(&twist_point, "kat", call->input[0]);
    scalar_write(call, "k", &k);
    g1_write(call, "P", &point);
    g2_write(call, "Q", &twist_point);
    return zk_send(call, "output");
}

static const zk_step_type GROUP_STEPS[] = {
    {"choose", "Decoding", 2, 2, choose_given},
    {"chooseRandom", "Random Points", 0, 0, choose_random},
    {"pair", "Pairing", 0, 0, pair_chosen},
    {"multiplyG1", "G1 Multiplication", 0, 1, multiply_in_g1},
    {"multiplyG1BySecret", "G1 Multiplication", 0, 1, multiply_by_secret},
    {"multiplyG2", "G2 Multiplication", 0, 1, multiply_in_g2},
    {"raiseGT", "GT Exponentiation", 2, 2, raise_in_gt},
    {"invert", "Inversion", 0, 1, invert_scalar},
    {"chooseCredential", "Random Credential", 0, 0, choose_credential},
    {"checkBatched", "Batched Check", 0, 1, check_batched},
    {"checkSeparately", "Four Pairings", 0, 1, check_separately},
    {"hash", "Hashing", 1, 1, hash_to_curve},
};

static const zk_role_type GROUP_HOST = {ZK_ROLE("host", chosen_points, GROUP_STEPS), .init = choose_generators};

extern const zk_role_type CURVE_LIBRARY;

const zk_role_type *const zk_module_roles[] = {&GROUP_HOST, &CURVE_LIBRARY, NULL};
