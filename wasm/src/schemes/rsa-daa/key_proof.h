/* The proof that each element of the issuer's key is a power of its base, without which a dishonest issuer
 * could see through the host's blinding. The prover chose n, so each challenge has one bit, and each of the
 * six logarithms takes L_H rounds. Both sides report their progress. */
#pragma once

#include "schemes/rsa-daa/issuer_key.h"

ZK_MUST_USE zk_status rsa_key_proof_write(zk_call *call, const rsa_secret *secret, const rsa_public *public);

/* The check also tests that Gamma and rho are primes. */
ZK_MUST_USE zk_status rsa_key_proof_check(zk_call *call, const rsa_public *public, zk_bytes proof);
