/* What the issuers of ECC-DAA, ECDAA and DAA_OPT share. An issuer's key is points of G2, with a proof that it knows
 * their logarithms. Its members are named by points of G1. */
#pragma once

#include "pairing/codec.h"
#include "pairing/hash.h"
#include "pairing/show.h"
#include "schemes/daa/key_lines.h"
#include "schemes/daa/members.h"

enum { DAA_MAX_GENERATORS = 2, DAA_UNCOMPRESSED = 4 };

typedef struct {
    const char *tag; /* the proof's hash starts with it */
    size_t count;
    const char *points[DAA_KEY_MAX_POINTS]; /* the names of the fields */
    const char *responses[DAA_KEY_MAX_POINTS];
    const char *secrets[DAA_KEY_MAX_POINTS]; /* an inspected run shows the secrets under these names */
    void (*derive_generators)(g1_point generators[DAA_MAX_GENERATORS]); /* NULL if P1 is the only one */

    /* A form that another program defines may differ in these. */
    bool is_prefixed; /* each point follows the byte 04 */
    bool negates_generator;
    void (*challenge)(scalar *h, const g2_point *generator, const g2_point *points, const g2_point *commitments);
} daa_key_shape;

/* The scheme that the module is built from defines this. */
extern const daa_key_shape DAA_KEY_SHAPE;

typedef struct {
    uint8_t points[DAA_KEY_MAX_POINTS * G2_BYTES];
    scalar h;
    scalar s[DAA_KEY_MAX_POINTS];
    g1_point generators[DAA_MAX_GENERATORS]; /* everyone derives them, so they are never sent */
} daa_public_key;

/* This is the first member of a scheme's issuer, whose `init` starts the list of members. */
typedef struct {
    bool has_key;
    scalar secret[DAA_KEY_MAX_POINTS];
    daa_public_key key;
    zk_list members;
} daa_issuer;

void daa_key_generator(g2_point *generator);

ZK_MUST_USE zk_status daa_generate_key(void *state, zk_call *call);
ZK_MUST_USE zk_status daa_send_public_key(void *state, zk_call *call);
ZK_MUST_USE zk_status daa_admit(void *state, zk_call *call);
ZK_MUST_USE zk_status daa_send_members(void *state, zk_call *call);
void daa_issuer_save(const void *state, zk_call *call);
ZK_MUST_USE zk_status daa_issuer_load(void *state, zk_call *call, zk_bytes *saved);

/* A key that passed its checks, ready to test credentials. */
typedef struct {
    bool present;
    daa_public_key key;
    daa_key_lines lines;
} daa_trusted_key;

/* Checks a key and keeps it. Once there is a key, only the same points are accepted. */
ZK_MUST_USE zk_status daa_trust(daa_trusted_key *trusted, zk_call *call, zk_bytes encoded);

/* The same for a key over any generator of G2. It may come without its proof, from a source that has checked that. */
ZK_MUST_USE zk_status daa_trust_group_key(daa_trusted_key *trusted, zk_call *call, zk_bytes encoded,
                                          const g2_point *generator);

/* The step "trust" serves any role whose state starts with a daa_trusted_key. */
ZK_MUST_USE zk_status daa_trust_input(void *state, zk_call *call);

void daa_trusted_key_save(const daa_trusted_key *trusted, zk_call *call);
ZK_MUST_USE zk_status daa_trusted_key_load(daa_trusted_key *trusted, zk_call *call, zk_bytes *saved);
