/* A card that may abort an attempt and begin another. This file keeps the order of its steps, and the
 * scheme that it is compiled with supplies the mathematics. */
#pragma once

#include "schemes/retrying/common.h"

/* The first member of a scheme's card. The scheme's `init` sets the first two fields. */
typedef struct {
    const char *label;
    uint8_t challenges; /* the reader's messages in an attempt */
    uint8_t awaited;    /* how many of them are still to come */
    bool aborted;
    bool has_key;
    uint8_t sk[LATTICE_SEED_BYTES];
    zk_stream coins;
} retrying_card;

/* The scheme defines these five. `state` is its card. */
void prover_derive_key(void *state, const zk_call *call, zk_stream *stream);
ZK_MUST_USE zk_status prover_write_key(void *state, zk_call *call);
ZK_MUST_USE zk_status prover_commit(void *state, zk_call *call, zk_stream *coins);

/* Takes the reader's last message of the attempt. To abort, it writes nothing. */
ZK_MUST_USE zk_status prover_respond(void *state, zk_call *call, zk_bytes message);

/* Wipes the attempt's secrets. */
void prover_forget(void *state);

/* Gives up the run, and wipes its coins. */
void retrying_card_stop(retrying_card *card);

zk_status retrying_card_generate_key(void *state, zk_call *call);
zk_status retrying_card_public_key(void *state, zk_call *call);
zk_status retrying_card_commit(void *state, zk_call *call);
zk_status retrying_card_respond(void *state, zk_call *call);
zk_status retrying_card_recommit(void *state, zk_call *call);
void retrying_card_stir(void *state, zk_stream *rng);
void retrying_card_save(const void *state, zk_call *call);
zk_status retrying_card_load(void *state, zk_call *call, zk_bytes *saved);

/* clang-format off */
#define RETRYING_CARD_STEPS \
    {"respond", "Response", 1, 1, retrying_card_respond}, \
    {"recommit", "Commitment", 1, 1, retrying_card_recommit}, \
    {"commit", "Commitment", 0, 0, retrying_card_commit}, \
    {"generateKey", "Key Generation", 0, 0, retrying_card_generate_key}, \
    {"publicKey", "Key Export", 0, 0, retrying_card_public_key}

#define RETRYING_CARD_ROLE(state_type, step_table, initialise) \
    {ZK_ROLE("card", state_type, step_table), \
     .init = (initialise), .stir = retrying_card_stir, .save = retrying_card_save, .load = retrying_card_load}
/* clang-format on */
