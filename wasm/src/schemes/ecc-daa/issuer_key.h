/* The issuer's public key (X, Y), with a proof that the issuer knows x and y, which the paper lacks. */
#pragma once

#include "pairing/pairing.h"
#include "schemes/ecc-daa/protocol.h"

typedef struct {
    uint8_t xy[DAA_XY_BYTES];
    scalar h;
    scalar s[2];
} daa_public_key;

/* A key that passed its checks, ready to test credentials. */
typedef struct {
    bool present;
    daa_public_key key;
    pairing_lines x_lines;
    pairing_lines y_lines;
    pairing_lines generator_lines;
} daa_trusted_key;

/* `secret` is x and y. */
void daa_public_key_make(daa_public_key *out, const scalar secret[2], zk_stream *rng);
void daa_public_key_write(zk_call *call, const daa_public_key *key);

/* Checks a key and keeps it. Once there is a key, only the same X and Y are accepted. */
ZK_MUST_USE zk_status daa_trust(daa_trusted_key *trusted, zk_call *call, zk_bytes encoded);

void daa_trusted_key_save(const daa_trusted_key *trusted, zk_call *call);
ZK_MUST_USE zk_status daa_trusted_key_load(daa_trusted_key *trusted, zk_call *call, zk_bytes *saved);

/* Checks e(A, Y) = e(B, P2) and e(A + D, X) = e(C, P2). */
ZK_MUST_USE zk_status daa_check_credential(const daa_trusted_key *trusted, zk_call *call,
                                           const g1_point credential[DAA_CREDENTIAL_POINTS]);
