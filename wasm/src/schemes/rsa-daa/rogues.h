/* The rogue list: the secrets f of broken TPMs, in RSA_RHO_BYTES each. */
#pragma once

#include "schemes/daa/revoked.h"
#include "schemes/rsa-daa/public_key.h"

/* A step whose inputs are a TPM's leaked key and its host's credential. Lists f if they fit together. */
ZK_MUST_USE zk_status rsa_rogues_add_leak(rogue_list *list, zk_call *call, const rsa_public *public);

/* A step whose input is entries that someone else has checked. It does not look for repeats. */
ZK_MUST_USE zk_status rsa_rogues_import(rogue_list *list, zk_call *call, const rsa_public *public);

/* Refuses a pseudonym N = zeta^f for a listed f. */
ZK_MUST_USE zk_status rsa_rogues_check(const rogue_list *list, zk_call *call, const rsa_public *public, const big *zeta,
                                       const big *N);

/* The step "screen": the same search, for a subject that was reported. */
ZK_MUST_USE zk_status rsa_rogues_screen(const rogue_list *list, zk_call *call, const rsa_public *public);

/* The step "pseudonyms": names zeta^f for each listed f. */
ZK_MUST_USE zk_status rsa_rogues_send_powers(const rogue_list *list, zk_call *call, const rsa_public *public,
                                             const big *zeta);
