/* A ciphersuite of BBS: its tags, its hash to scalars and its generators. */
#pragma once

#include "pairing/codec.h"
#include "pairing/pairing.h"
#include "pairing/sswu.h"

enum { BBS_EXPAND_BYTES = 48, BBS_MOST_TAG_BYTES = 96 };

/* The core draft, blind issuance and pseudonyms each have their own tags. schemes/bbs/engine.ts has these numbers. */
typedef enum { BBS_CORE, BBS_BLIND, BBS_PSEUDONYMS, BBS_INTERFACES } bbs_interface;

/* The signer's generators are Q1, H1, H2 and so on. The prover's are Q2, J1, J2 and so on. */
typedef enum { BBS_SIGNER, BBS_PROVER, BBS_OWNERS } bbs_owner;

typedef struct {
    g1_point point;
    uint8_t bytes[G1_BYTES];
} bbs_generator;

/* Each generator follows from the seed that the one before has left. They are kept once they are made. */
typedef struct {
    zk_buffer generators;
    uint8_t seed[BBS_EXPAND_BYTES];
} bbs_chain;

typedef struct {
    zk_expand_kind kind;
    g1_point P1;
    pairing_lines generator_lines;
    bbs_chain chains[BBS_INTERFACES][BBS_OWNERS];
} bbs_suite;

/* The parameter `shake` picks the suite. */
void bbs_suite_start(bbs_suite *suite, zk_bytes params);
void bbs_suite_release(bbs_suite *suite);

/* Gives the interface's api_id with an ending. */
zk_bytes bbs_tag(char space[BBS_MOST_TAG_BYTES], const bbs_suite *suite, bbs_interface api, const char *ending);

/* Makes sure that the chain has `count` generators. They stay where they are until the next call. */
ZK_MUST_USE zk_status bbs_provide_generators(const bbs_generator **generators, zk_call *call, bbs_suite *suite,
                                             bbs_interface api, bbs_owner owner, size_t count);

/* hash_to_scalar, on the drafts' serialisation. Start with zk_expand_start. */
void bbs_hash_number(zk_expander *hash, size_t number);
void bbs_hash_scalar(zk_expander *hash, const scalar *k);
void bbs_hash_points(zk_expander *hash, const g1_point *points, size_t count);
void bbs_hash_finish_under(scalar *out, zk_expander *hash, zk_bytes tag);
void bbs_hash_finish(scalar *out, zk_expander *hash, const bbs_suite *suite, bbs_interface api, const char *ending);

void bbs_message_to_scalar(scalar *out, const bbs_suite *suite, bbs_interface api, zk_bytes message);

/* 48 random bytes modulo the order, as in the drafts, so that their vectors can stand in for the randomness. */
void bbs_random_scalar(scalar *out, zk_stream *rng);

/* The drafts refuse zero wherever they decode a scalar. */
ZK_MUST_USE zk_status bbs_read_scalar(zk_call *call, zk_bytes *from, scalar *out);
