/* A group's public key, and the challenges of the proofs under it. */
#pragma once

#include "base/role.h"
#include "schemes/epid/authority/p256.h"
#include "schemes/epid/encoding.h"

enum { EPID_KEY_BYTES = EPID_GID_BYTES + 2 * EPID_POINT_BYTES + G2_BYTES };

typedef enum { EPID_PLAIN, EPID_SPLIT, EPID_FORMS } epid_form;

/* The module's roles play this form. */
extern const epid_form EPID_FORM;

extern const zk_role_type EPID_ISSUER;
extern const zk_role_type EPID_TPM;
extern const zk_role_type EPID_HOST;
extern const zk_role_type EPID_VERIFIER;
extern const zk_role_type EPID_LIBRARY;

typedef struct {
    bool present;
    uint8_t bytes[EPID_KEY_BYTES]; /* it starts with the gid */
    epid_hash hash;
    g1_point base_of_f[EPID_FORMS];                           /* h1, and point(h1) */
    uint8_t base_seed[EPID_COUNTER_BYTES + EPID_POINT_BYTES]; /* what a TPM hashes to get the second */
    g1_point h2;
    pairing_lines generator_lines;
    pairing_lines key_lines;

    /* With none of these, the authority is the one that h2 was made from. */
    size_t authority_count;
    uint8_t authorities[2][P256_POINT_BYTES];
} epid_group;

/* Checks a bare key and keeps it. Once there is a key, only the same is accepted. With EPID_HASHES the gid names the
 * hash. */
ZK_MUST_USE zk_status epid_trust(epid_group *group, zk_call *call, zk_bytes encoded, epid_hash hash);

/* The step "trust" serves any role whose state starts with a group. */
zk_status epid_trust_input(void *state, zk_call *call);

void epid_group_save(const epid_group *group, zk_call *call);
ZK_MUST_USE zk_status epid_group_load(epid_group *group, zk_call *call, zk_bytes *saved);

ZK_MUST_USE zk_status epid_expect_gid(const epid_group *group, zk_call *call, zk_bytes *from);

/* Our issuer makes h2 from its authority's key, so that whoever pins the group's key has pinned the authority too. It
 * makes h1 from h2. */
ZK_MUST_USE zk_status epid_h2_of(zk_call *call, g1_point *out, const uint8_t gid[EPID_GID_BYTES],
                                 const uint8_t authority[P256_POINT_BYTES]);
ZK_MUST_USE zk_status epid_h1_of(zk_call *call, g1_point *out, const g1_point *h2);

/* Adds n, g1, g2, the base of f, h2 and w. */
void epid_add_parameters(epid_text *text, const epid_group *group, epid_form form);

/* e(left, g2) e(right, w). */
void epid_pair(fp12 *out, const epid_group *group, const g1_point *left, const g1_point *right);

/* A response is a mask plus e times a secret. In the plain form e is c. In the split form it is H(k, c), as a TPM 2.0
 * computes it. */
typedef struct {
    scalar c;
    uint8_t k[EPID_NONCE_BYTES];
    scalar e;
} epid_challenge;

/* A signed message is these two, end to end. */
typedef struct {
    zk_bytes nonce;
    zk_bytes rest;
} epid_message;

void epid_hash_with_message(scalar *c, const epid_group *group, const epid_text *text, const epid_message *message);

/* Every proof ends in c, its responses, and in the split form k. */
void epid_add_proof(epid_text *text, epid_form form, const epid_challenge *challenge, const scalar *responses,
                    size_t count);
ZK_MUST_USE zk_status epid_read_proof(zk_call *call, zk_bytes *from, const epid_group *group, epid_form form,
                                      epid_challenge *challenge, scalar *responses, size_t count);
