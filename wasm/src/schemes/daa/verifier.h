/* The verifier of the pairing-based schemes: it learns that some certified TPM signed, and under a
 * basename whether it has before. Nonces, Link and the rogue list are the same in each. */
#pragma once

#include "base/role.h"
#include "schemes/daa/issuer_key.h"
#include "schemes/daa/rogue_list.h"

enum { DAA_NONCE_BYTES = 32 };

typedef struct {
    daa_trusted_key issuer;
    bool has_nonce;
    uint8_t nonce[DAA_NONCE_BYTES];
    rogue_list rogues;
} daa_verifier;

/* A signature with what it is said to be on. */
typedef struct {
    zk_bytes signature;
    zk_bytes nonce;
    zk_bytes message;
    const zk_bytes *basename;
} daa_claim;

/* K as it is encoded: a point of G1, or an element of GT. */
typedef struct {
    uint8_t bytes[FP12_BYTES];
    size_t len;
} daa_pseudonym;

extern const zk_role_type DAA_VERIFIER;

/* Defined by the scheme that the module is built from. The verifier has a key, and the nonce has the
 * right length. */
ZK_MUST_USE zk_status daa_check_signature(const daa_verifier *verifier, zk_call *call, const daa_claim *claim,
                                          daa_pseudonym *pseudonym);

/* Also the scheme's: the step "pseudonyms", which names what each listed key's K is under a basename. */
ZK_MUST_USE zk_status daa_send_rogue_pseudonyms(const rogue_list *rogues, zk_call *call, zk_bytes basename);
