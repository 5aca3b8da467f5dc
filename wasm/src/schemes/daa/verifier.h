/* The verifier of ECC-DAA, ECDAA and DAA_OPT. Its pseudonym K is a point of G1, or an element of GT. */
#pragma once

#include "schemes/daa/issuer.h"
#include "schemes/daa/rogue_steps.h"
#include "schemes/daa/verification.h"

_Static_assert((size_t)FP12_BYTES <= (size_t)DAA_LONGEST_PSEUDONYM_BYTES, "an element of GT fits a pseudonym");

typedef struct {
    daa_verification base;
    daa_trusted_key issuer;
} daa_verifier;

zk_status daa_verifier_init(void *state, zk_call *call, zk_bytes params);
zk_status daa_verifier_trust(void *state, zk_call *call);
zk_status daa_verifier_pseudonyms(void *state, zk_call *call);
void daa_verifier_save(const void *state, zk_call *call);
zk_status daa_verifier_load(void *state, zk_call *call, zk_bytes *saved);

/* A scheme's table of steps starts with these. */
// clang-format off
#define DAA_VERIFIER_STEPS \
    {"trust", "Key Check", 1, 1, daa_verifier_trust}, \
    {"challenge", "Nonce", 0, 0, daa_challenge}, \
    {"verify", "Verify", 2, 3, daa_verify}, \
    {"verifyWithNonce", "Verify", 3, 4, daa_verify_with_nonce}, \
    {"link", "Link", 7, 7, daa_link}, \
    ROGUE_LIST_STEPS, \
    {"pseudonyms", "Rogue List", 1, 1, daa_verifier_pseudonyms}
// clang-format on

#define DAA_VERIFIER_ROLE(table) \
    ZK_ROLE("verifier", daa_verifier, table), .init = daa_verifier_init, .release = daa_verification_release, \
        .save = daa_verifier_save, .load = daa_verifier_load

/* The scheme defines this for the step "pseudonyms". It sends the digest of each listed key's K under the basename. */
ZK_MUST_USE zk_status daa_send_rogue_pseudonyms(const rogue_list *rogues, zk_call *call, zk_bytes basename);
