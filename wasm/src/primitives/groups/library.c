/* The role behind attestlab/primitives: the curve's arithmetic, for a scheme written in TypeScript.
 *
 * Elements travel as they lie in memory, so that no step pays for decoding or for a test of membership. The
 * binding keeps those bytes private, and every element starts in a decoder, a hash or a generator here. */
#include "base/role.h"
#include "pairing/codec.h"
#include "pairing/gt.h"
#include "pairing/hash.h"

_Static_assert(ZK_MAX_INPUTS == 2 * GROUP_MAX_TERMS && ZK_MAX_INPUTS == 2 * PAIRING_MAX_TERMS,
               "a step's pairs of inputs fill its arrays of terms");

/* These tables are too large for the stack on the largest curve. */
typedef union {
    pairing_lines lines[PAIRING_MAX_TERMS];
    g1_comb combs[GROUP_MAX_TERMS];
} library_tables;

static bool is_reduced(const fp *a) {
    int32_t carries = 0;
    for (unsigned i = 0; i + 1 < FP_LIMBS; i++) carries |= a->limb[i] >> FP_LIMB_BITS;
    int64_t top = a->limb[FP_LIMBS - 1];
    int64_t most_top = 4 * ((int64_t)FP_P.limb[FP_LIMBS - 1] + 1); /* so that the estimate cannot overflow */
    if (carries != 0 || top > most_top || top < -most_top) return false;
    int64_t quotient = fp_estimate_quotient(top, a->limb[FP_LIMBS - 2]);
    return quotient >= -2 && quotient <= 2;
}

/* The arithmetic's bounds hold only for reduced elements, so every operand is checked. Whether a point is on its curve
 * is not: that would only make a result meaningless. */
static bool are_reduced(const uint8_t *raw, size_t size) {
    bool reduced = true;
    for (size_t at = 0; at < size; at += sizeof(fp)) {
        fp element;
        memcpy(&element, raw + at, sizeof element);
        reduced &= is_reduced(&element);
    }
    return reduced;
}

/* Takes an operand that is made of field elements alone. */
static zk_status take_raw(zk_call *call, zk_bytes input, void *out, size_t size) {
    ZK_REQUIRE(input.len == size && are_reduced(input.data, size), ZK_BAD_ARGUMENT, "an operand is of another kind");
    memcpy(out, input.data, size);
    return ZK_OK;
}

/* Each point is its coordinates, and then the flag of the identity at `flag_at`. */
static zk_status take_points(zk_call *call, zk_bytes input, void *out, size_t count, size_t size, size_t flag_at) {
    bool fits = input.len == count * size;
    for (size_t at = 0; fits && at < input.len; at += size) {
        fits = are_reduced(input.data + at, flag_at) && input.data[at + flag_at] <= 1;
    }
    ZK_REQUIRE(fits, ZK_BAD_ARGUMENT, "an operand is of another kind");
    memcpy(out, input.data, input.len);
    return ZK_OK;
}

static zk_status give_raw(zk_call *call, const void *element, size_t size) {
    zk_write(call, "element", element, size);
    return zk_send(call, "output");
}

static zk_status take_tag(zk_call *call, const char **tag) {
    zk_bytes input = call->input[0];
    ZK_REQUIRE(input.len > 0 && input.data[input.len - 1] == 0, ZK_BAD_ARGUMENT, "a tag must end in a zero byte");
    *tag = (const char *)input.data;
    return ZK_OK;
}

#define GROUP(name) g1_##name
#define HASH_TO_GROUP curve_hash_to_g1_vartime
#include "primitives/groups/library_group.inc"

#define GROUP(name) g2_##name
#define HASH_TO_GROUP curve_hash_to_g2_vartime
#include "primitives/groups/library_group.inc"

/* The table of the identity is empty. */
static zk_status g1_step_table(void *state, zk_call *call) {
    g1_comb *comb = ((library_tables *)state)->combs;
    g1_point base;
    ZK_TRY(g1_take(call, call->input[0], &base, 1));
    if (!base.is_identity) g1_comb_build(comb, &base);
    return give_raw(call, comb, base.is_identity ? 0 : sizeof *comb);
}

/* Inputs: pairs of a scalar and a table. */
static zk_status g1_step_tabled_sum(void *state, zk_call *call) {
    g1_comb *combs = ((library_tables *)state)->combs;
    scalar k[GROUP_MAX_TERMS];
    g1_comb_term terms[GROUP_MAX_TERMS];
    size_t count = call->input_count / 2;
    for (size_t i = 0; i < count; i++) {
        ZK_TRY(scalar_read_all(call, call->input[2 * i], &k[i]));
        ZK_TRY(g1_take(call, call->input[2 * i + 1], combs[i].entry, ZK_COUNT(combs->entry)));
        terms[i] = (g1_comb_term){&k[i], &combs[i]};
    }
    g1_jacobian sum;
    g1_comb_sum_vartime(&sum, terms, count);
    return g1_give_sum(call, &sum);
}

/* A point's lines, which for the identity are none. */
static zk_status g2_step_table(void *state, zk_call *call) {
    pairing_lines *lines = ((library_tables *)state)->lines;
    g2_point point;
    ZK_TRY(g2_take(call, call->input[0], &point, 1));
    if (!point.is_identity) pairing_prepare(lines, &point);
    return give_raw(call, lines, point.is_identity ? 0 : sizeof *lines);
}

