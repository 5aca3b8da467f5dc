/* The secret half of the issuer's key, and the making of both halves. */
#pragma once

#include "bigint/factors.h"
#include "schemes/rsa-daa/public_key.h"

/* g and h to the base g', S and Z to h, and R0 and R1 to S. */
enum { RSA_KEY_LOGS = 6 };

typedef struct {
    factored_modulus factors;
    big half[2]; /* p' and q' */
    big order;   /* m = p'q', the number of squares modulo n */
    big log[RSA_KEY_LOGS];
} rsa_secret;

/* `primes` holds p, q, Gamma and rho. With NULL it searches for new ones, and reports its progress. */
ZK_MUST_USE zk_status rsa_key_generate(rsa_secret *secret, rsa_public *public, zk_call *call, const zk_bytes *primes);

void rsa_secret_save(const rsa_secret *secret, zk_call *call);
ZK_MUST_USE zk_status rsa_secret_load(rsa_secret *secret, zk_call *call, zk_bytes *saved, const rsa_key *key);

/* Tests whether a unit is a square modulo both primes. */
bool rsa_is_square(const rsa_secret *secret, const big *x);
