/* Every message is a row of big-endian numbers of fixed widths. A layout says where each lies in a record. */
#pragma once

#include "base/role.h"
#include "bigint/big.h"
#include "hash/sha256.h"
#include "schemes/rsa-daa/lengths.h"

/* A layout is a list of these, ended by one without a name. */
typedef struct {
    const char *name;
    size_t bits;
    size_t offset;
} rsa_field;

/* The issuer's public key. g1 is the paper's g'. */
typedef struct {
    big n, g1, g, h, S, Z, R0, R1, gamma, Gamma, rho;
} rsa_key;

/* The TPM's three secrets, or their masks, or the responses for them. */
typedef struct {
    big f0, f1, v;
} rsa_triple;

/* These index the host's secrets, masks and responses in a signature: e - E0, e^2, w, e w, r and e r. */
enum { RSA_E, RSA_EE, RSA_W, RSA_EW, RSA_R, RSA_ER, RSA_HOST_SECRETS };

/* What a role knows of one Join. v2 is v'', c2 is c', and a name with _mask has a tilde in the paper. */
typedef struct {
    rsa_key par; /* a TPM gets only n, R0, R1, S, Gamma and rho */
    big counter, zeta, EK, U, N, U_mask, N_mask;
    big n_i, sealed, c_h, c, n_t, a_U, n_h;
    rsa_triple s;
    big A, e, v2, c2, s_e;
} rsa_join;

/* What a role knows of one signature. */
typedef struct {
    big zeta, T1, T2, N, T1_mask, T2_mask, T3_mask, N_mask, c_h, c, n_t;
    rsa_triple s;
    big s_host[RSA_HOST_SECRETS];
} rsa_signature;

/* These layouts describe an rsa_key. */
extern const rsa_field RSA_PUBLIC_KEY[], RSA_PARAMETERS[];

/* This layout describes an rsa_triple. */
extern const rsa_field RSA_LEAKED_KEY[];

/* These layouts describe an rsa_join. */
extern const rsa_field RSA_ENDORSEMENT_KEY[], RSA_JOIN_COMMAND[], RSA_JOIN_REQUEST[], RSA_JOIN_CHALLENGE[],
    RSA_JOIN_COMMITMENT[], RSA_PROVE_COMMAND[], RSA_JOIN_PROOF[], RSA_JOIN_RESPONSE[], RSA_CREDENTIAL[],
    RSA_STORE_COMMAND[], RSA_KEPT_CREDENTIAL[];

/* These layouts describe an rsa_signature. */
extern const rsa_field RSA_COMMIT_COMMAND[], RSA_SIGN_COMMITMENT[], RSA_SIGN_COMMAND[], RSA_SIGN_RESPONSE[],
    RSA_SIGNATURE[];

void rsa_write_number(zk_call *call, const char *name, const big *number, size_t bits);
void rsa_write(zk_call *call, const rsa_field *layout, const void *record);

ZK_INLINE zk_status rsa_send(zk_call *call, const char *name, const rsa_field *layout, const void *record) {
    rsa_write(call, layout, record);
    return zk_send(call, name);
}

/* These refuse a number of too many bits. That is the range check on which the proofs' soundness rests. */
ZK_MUST_USE zk_status rsa_read_number(zk_call *call, zk_bytes *from, big *number, size_t bits);
ZK_MUST_USE zk_status rsa_read(zk_call *call, zk_bytes *from, const rsa_field *layout, void *record);
ZK_MUST_USE zk_status rsa_read_all(zk_call *call, zk_bytes from, const rsa_field *layout, void *record);

/* Adds the encoded record, of at most a public key's size, as one argument of a tagged hash. */
void rsa_hash_add_record(zk_sha256 *hash, const rsa_field *layout, const void *record);
