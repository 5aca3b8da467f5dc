/* Parameters and keys of the three-pass schemes over a binary code of length n and dimension n / 2. */
#pragma once

#include "base/call.h"
#include "codes/matrix.h"
#include "codes/shuffle.h"

enum { CODE_SEED_BYTES = 16, CODE_SECRET_BYTES = 32, CODE_MAX_HASH_BYTES = 32, CODE_MAX_LABEL_BYTES = 64 };

/* The first byte of every hash input. */
typedef enum { TAG_MATRIX, TAG_KEY, TAG_COINS, TAG_PERM, TAG_MASK, TAG_COMMIT } code_tag;

typedef struct {
    uint16_t n;
    uint16_t k;
    uint16_t w;
    uint16_t hash_bytes; /* in a commitment and in a salt */
    uint16_t rounds;
    uint8_t label[CODE_MAX_LABEL_BYTES]; /* scheme/set/kind and a zero byte */
    size_t label_len;
} code_params;

/* A public key, with everything that both roles derive from it. */
typedef struct {
    code_params params;
    bool present;
    uint8_t matrix_seed[CODE_SEED_BYTES];
    bit_vector y;
    bit_matrix matrix;
    shuffler shuffler;
} code_key;

typedef struct {
    uint8_t seed[CODE_SECRET_BYTES];
    bit_vector s;
} code_secret;

/* Starts Xof(tag, ...); the caller absorbs the rest. */
void code_stream_start(zk_stream *stream, code_tag tag);

ZK_MUST_USE zk_status code_key_init(code_key *key, zk_call *call, zk_bytes params);
void code_key_release(code_key *key);

/* Derives s and the public key from `secret->seed`. `scratch` has room for n numbers. */
void code_key_derive(code_key *key, code_secret *secret, uint16_t *scratch);

void code_key_write(const code_key *key, zk_call *call);

/* Reads a public key that fills `encoded`. Once there is a key, only the same one is accepted. */
ZK_MUST_USE zk_status code_key_trust(code_key *key, zk_call *call, zk_bytes encoded);

ZK_MUST_USE zk_status code_read_vector(zk_call *call, zk_bytes *from, bit_vector *out, size_t len);

/* Reads a vector of n bits that must have weight w. */
ZK_MUST_USE zk_status code_read_light_vector(zk_call *call, zk_bytes *from, bit_vector *out, const code_params *params);

void code_write_vector(zk_call *call, const char *field, const bit_vector *vector, size_t len);
