/* A reader that lets the card abort a limited number of attempts. This file keeps the order of its steps,
 * and the scheme that it is compiled with supplies the mathematics. */
#pragma once

#include "schemes/retrying/common.h"

enum { RETRYING_MAX_BYTES = 2560 }; /* no public key or commitment is longer */

typedef struct {
    size_t key_bytes;
    size_t commitment_bytes;
    uint8_t challenges; /* the reader's messages in an attempt */
    uint16_t most_attempts;
} retrying_shape;

/* The first member of a scheme's reader. The scheme's `init` sets the shape. */
typedef struct {
    retrying_shape shape;
    uint8_t awaited; /* the card's messages that are still to come in this attempt */
    uint16_t aborts; /* each run counts its own */
    bool has_key;
    uint8_t key[RETRYING_MAX_BYTES];
    uint8_t commitment[RETRYING_MAX_BYTES];
} retrying_reader;

/* The scheme defines these three. `state` is its reader. The first is false for a coefficient out of range. */
ZK_MUST_USE bool verifier_decode_key(void *state, const uint8_t *encoded);
ZK_MUST_USE zk_status verifier_challenge(void *state, zk_call *call);

/* Writes the commitment that the response implies, if the response is well formed and short. */
ZK_MUST_USE zk_status verifier_reopen(void *state, zk_call *call, uint8_t *commitment, zk_bytes response);

zk_status retrying_reader_trust(void *state, zk_call *call);
zk_status retrying_reader_challenge(void *state, zk_call *call);
zk_status retrying_reader_retry(void *state, zk_call *call);
zk_status retrying_reader_finish(void *state, zk_call *call);
zk_status retrying_reader_reset(void *state, zk_call *call);
void retrying_reader_save(const void *state, zk_call *call);
zk_status retrying_reader_load(void *state, zk_call *call, zk_bytes *saved);

/* Gives up the run. */
ZK_INLINE void retrying_reader_stop(retrying_reader *reader) {
    reader->awaited = 0;
    reader->aborts = 0;
}

/* clang-format off */
#define RETRYING_READER_STEPS \
    {"challenge", "Challenge", 1, 1, retrying_reader_challenge}, \
    {"retry", "Retry", 1, 1, retrying_reader_retry}, \
    {"finish", "Verification", 1, 1, retrying_reader_finish}, \
    {"trust", "Key Import", 1, 1, retrying_reader_trust}, \
    {"reset", "Reset", 0, 0, retrying_reader_reset}

#define RETRYING_READER_ROLE(state_type, step_table, initialise) \
    {ZK_ROLE("reader", state_type, step_table), \
     .init = (initialise), .save = retrying_reader_save, .load = retrying_reader_load}
/* clang-format on */
