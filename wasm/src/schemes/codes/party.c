#include "schemes/codes/party.h"

#include "base/params.h"
#include "schemes/codes/family.h"

static bool parse_matrix_kind(zk_bytes params, matrix_kind *kind) {
    zk_bytes name;
    if (!zk_param_text(params, "matrix", &name)) return false;
    *kind = MATRIX_RANDOM;
    if (zk_is_text(name, "qc")) *kind = MATRIX_QUASI_CYCLIC;
    if (zk_is_text(name, "qd")) *kind = MATRIX_QUASI_DYADIC;
    return *kind != MATRIX_RANDOM || zk_is_text(name, "random");
}

zk_status code_party_init(void *state, zk_call *call, zk_bytes params) {
    code_party *party = state;
    bool has_length = zk_param_number(params, "n", 4, CODE_MAX_LENGTH, &party->n) && party->n % 2 == 0;
    ZK_REQUIRE(has_length, ZK_BAD_ARGUMENT, "n must be even, from 4 to 4096 or to what a card was built for");
    party->k = party->n / 2;
    ZK_REQUIRE(zk_param_number(params, "w", 1, party->n - 1, &party->w), ZK_BAD_ARGUMENT, "w must be from 1 to n - 1");
    bool has_rounds = zk_param_number(params, "rounds", 1, CODE_MAX_ROUNDS, &party->rounds);
    ZK_REQUIRE(has_rounds, ZK_BAD_ARGUMENT, "rounds must be from 1 to 4096");
    ZK_REQUIRE(parse_matrix_kind(params, &party->kind), ZK_BAD_ARGUMENT, "matrix must be random, qc or qd");

    zk_bytes label;
    bool has_label = zk_param_text(params, "label", &label) && label.len < CODE_MAX_LABEL_BYTES;
    ZK_REQUIRE(has_label, ZK_BAD_ARGUMENT, "label must be given, in at most 63 bytes");
    memcpy(party->label, label.data, label.len);
    party->label_len = label.len + 1;

    ZK_TRY(code_primitives_init(&party->primitives, call, params));
    return family_init(party, call, params);
}

zk_status code_card_init(void *state, zk_call *call, zk_bytes params) {
    uint16_t is_constant;
    ZK_REQUIRE(zk_param_number(params, "constantTime", 0, 1, &is_constant), ZK_BAD_ARGUMENT,
               "constantTime must be 0 or 1");
    ((code_party *)state)->timing = is_constant == 1 ? CONSTANT_TIME : VARIABLE_TIME;
    return code_party_init(state, call, params);
}

void code_party_release(void *state) {
    code_party *party = state;
    if (party->key != NULL) family_release(party);
    code_primitives_release(&party->primitives);
}

zk_status code_read_packed(zk_call *call, zk_bytes *from, uint8_t *out, size_t bits) {
    ZK_TRY(zk_read(call, from, out, bits_bytes(bits)));
    ZK_CHECK(bits % 8 == 0 || out[bits / 8] >> bits % 8 == 0, "padding");
    return ZK_OK;
}

static void expand_matrix(code_party *party) {
    code_hash xof;
    code_xof_start(&xof, &party->primitives, TAG_MATRIX);
    code_absorb(&xof, party->matrix_seed, CODE_SEED_BYTES);
    family_draw_matrix(party, code_xof_finish(&xof));
}

static zk_status derive_keys(code_party *party, zk_call *call) {
    ZK_TRY(code_primitives_prepare(&party->primitives, call));
    code_hash xof;
    code_xof_start(&xof, &party->primitives, TAG_KEY);
    code_absorb(&xof, party->label, party->label_len);
    code_absorb(&xof, party->secret_seed, CODE_SECRET_BYTES);
    zk_stream *stream = code_xof_finish(&xof);
    zk_stream_read(stream, party->matrix_seed, CODE_SEED_BYTES);
    expand_matrix(party);
    family_draw_secret(party, stream);
    zk_wipe(&xof, sizeof xof);
    party->has_key = true;
    if (zk_inspected(call)) family_show_key(party, true);
    return ZK_OK;
}

void code_save_public(const void *state, zk_call *call) {
    const code_party *party = state;
    if (!party->has_key) return;
    zk_write(call, "matrixSeed", party->matrix_seed, CODE_SEED_BYTES);
    zk_write(call, "y", party->target, bits_bytes(party->target_bits));
}

zk_status code_public_key(void *state, zk_call *call) {
    code_party *party = state;
    ZK_REQUIRE(party->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    code_save_public(party, call);
    return zk_send(call, "public-key");
}

zk_status code_generate_key(void *state, zk_call *call) {
    code_party *party = state;
    ZK_REQUIRE(!party->has_key, ZK_OUT_OF_ORDER, "it already has a key");
    zk_stream_read(call->rng, party->secret_seed, CODE_SECRET_BYTES);
    ZK_TRY(derive_keys(party, call));
    return code_public_key(party, call);
}

void code_save_secret(const void *state, zk_call *call) {
    const code_party *party = state;
    if (party->has_key) zk_write(call, "sk", party->secret_seed, CODE_SECRET_BYTES);
}

zk_status code_load_secret(void *state, zk_call *call, zk_bytes *saved) {
    code_party *party = state;
    if (saved->len == 0) return ZK_OK;
    ZK_TRY(zk_read(call, saved, party->secret_seed, CODE_SECRET_BYTES));
    return derive_keys(party, call);
}

static zk_status pin_public_key(code_party *party, zk_call *call, zk_bytes encoded) {
    uint8_t seed[CODE_SEED_BYTES];
    uint8_t target[CODE_MAX_TARGET_BYTES];
    size_t target_len = bits_bytes(party->target_bits);
    ZK_TRY(zk_read(call, &encoded, seed, sizeof seed));
    ZK_TRY(code_read_packed(call, &encoded, target, party->target_bits));
    ZK_TRY(zk_read_end(call, encoded));
    if (party->has_key) {
        bool same = zk_equal(seed, party->matrix_seed, sizeof seed) && zk_equal(target, party->target, target_len);
        ZK_CHECK(same, "pinned-key");
        return ZK_OK;
    }
    ZK_TRY(code_primitives_prepare(&party->primitives, call));
    memcpy(party->matrix_seed, seed, sizeof seed);
    memcpy(party->target, target, target_len);
    expand_matrix(party);
    family_unpack_target(party);
    party->has_key = true;
    if (zk_inspected(call)) family_show_key(party, false);
    return ZK_OK;
}

zk_status code_trust(void *state, zk_call *call) {
    return pin_public_key(state, call, call->input[0]);
}

zk_status code_load_public(void *state, zk_call *call, zk_bytes *saved) {
    if (saved->len > 0) ZK_TRY(pin_public_key(state, call, *saved));
    zk_skip(saved, saved->len);
    return ZK_OK;
}
