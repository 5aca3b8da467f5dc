/* Join: the member proves that it knows the f behind F, and gets A = [1 / (gamma + x)](g1 + F). */
#pragma once

#include "schemes/epid/group.h"

typedef struct {
    epid_form form;
    g1_point F;
    epid_challenge challenge;
    scalar s;
} epid_join_request;

typedef struct {
    g1_point A;
    scalar x;
} epid_credential;

/* What c is the hash of. R is the commitment on the base of f. */
void epid_join_text(epid_text *text, const epid_group *group, const epid_join_request *request, const g1_point *R,
                    const uint8_t nonce[EPID_NONCE_BYTES]);

/* Intel's request says nothing of who sends it. In a run its nonce covers the admitted key [f]g1 and the commitment E
 * on g1, so that the same response proves that both have the same f. */
void epid_bound_nonce(uint8_t out[EPID_NONCE_BYTES], const uint8_t issuer_nonce[EPID_NONCE_BYTES], const g1_point *tpk,
                      const g1_point *E);

void epid_add_join_request(epid_text *text, const epid_group *group, const epid_join_request *request);

/* A response is the admitted key, and then Intel's request. */
ZK_MUST_USE zk_status epid_send_join_response(zk_call *call, zk_bytes response, const char *name);

/* The request's form must be set. */
ZK_MUST_USE zk_status epid_read_join_request(zk_call *call, zk_bytes from, const epid_group *group,
                                             epid_join_request *request);
ZK_MUST_USE zk_status epid_check_join_request(zk_call *call, const epid_group *group, const epid_join_request *request,
                                              const uint8_t nonce[EPID_NONCE_BYTES]);

ZK_MUST_USE zk_status epid_send_credential(zk_call *call, const epid_group *group, const scalar *gamma,
                                           const g1_point *F);

void epid_write_credential(zk_call *call, const epid_group *group, const epid_credential *credential);
ZK_MUST_USE zk_status epid_read_credential(zk_call *call, zk_bytes *from, const epid_group *group,
                                           epid_credential *credential);
ZK_MUST_USE zk_status epid_check_credential(zk_call *call, const epid_group *group, const epid_credential *credential,
                                            const g1_point *F);
