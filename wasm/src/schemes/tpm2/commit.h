/* TPM2_Commit as a chip has it, from both sides. It multiplies any point P1 that the host names. */
#pragma once

#include "schemes/tpm2/client.h"

/* s2 is a counter and a basename. */
enum { TPM_MOST_S2_BYTES = 128 };

/* J is the point that s2 hashes to. With an empty s2 there is none. */
ZK_MUST_USE zk_status tpm_client_send_commit(const tpm_client *client, zk_call *call, const g1_point *P1, zk_bytes s2,
                                             const g1_point *J);

/* The step "commit" of a software TPM that takes any point, as a chip does. */
zk_status software_tpm_commit_to_any(void *state, zk_call *call);

/* The `init` of a software TPM whose scheme hashes the nonce at its full length. */
zk_status software_tpm_pad_nonces(void *state, zk_call *call, zk_bytes params);
