/* Blind issuance: the prover commits to its own values with a proof, and the signer signs what it cannot see. */
#pragma once

#include "schemes/bbs/signature.h"

enum { BBS_BARE_COMMITMENT_BYTES = G1_BYTES + 2 * SCALAR_BYTES };

/* `own` is the prover's values, from its blind on. It draws their masks, and writes the commitment with its proof. */
void bbs_commit(zk_call *call, const bbs_layout *layout, bbs_value *own);

/* The commitment must have the length that the layout gives it. */
ZK_MUST_USE zk_status bbs_check_commitment(zk_call *call, const bbs_layout *layout, zk_bytes commitment, g1_point *C);

/* `values` is the signer's. C may be the identity. With pseudonyms, `entropy` is added to the prover's last secret. */
void bbs_sign_blindly(bbs_signature *signature, const bbs_layout *layout, const scalar *secret, const bbs_value *values,
                      const g1_point *C, const scalar *entropy);