/* Inputs: pairs of a point of G1 and the lines of one of G2. */
static zk_status gt_step_pair(void *state, zk_call *call) {
    pairing_lines *lines = ((library_tables *)state)->lines;
    g1_point points[PAIRING_MAX_TERMS];
    pairing_term terms[PAIRING_MAX_TERMS];
    size_t count = 0;
    for (size_t i = 0; i + 1 < call->input_count; i += 2) {
        if (call->input[i + 1].len == 0) continue;
        ZK_TRY(g1_take(call, call->input[i], &points[count], 1));
        ZK_TRY(take_raw(call, call->input[i + 1], &lines[count], sizeof *lines));
        terms[count] = (pairing_term){&points[count], &lines[count]};
        count++;
    }
    fp12 value;
    pairing_product(&value, terms, count);
    return give_raw(call, &value, sizeof value);
}

static zk_status gt_step_decode(void *state, zk_call *call) {
    zk_bytes encoded = call->input[0];
    fp12 value;
    ZK_TRY(gt_read(call, &encoded, &value));
    ZK_TRY(zk_read_end(call, encoded));
    return give_raw(call, &value, sizeof value);
}

static zk_status gt_step_encode(void *state, zk_call *call) {
    fp12 value;
    ZK_TRY(take_raw(call, call->input[0], &value, sizeof value));
    gt_write(call, "element", &value);
    return zk_send(call, "output");
}

static zk_status gt_step_multiply(void *state, zk_call *call) {
    fp12 factors[2];
    for (size_t i = 0; i < 2; i++) ZK_TRY(take_raw(call, call->input[i], &factors[i], sizeof *factors));
    fp12_mul(&factors[0], &factors[0], &factors[1]);
    return give_raw(call, &factors[0], sizeof *factors);
}

/* In GT the inverse is the conjugate. */
static zk_status gt_step_invert(void *state, zk_call *call) {
    fp12 value;
    ZK_TRY(take_raw(call, call->input[0], &value, sizeof value));
    fp12_conjugate(&value, &value);
    return give_raw(call, &value, sizeof value);
}

static zk_status gt_step_power(void *state, zk_call *call) {
    scalar k;
    fp12 value;
    ZK_TRY(scalar_read_all(call, call->input[0], &k));
    ZK_TRY(take_raw(call, call->input[1], &value, sizeof value));
    gt_power_vartime(&value, &value, &k);
    return give_raw(call, &value, sizeof value);
}

/* Inputs: the tag and the arguments. */
static zk_status scalar_step_hash(void *state, zk_call *call) {
    const char *tag = NULL;
    zk_sha256 hash;
    scalar k;
    ZK_TRY(take_tag(call, &tag));
    curve_hash_start(&hash, tag);
    for (size_t i = 1; i < call->input_count; i++) zk_tagged_add(&hash, call->input[i].data, call->input[i].len);
    curve_hash_to_scalar(&hash, &k);
    scalar_write(call, "k", &k);
    return zk_send(call, "output");
}

static zk_status scalar_step_invert(void *state, zk_call *call) {
    scalar k;
    ZK_TRY(scalar_read_all(call, call->input[0], &k));
    scalar_invert(&k, &k);
    scalar_write(call, "k", &k);
    return zk_send(call, "output");
}

/* Gives q - 1, since q itself is no scalar. */
static zk_status scalar_step_largest(void *state, zk_call *call) {
    scalar k = {.word = {1}};
    scalar_negate(&k, &k);
    scalar_write(call, "k", &k);
    return zk_send(call, "output");
}

static const zk_step_type CURVE_LIBRARY_STEPS[] = {
    {"g1Sum", "G1", 0, ZK_MAX_INPUTS, g1_step_sum},
    {"g1TabledSum", "G1", 2, ZK_MAX_INPUTS, g1_step_tabled_sum},
    {"g1Table", "G1", 1, 1, g1_step_table},
    {"g1Add", "G1", 2, 2, g1_step_add},
    {"g1Negate", "G1", 1, 1, g1_step_negate},
    {"g1Encode", "G1", 1, 1, g1_step_encode},
    {"g1Decode", "G1", 1, 1, g1_step_decode},
    {"g1Hash", "G1", 2, 2, g1_step_hash},
    {"g1Generator", "G1", 0, 0, g1_step_generator},
    {"g2Sum", "G2", 0, ZK_MAX_INPUTS, g2_step_sum},
    {"g2Table", "G2", 1, 1, g2_step_table},
    {"g2Add", "G2", 2, 2, g2_step_add},
    {"g2Negate", "G2", 1, 1, g2_step_negate},
    {"g2Encode", "G2", 1, 1, g2_step_encode},
    {"g2Decode", "G2", 1, 1, g2_step_decode},
    {"g2Hash", "G2", 2, 2, g2_step_hash},
    {"g2Generator", "G2", 0, 0, g2_step_generator},
    {"pair", "GT", 0, ZK_MAX_INPUTS, gt_step_pair},
    {"gtMultiply", "GT", 2, 2, gt_step_multiply},
    {"gtInvert", "GT", 1, 1, gt_step_invert},
    {"gtPower", "GT", 2, 2, gt_step_power},
    {"gtEncode", "GT", 1, 1, gt_step_encode},
    {"gtDecode", "GT", 1, 1, gt_step_decode},
    {"scalarHash", "Scalars", 1, ZK_MAX_INPUTS, scalar_step_hash},
    {"scalarInvert", "Scalars", 1, 1, scalar_step_invert},
    {"scalarLargest", "Scalars", 0, 0, scalar_step_largest},
};

const zk_role_type CURVE_LIBRARY = {ZK_ROLE("library", library_tables, CURVE_LIBRARY_STEPS)};
