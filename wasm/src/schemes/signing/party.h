/* A card or a reader that holds a key of the module's signature scheme. */
#pragma once

#include "schemes/signing/signer.h"

/* The first member of each role's state. */
typedef struct {
    signer *signer;
    bool has_key;
    uint8_t seed[SIGNER_MAX_SEED_BYTES]; /* a card's, if it made its key itself */
    zk_buffer pinned;                    /* a reader's public key, as it came */
} signing_party;

zk_status signing_init(void *state, zk_call *call, zk_bytes params);
void signing_release(void *state);

zk_status signing_generate_key(void *state, zk_call *call);
zk_status signing_public_key(void *state, zk_call *call);

/* Once there is a key, only the same one is accepted. */
zk_status signing_trust(void *state, zk_call *call);
void signing_save_public(const void *state, zk_call *call);
zk_status signing_load_public(void *state, zk_call *call, zk_bytes *saved);

#define SIGNING_ROLE(role_name, state_type, steps, save_state, load_state) \
    {ZK_ROLE(role_name, state_type, steps), .init = signing_init, .release = signing_release, .save = (save_state), \
     .load = (load_state)}
