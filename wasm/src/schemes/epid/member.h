/* What a member does apart from f. In the plain form the TPM does this too, and in the split one the host. */
#pragma once

#include "schemes/epid/join.h"
#include "schemes/epid/signature.h"

typedef struct {
    epid_group group; /* epid_trust_input needs it first */
    bool joined;
    epid_credential credential;
    epid_signature_list revoked;
} epid_member;

/* The step "takeList" serves any role whose state starts with a member. A verifier that could pick the list would learn
 * from a refusal who signs, so the member takes only the authority's, and never an older one. */
zk_status epid_member_take_list(void *state, zk_call *call);

/* Checks the credential in the step's input, and keeps it. */
ZK_MUST_USE zk_status epid_member_join(epid_member *member, zk_call *call, const g1_point *F);

void epid_member_save(const epid_member *member, zk_call *call);
ZK_MUST_USE zk_status epid_member_load(epid_member *member, zk_call *call, zk_bytes *saved);

/* Gives a basename's B. Under one that gives the base of f, K would be the F by which the issuer knows the member. */
ZK_MUST_USE zk_status epid_base_of(const epid_member *member, zk_call *call, g1_point *B,
                                   uint8_t counter[EPID_COUNTER_BYTES], zk_bytes basename);

/* A signature that is being made. */
typedef struct {
    epid_basic basic;
    scalar values[EPID_RESPONSES]; /* f and its mask stay with whoever holds f */
    scalar masks[EPID_RESPONSES];
    g1_point entry[2];
    g1_point T; /* T' for that entry */
    scalar mu;
    scalar mu_mask;
    bool is_revoked;
    zk_buffer encoded;
} epid_signing;

/* Each proof has two halves. The first takes the multiples by f's mask r, and gives the text that c covers. The second
 * takes the challenge, and s = r + e f. */

/* B and K must be set. L is [r]B, and E is r times the base of f. */
void epid_open_basic(epid_signing *signing, zk_call *call, const epid_member *member, const g1_point *L,
                     const g1_point *E, epid_text *text);
ZK_MUST_USE zk_status epid_close_basic(epid_signing *signing, zk_call *call, const epid_member *member,
                                       const epid_challenge *challenge, const scalar *s);

/* The entry must be set. `power` is [f]B', L is [r]B, and E is [r]B'. */
void epid_open_entry(epid_signing *signing, zk_call *call, const g1_point *power, const g1_point *L, const g1_point *E,
                     epid_text *text);
ZK_MUST_USE zk_status epid_close_entry(epid_signing *signing, zk_call *call, const epid_challenge *challenge,
                                       const scalar *s);

/* A revoked member refuses only here, so that the time does not tell which entry is its own. */
ZK_MUST_USE zk_status epid_finish_signing(const epid_signing *signing, zk_call *call, const char *name);

void epid_end_signing(epid_signing *signing);
