/* The issuer's public key, as a role that relies on it holds it. */
#pragma once

#include "schemes/rsa-daa/protocol.h"

typedef struct {
    bool present;
    rsa_key key;
    uint8_t id[RSA_KEY_ID_BYTES];
    modulus n;
    modulus Gamma;
    big cofactor; /* (Gamma - 1) / rho */
} rsa_public;

/* The tables that the host and the verifier both use. */
typedef struct {
    rsa_table g1, g, h, h_inverse;
} rsa_commitment_tables;

/* Makes every check of a key but its primes and its proof, and then keeps it. */
ZK_MUST_USE zk_status rsa_public_set(rsa_public *public, zk_call *call, const rsa_key *key);

/* Pins the first key that passes those checks, and after that accepts no other. */
ZK_MUST_USE zk_status rsa_trust(rsa_public *public, zk_call *call, zk_bytes encoded);

void rsa_public_save(const rsa_public *public, zk_call *call);
ZK_MUST_USE zk_status rsa_public_load(rsa_public *public, zk_call *call, zk_bytes *saved);

/* Departure: the issuer's name and a verifier's basename are hashed apart. With one hash, a verifier that
 * takes the issuer's name sees the pseudonym that the issuer knows. */
void rsa_issuer_base(big *zeta, const rsa_public *public, zk_bytes name);
void rsa_verifier_base(big *zeta, const rsa_public *public, zk_bytes basename);

void rsa_commitment_tables_build(rsa_commitment_tables *tables, exponent_kind kind, const rsa_public *public);
