/* The hashes and small computations that two roles must do alike. */
#pragma once

#include "bigint/power.h"
#include "hash/tagged.h"
#include "schemes/rsa-daa/messages.h"

/* A table for secret exponents has a window of one bit less than RSA_TABLE_WINDOW. */
enum {
    RSA_KEY_ID_BYTES = 32,
    RSA_TABLE_CHUNKS = 8,
    RSA_TABLE_SPACING = (MASK_E_BLINDING > MASK_V ? MASK_E_BLINDING : MASK_V) / 64 * 8 + 8,
#ifdef ZK_ON_CHIP
    RSA_TABLE_WINDOW = 5
#else
    RSA_TABLE_WINDOW = 7
#endif
};

#define RSA_OAEP_LABEL "DAA-JOIN"

/* E0, the least value of e. */
extern const big RSA_LEAST_E;

/* Powers of a base modulo n, for every exponent that fits a field. Departure: Chen, Page and Smart time the
 * scheme without tables. It points into itself, so it must not be moved. */
typedef struct {
    power_table table;
    residue storage[RSA_TABLE_CHUNKS << (RSA_TABLE_WINDOW - 1)];
} rsa_table;

void rsa_table_build(rsa_table *table, exponent_kind kind, const big *base, const modulus *n);

ZK_INLINE power_term rsa_tabled(const rsa_table *table, const big *exponent) {
    return tabled_power(&table->table, exponent);
}

ZK_INLINE secret_term rsa_secret_tabled(const rsa_table *table, const big *exponent, size_t bits) {
    return secret_tabled_power(&table->table, exponent, bits);
}

/* n and Gamma are odd, and they and rho have their exact lengths. */
ZK_MUST_USE zk_status rsa_check_lengths(zk_call *call, const rsa_key *par);

/* 1 < x < Gamma and x^rho = 1. */
ZK_MUST_USE zk_status rsa_check_member(zk_call *call, const big *x, const modulus *Gamma, const big *rho);

/* 0 < x < n and gcd(x, n) = 1. */
ZK_MUST_USE zk_status rsa_invert_unit(zk_call *call, big *inverse, const big *x, const big *n);

/* f0 + 2^L_F f1 mod rho. */
void rsa_join_halves(big *f, const rsa_triple *halves, const big *rho);

/* N^-c zeta^(s_f0 + 2^L_F s_f1), for members N and zeta. */
void rsa_recommit_pseudonym(big *out, const big *N, const big *c, const big *zeta, const rsa_triple *s,
                            const modulus *Gamma, const big *rho);

/* An integer enters a hash as its shortest big-endian string. Whoever checks the hash must know the integer, so this
 * declassifies it. */
void rsa_hash_add_number(zk_sha256 *hash, const big *number);
void rsa_hash_finish(zk_sha256 *hash, big *out, size_t bits);

/* Each of these reads the other values that it covers from the record. */
void rsa_join_host_hash(rsa_join *join, const uint8_t id[RSA_KEY_ID_BYTES]); /* sets c_h */
void rsa_join_challenge(big *c, const rsa_join *join);
void rsa_endorsement(big *a_U, const rsa_join *join, const uint8_t n_e[RSA_SEALED_BYTES]);
void rsa_issue_challenge(big *c2, const rsa_join *join, const uint8_t id[RSA_KEY_ID_BYTES], const big *commitment);
void rsa_sign_host_hash(rsa_signature *signature, const uint8_t id[RSA_KEY_ID_BYTES], const zk_bytes *basename,
                        const uint8_t nonce[RSA_NONCE_BYTES]); /* sets c_h */
void rsa_sign_challenge(big *c, const rsa_signature *signature, zk_bytes message);

/* Q = Z / (U S^v''), of which A is the e-th root. U and S are units. */
void rsa_credential_power(big *Q, const rsa_join *join, const rsa_key *key, const modulus *n);

/* Hands a value to an inspected run. */
void rsa_show(const zk_call *call, const char *name, const big *number);
