/* The verifier, on which the role behind `load` builds. */
#pragma once

#include "schemes/daa/rogue_steps.h"
#include "schemes/daa/verification.h"
#include "schemes/epid/signature.h"

typedef struct {
    daa_verification base;
    epid_group group;
    epid_bareness bareness;
    bool is_linking;
    bool is_group_revoked;
    epid_signature_list revoked;
} epid_verifier;

zk_status epid_verifier_init(void *state, zk_call *call, zk_bytes params);
void epid_verifier_release(void *state);

/* Each of these steps takes a list. Keys and groups are revoked for good. */
zk_status epid_take_keys(void *state, zk_call *call);
zk_status epid_take_groups(void *state, zk_call *call);
zk_status epid_take_list(void *state, zk_call *call);

/* Checks the basic signature, the group and the revoked keys, in Intel's order. The pseudonym is B and K. */
ZK_MUST_USE zk_status epid_check_signer(const epid_verifier *verifier, zk_call *call, const daa_claim *claim,
                                        epid_signature *signature, daa_pseudonym *pseudonym);
