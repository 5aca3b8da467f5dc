/* The verifier of the pairing-based schemes. Its pseudonym K is a point of G1, or an element of GT. */
#pragma once

#include "schemes/daa/issuer.h"
#include "schemes/daa/rogue_list.h"
#include "schemes/daa/verification.h"

_Static_assert((size_t)FP12_BYTES <= (size_t)DAA_LONGEST_PSEUDONYM_BYTES, "an element of GT fits a pseudonym");

typedef struct {
    daa_verification base;
    daa_trusted_key issuer;
} daa_verifier;

extern const zk_role_type DAA_VERIFIER;

/* The scheme defines the step "pseudonyms", which names what each listed key's K is under a basename. */
ZK_MUST_USE zk_status daa_send_rogue_pseudonyms(const rogue_list *rogues, zk_call *call, zk_bytes basename);
