/* The start of a Join in EPID and BBS. The issuer knows each member by a point of G1, and sends it a nonce. */
#pragma once

#include "pairing/codec.h"
#include "schemes/daa/verification.h"

/* This is the first member of such an issuer. A member's record starts with its point. */
typedef struct {
    bool has_key;
    zk_list members;
    zk_buffer pending; /* a member has at most one pending join */
} daa_admission;

zk_status admission_admit(void *state, zk_call *call);
zk_status admission_send_members(void *state, zk_call *call);
zk_status admission_request(void *state, zk_call *call);
void admission_release(void *state);

/* Gives the nonce of the member with this key, and uses it up. */
ZK_MUST_USE zk_status admission_take_nonce(daa_admission *admission, zk_call *call, const uint8_t key[G1_BYTES],
                                           uint8_t nonce[DAA_NONCE_BYTES]);

// clang-format off
#define ADMISSION_STEPS \
    {"admit", "Admission", 1, 1, admission_admit}, \
    {"members", "Admission", 0, 1, admission_send_members}, \
    {"request", "Issuer Request", 1, 1, admission_request}
// clang-format on
