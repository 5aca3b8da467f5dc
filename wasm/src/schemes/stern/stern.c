/* Stern's identification (1993): the card knows s of weight w with H s = y, for H = (I | R).
 *
 * With a permutation sigma, a mask v and u = sigma^-1(v), the slots hold
 *   0: sigma's seed and H u     1: v     2: v + sigma(s)
 * Departures: seeds stand for sigma and v, and commitments have a salt and an opening. */
#include "schemes/three-pass/card.h"
#include "schemes/three-pass/reader.h"
#include "schemes/three-pass/relation.h"

const zk_role_type *const zk_module_roles[] = {&THREE_PASS_CARD, &THREE_PASS_READER, NULL};

const matrix_use RELATION_MATRIX_USE = MATRIX_TIMES_COLUMN;

enum { REPLY_Z, REPLY_T };

size_t relation_target_bits(const code_params *params) {
    return params->k;
}

size_t relation_mask_bits(const code_params *params) {
    return params->n;
}

static void syndrome(code_key *key, bit_vector *out, const bit_vector *v) {
    size_t k = key->params.k;
    bit_vector right;
    bits_slice(&right, v, k, k);
    matrix_multiply(&key->matrix, out, &right);
    bits_add(out, out, v, k);
    bits_trim(out, k);
    zk_wipe(&right, bits_bytes(k));
}

void relation_make_target(code_key *key, const code_secret *secret) {
    syndrome(key, &key->y, &secret->s);
}

/* Leaves u in `u`. */
static void fill_slot_0(code_key *key, code_round *round, bit_vector *u) {
    shuffle_undo(&key->shuffler, u, &round->sigma, &round->mask);
    syndrome(key, round_content(round, 0, true, key->params.k), u);
}

static void fill_slot_1(code_round *round, size_t n) {
    bits_slice(round_content(round, 1, false, n), &round->mask, 0, n);
}

static void fill_slot_2(code_round *round, size_t n) {
    bits_add(round_content(round, 2, false, n), &round->mask, &round->reply[REPLY_T], n);
}

void relation_prepare(code_key *key, code_round *round, const code_secret *secret) {
    size_t n = key->params.n;
    bit_vector *z = &round->reply[REPLY_Z];
    fill_slot_0(key, round, z);
    bits_add(z, z, &secret->s, n);
    shuffle_apply(&key->shuffler, &round->reply[REPLY_T], &round->sigma, &secret->s);
    fill_slot_1(round, n);
    fill_slot_2(round, n);
}

void relation_write_reply(const code_params *params, const code_round *round, uint8_t challenge, zk_call *call) {
    if (challenge != 2) zk_write(call, "ps", round->perm_seed, CODE_SEED_BYTES);
    if (challenge != 1) zk_write(call, "ms", round->mask_seed, CODE_SEED_BYTES);
    if (challenge == 1) code_write_vector(call, "z", &round->reply[REPLY_Z], params->n);
    if (challenge == 2) code_write_vector(call, "t", &round->reply[REPLY_T], params->n);
}

/* Challenge 1 shows z = u + s. Then H z + y = H u and sigma(z) = v + sigma(s), if H s = y. */
static zk_status reopen_masked_secret(code_key *key, code_round *round, zk_call *call, zk_bytes *reply) {
    const code_params *params = &key->params;
    bit_vector *z = &round->reply[REPLY_Z];
    ZK_TRY(code_read_vector(call, reply, z, params->n));
    bit_vector *hu = round_content(round, 0, true, params->k);
    syndrome(key, hu, z);
    bits_add(hu, hu, &key->y, params->k);
    shuffle_apply(&key->shuffler, round_content(round, 2, false, params->n), &round->sigma, z);
    return ZK_OK;
}

zk_status relation_reopen(code_key *key, code_round *round, uint8_t challenge, zk_call *call, zk_bytes *reply) {
    if (challenge != 2) {
        ZK_TRY(zk_read(call, reply, round->perm_seed, CODE_SEED_BYTES));
        round_draw_shuffles(key, round, NULL);
    }
    if (challenge == 1) return reopen_masked_secret(key, round, call, reply);

    ZK_TRY(zk_read(call, reply, round->mask_seed, CODE_SEED_BYTES));
    round_draw_masks(key, round, NULL);
    fill_slot_1(round, key->params.n);
    if (challenge == 0) {
        fill_slot_0(key, round, &round->reply[REPLY_Z]);
    } else {
        ZK_TRY(code_read_light_vector(call, reply, &round->reply[REPLY_T], &key->params));
        fill_slot_2(round, key->params.n);
    }
    return ZK_OK;
}
