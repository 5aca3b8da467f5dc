/* The issuer's key in the pairing-based schemes: points of G2, with a proof that it knows their logarithms. */
#pragma once

#include "pairing/codec.h"
#include "pairing/hash.h"
#include "pairing/show.h"
#include "schemes/daa/key_lines.h"

enum { DAA_MAX_GENERATORS = 2 };

typedef struct {
    const char *tag; /* of the proof's hash */
    size_t count;
    const char *points[DAA_KEY_MAX_POINTS]; /* the names of the fields */
    const char *responses[DAA_KEY_MAX_POINTS];
    const char *secrets[DAA_KEY_MAX_POINTS];                            /* as an inspected run shows them */
    void (*derive_generators)(g1_point generators[DAA_MAX_GENERATORS]); /* NULL if P1 is the only one */
} daa_key_shape;

/* Defined by the scheme that the module is built from. */
extern const daa_key_shape DAA_KEY_SHAPE;

typedef struct {
    uint8_t points[DAA_KEY_MAX_POINTS * G2_BYTES];
    scalar h;
    scalar s[DAA_KEY_MAX_POINTS];
    g1_point generators[DAA_MAX_GENERATORS]; /* everyone derives them, so they are never sent */
} daa_public_key;

typedef struct {
    bool present;
    scalar secret[DAA_KEY_MAX_POINTS];
    daa_public_key key;
} daa_key_pair;

/* Steps of an issuer whose state starts with a daa_key_pair. */
ZK_MUST_USE zk_status daa_generate_key(void *state, zk_call *call);
ZK_MUST_USE zk_status daa_send_public_key(void *state, zk_call *call);

void daa_key_pair_save(const daa_key_pair *pair, zk_call *call);
ZK_MUST_USE zk_status daa_key_pair_load(daa_key_pair *pair, zk_call *call, zk_bytes *saved);

/* A key that passed its checks, ready to test credentials. */
typedef struct {
    bool present;
    daa_public_key key;
    daa_key_lines lines;
} daa_trusted_key;

/* Checks a key and keeps it. Once there is a key, only the same points are accepted. */
ZK_MUST_USE zk_status daa_trust(daa_trusted_key *trusted, zk_call *call, zk_bytes encoded);

void daa_trusted_key_save(const daa_trusted_key *trusted, zk_call *call);
ZK_MUST_USE zk_status daa_trusted_key_load(daa_trusted_key *trusted, zk_call *call, zk_bytes *saved);
