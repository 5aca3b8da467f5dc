/* The rogue list: the secrets f of broken TPMs, in RSA_RHO_BYTES each. */
#pragma once

#include "schemes/rsa-daa/public_key.h"

/* A step whose inputs are a TPM's leaked key and its host's credential. Lists f if they fit together. */
ZK_MUST_USE zk_status rsa_rogues_add_leak(zk_buffer *list, zk_call *call, const rsa_public *public);

/* A step whose input is entries that someone else has checked. It does not look for repeats. */
ZK_MUST_USE zk_status rsa_rogues_import(zk_buffer *list, zk_call *call, const rsa_public *public);

/* Refuses a pseudonym N = zeta^f for a listed f. */
ZK_MUST_USE zk_status rsa_rogues_check(const zk_buffer *list, zk_call *call, const rsa_public *public, const big *zeta,
                                       const big *N);
