/* The six sets of CROSS 2.2 in category 1. RSDP is RSDP(G) with m = n, so one description serves both problems. */
#pragma once

#include "base/bytes.h"

/* A small device lowers it, since the tree and the responses are sized by it. */
#ifndef CROSS_MAX_ROUNDS
#define CROSS_MAX_ROUNDS 520
#endif

enum {
    CROSS_SEED_BYTES = 16,
    CROSS_DIGEST_BYTES = 32, /* the salt and the seeds of keys too */
    CROSS_MAX_N = 128,
};

/* A prime just below 2^bits. */
typedef struct {
    uint16_t q;
    uint8_t bits;
} cross_modulus;

typedef struct {
    cross_modulus p;
    cross_modulus z;
    uint8_t g; /* it has order z modulo p */
    uint8_t n;
    uint8_t k;
    uint8_t m;
    uint16_t exponent_bytes; /* the blocks that exponents, a mask, W and V are drawn from */
    uint16_t mask_bytes;
    uint16_t w_bytes;
    uint16_t v_bytes;
} cross_problem;

typedef struct {
    const char *name;
    const cross_problem *problem;
    uint16_t t;           /* rounds */
    uint16_t w;           /* those that a seed answers */
    uint16_t slots;       /* for the path, and for the proof */
    uint16_t alpha_bytes; /* the blocks that the two challenges are drawn from */
    uint16_t b_bytes;
    bool is_fast; /* it has four quarters in place of a tree */
} cross_set;

/* The set of this name, or NULL. */
const cross_set *cross_set_named(zk_bytes name);

ZK_INLINE size_t cross_packed_bytes(size_t count, cross_modulus modulus) {
    return (count * modulus.bits + 7) / 8;
}
