/* Nonces, Verify and Link are the same in the classical schemes. A verifier learns that some certified TPM signed, and
 * under a basename whether it has before. */
#pragma once

#include "base/role.h"
#include "schemes/daa/revoked.h"

enum { DAA_NONCE_BYTES = 32, DAA_LONGEST_PSEUDONYM_BYTES = 960 };

/* This is the first member of a scheme's verifier, whose `init` starts the rogue list. */
typedef struct {
    bool has_nonce;
    uint8_t nonce[DAA_NONCE_BYTES];
    rogue_list rogues;
} daa_verification;

/* A claim is a signature with what it is said to be on. */
typedef struct {
    zk_bytes signature;
    zk_bytes nonce;
    zk_bytes message;
    const zk_bytes *basename;
} daa_claim;

typedef struct {
    const char *field;
    uint8_t bytes[DAA_LONGEST_PSEUDONYM_BYTES];
    size_t len;
} daa_pseudonym;

/* The scheme defines these two, and `state` is its verifier. A claim is checked only if the verifier has an issuer's
 * key and the nonce has the right length. */
bool daa_has_issuer(const void *state);
ZK_MUST_USE zk_status daa_check_signature(const void *state, zk_call *call, const daa_claim *claim,
                                          daa_pseudonym *pseudonym);

zk_status daa_challenge(void *state, zk_call *call);
zk_status daa_verify(void *state, zk_call *call);
zk_status daa_verify_with_nonce(void *state, zk_call *call);
zk_status daa_link(void *state, zk_call *call);
void daa_verification_release(void *state);

/* A state never holds the nonce, or each load of it would accept the same signature once more. One that does hold a
 * nonce loads without it. */
ZK_MUST_USE zk_status daa_skip_saved_nonce(zk_call *call, zk_bytes *saved);
