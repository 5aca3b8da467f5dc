/* BBS as anonymous attestation. A credential is a blind signature on one pseudonym secret and on nothing else. The
 * basename is the pseudonym's context, and the presentation header is the verifier's nonce and then the message. */
#pragma once

#include "schemes/bbs/blind.h"
#include "schemes/daa/random_basename.h"
#include "schemes/daa/verification.h"

/* The values of a credential. */
enum { BBS_THE_BLIND, BBS_THE_SECRET, BBS_CREDENTIAL_VALUES };

enum { BBS_JOIN_COMMITMENT_BYTES = BBS_BARE_COMMITMENT_BYTES + SCALAR_BYTES };

/* Refuses a basename that has the mark of a random one, and a random context that lacks it. */
ZK_MUST_USE zk_status bbs_check_context(zk_call *call, zk_bytes context, bool is_random);

extern const zk_role_type BBS_ISSUER;
extern const zk_role_type BBS_HOST;
extern const zk_role_type BBS_VERIFIER;
extern const zk_role_type BBS_LIBRARY;

/* What every role knows of an issuer. */
typedef struct {
    bbs_suite suite;
    bbs_layout layout;
    bbs_public_key key;
} bbs_group;

ZK_MUST_USE zk_status bbs_group_start(bbs_group *group, zk_call *call, zk_bytes params);
ZK_MUST_USE zk_status bbs_group_trust(bbs_group *group, zk_call *call, zk_bytes public_key);
void bbs_group_save(const bbs_group *group, zk_call *call);
ZK_MUST_USE zk_status bbs_group_load(bbs_group *group, zk_call *call, zk_bytes *saved);

/* The challenge of the host's Schnorr signature on its commitment. `points` is its key and that signature's mask. */
void bbs_join_challenge(scalar *h, const bbs_group *group, const g1_point points[2],
                        const uint8_t nonce[DAA_NONCE_BYTES], const uint8_t commitment[BBS_JOIN_COMMITMENT_BYTES]);

/* A scalar that follows from a secret key and a subject, so that a Join can be repeated with the same result. */
void bbs_derive_scalar(scalar *out, const bbs_group *group, const scalar *secret, zk_bytes subject,
                       const char *purpose);
