/* Nearness of pseudonyms, revocation orders, and a verifier's two lists. */
#pragma once

#include "base/list.h"
#include "schemes/v-ldaa/messages.h"
#include "schemes/v-ldaa/proof.h"

/* Tests whether 2(x - y) is short, for reduced x and y. Equality would not do: a corrupt TPM can vary its noise. */
bool vl_near(const vl_party *party, const int64_t *x, const int64_t *y);

vl_claim vl_order_claim(const vl_party *party, zk_bytes body);

/* Parses an order, checks the issuer's signature, and decodes the pseudonym that it names. */
ZK_MUST_USE zk_status vl_check_order(const vl_party *party, zk_call *call, zk_bytes order, vl_fields *fields,
                                     int64_t *nym);

/* The party's base must be that of the order's basename. */
vl_claim vl_confirmation_claim(const vl_party *party, const vl_fields *order, const int64_t *nym);

typedef struct {
    zk_list orders; /* the id of a base, and a pseudonym as it is sent */
    zk_list keys;   /* e0, at two bits a coefficient */
    bool is_lent;
} vl_revoked;

void vl_revoked_start(vl_revoked *revoked, const vl_party *party, zk_bytes params);
void vl_revoked_free(vl_revoked *revoked);

/* What is listed already is not listed twice. */
ZK_MUST_USE zk_status vl_list_order(const vl_party *party, zk_call *call, vl_revoked *revoked, zk_bytes order);
ZK_MUST_USE zk_status vl_list_key(const vl_party *party, zk_call *call, vl_revoked *revoked, zk_bytes key);

/* Lists keys that belong to nobody, so that the cost of a long list can be measured. */
ZK_MUST_USE zk_status vl_list_random_keys(vl_party *party, zk_call *call, vl_revoked *revoked, size_t count);

/* Refuses a pseudonym, under the party's current base, that either list covers. */
ZK_MUST_USE zk_status vl_check_not_revoked(const vl_party *party, zk_call *call, const vl_revoked *revoked,
                                           const int64_t *nym);

/* The step "screen": the same search, for a subject that was reported. */
ZK_MUST_USE zk_status vl_screen(vl_party *party, zk_call *call, const vl_revoked *revoked, zk_bytes subject);

void vl_revoked_save(const vl_revoked *revoked, zk_call *call);
ZK_MUST_USE zk_status vl_revoked_load(zk_call *call, vl_revoked *revoked, zk_bytes *saved);
