/* Keys and signatures of BBS. A signature is on a list of values: the signer's messages, and after blind issuance also
 * the prover's blind, its messages and its pseudonym secrets, in that order. */
#pragma once

#include "schemes/bbs/suite.h"

/* Messages and pseudonym secrets count alike. schemes/bbs/engine.ts has the same number. */
enum { BBS_MOST_MESSAGES = 2048 };

typedef struct {
    bool present;
    uint8_t bytes[G2_BYTES];
    pairing_lines lines;
} bbs_public_key;

void bbs_derive_public_key(uint8_t out[G2_BYTES], const scalar *secret);
ZK_MUST_USE zk_status bbs_decode_public_key(g2_point *out, zk_call *call, zk_bytes encoded);

/* Checks a key and keeps it. Once there is a key, only the same is accepted. */
ZK_MUST_USE zk_status bbs_trust(bbs_public_key *key, zk_call *call, zk_bytes encoded);

/* What both sides must agree on. The drafts call the three counts L, M and N. */
typedef struct {
    bbs_suite *suite;
    bbs_interface api;
    size_t signer_count;
    size_t prover_count;
    size_t secret_count;

    /* bbs_lay_out and bbs_bind compute the rest. */
    size_t value_count;
    const bbs_generator *generators[BBS_OWNERS];
    scalar domain;
} bbs_layout;

/* Refuses too many messages, and finds the generators. */
ZK_MUST_USE zk_status bbs_lay_out(bbs_layout *layout, zk_call *call);

/* Computes the domain. */
void bbs_bind(bbs_layout *layout, const uint8_t public_key[G2_BYTES], zk_bytes header);

const bbs_generator *bbs_generator_of(const bbs_layout *layout, size_t index);

typedef struct {
    scalar value;
    scalar mask; /* a verifier keeps the response here */
    bool is_disclosed;
} bbs_value;

/* B = P1 + [domain]Q1 + the multiples of the first `count` values. Its time depends only on the disclosed ones. */
void bbs_sum_values(g1_point *B, const bbs_layout *layout, const bbs_value *values, size_t count);

typedef struct {
    g1_point A;
    scalar e;
} bbs_signature;

/* Computes A = [1 / (SK + e)]B. The signature must have its e already. */
void bbs_finish_signature(bbs_signature *signature, const scalar *secret, const g1_point *B);

/* Signs as the core draft does, with every value known to the signer. */
void bbs_sign(bbs_signature *signature, const bbs_layout *layout, const scalar *secret, const bbs_value *values);

void bbs_write_signature(zk_call *call, const bbs_signature *signature);
ZK_MUST_USE zk_status bbs_read_signature(zk_call *call, zk_bytes *from, bbs_signature *signature);

/* Checks e(A, W) = e(multiple, P2), which says that the second point is [SK]A. */
ZK_MUST_USE zk_status bbs_check_pairing(zk_call *call, const bbs_suite *suite, const bbs_public_key *key,
                                        const g1_point *A, const g1_point *multiple);

ZK_MUST_USE zk_status bbs_check_signature(zk_call *call, const bbs_suite *suite, const bbs_public_key *key,
                                          const bbs_signature *signature, const g1_point *B);
