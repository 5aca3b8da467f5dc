/* What every role of a code-based scheme starts with: parameters, keys and room for rounds. The code has
 * length n and dimension k = n / 2. */
#pragma once

#include "base/role.h"
#include "codes/bits.h"
#include "codes/structure.h"
#include "codes/timing.h"
#include "schemes/codes/hash.h"

enum {
    CODE_SEED_BYTES = 16,
    CODE_SECRET_BYTES = 32,
    CODE_MAX_LABEL_BYTES = 64,
    CODE_MAX_TARGET_BYTES = CODE_MAX_LENGTH / 4,
    CODE_MAX_ROUNDS = 4096,
    CODE_MAX_SLOTS = 3,
    /* With the two-way Keccak a card prepares two rounds at once. It still reveals them one by one. */
    ROUNDS_AT_ONCE = ZK_SIMD ? 2 : 1,
};

/* A slot's content is the permutation's seed, if `has_seed`, and then `content`. */
typedef struct {
    bool has_seed;
    zk_bytes content;
    uint8_t opening[CODE_SEED_BYTES];
    uint8_t commitment[CODE_MAX_HASH_BYTES];
} round_slot;

/* The first member of a family's own round. */
typedef struct {
    uint16_t index;
    uint16_t alpha;   /* the first challenge of five passes */
    uint8_t gives_up; /* the challenge that a cheat did not prepare for */
    uint16_t guess;   /* the alpha that a cheat hopes for, and otherwise 0 */
    uint8_t perm_seed[CODE_SEED_BYTES];
    uint8_t mask_seed[CODE_SEED_BYTES];
    round_slot slot[CODE_MAX_SLOTS];
} code_round;

typedef struct code_party {
    uint16_t n;
    uint16_t k;
    uint16_t w;
    uint16_t m; /* the field is GF(2^m) */
    uint16_t rounds;
    matrix_kind kind;
    code_timing timing;
    code_primitives primitives;
    uint8_t label[CODE_MAX_LABEL_BYTES]; /* scheme/set/kind and a zero byte */
    size_t label_len;

    bool has_key;
    uint8_t secret_seed[CODE_SECRET_BYTES];
    uint8_t matrix_seed[CODE_SEED_BYTES];
    uint8_t target[CODE_MAX_TARGET_BYTES]; /* y, packed */
    size_t target_bits;

    uint8_t salt[CODE_MAX_HASH_BYTES];
    code_hash coins;

    /* The family sets these two. */
    struct family_key *key;
    code_round *round[ROUNDS_AT_ONCE];

    /* How a cheat fills the slots of a round whose seeds are drawn. NULL for an honest role. */
    void (*fill_cheating)(struct code_party *party, code_round *round);
} code_party;

ZK_INLINE size_t code_hash_bytes(const code_party *party) {
    return party->primitives.digest_bytes;
}

/* These take the state of any role whose first member is a code_party. */
zk_status code_party_init(void *state, zk_call *call, zk_bytes params);
zk_status code_card_init(void *state, zk_call *call, zk_bytes params); /* it also reads constantTime */
void code_party_release(void *state);

zk_status code_generate_key(void *state, zk_call *call);
zk_status code_public_key(void *state, zk_call *call);
void code_save_secret(const void *state, zk_call *call);
zk_status code_load_secret(void *state, zk_call *call, zk_bytes *saved);

/* Once there is a key, only the same one is accepted. */
zk_status code_trust(void *state, zk_call *call);
void code_save_public(const void *state, zk_call *call);
zk_status code_load_public(void *state, zk_call *call, zk_bytes *saved);

/* Reads `bits` packed bits, whose padding must be zero. */
ZK_MUST_USE zk_status code_read_packed(zk_call *call, zk_bytes *from, uint8_t *out, size_t bits);

#define CODE_ROLE(role_name, state_type, step_table, init_state, release_state, save_state, load_state) \
    {ZK_ROLE(role_name, state_type, step_table), .init = (init_state), .release = (release_state), \
     .save = (save_state), .load = (load_state)}

#define CODE_CARD_ROLE(state_type, steps, release) \
    CODE_ROLE("card", state_type, steps, code_card_init, release, code_save_secret, code_load_secret)
#define CODE_READER_ROLE(state_type, steps, release) \
    CODE_ROLE("reader", state_type, steps, code_party_init, release, code_save_public, code_load_public)
