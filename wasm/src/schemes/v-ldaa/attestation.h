/* The relation that a certificate proves, which prover and verifier both evaluate. It follows del Pino, Lyubashevsky
 * and Seiler (2018), with the commitments of Baum et al. (2018): t1_j = a1 . r_j and t2_j = a2 . r_j + i delta^j.
 *
 *   Pi1  the commitments open, and each value is delta times the last
 *   Pi2  sigma5(i) = i, so that i lies in the field of tags
 *   Pi3  a_bar . s1 + (b + t2) . s2 + a2' . s3 - a_H . e_H - a_T . e_T = u
 *   nym  D e0 + e' = nym
 *
 * The host's witness, masks and responses are laid out as r_0 ... r_(k-1), sigma5(r_0), e_H, s and s3. The TPM's are
 * e0, e1 and e'. */
#pragma once

#include "schemes/v-ldaa/messages.h"
#include "schemes/v-ldaa/proof.h"

enum { VL_OPENING_POLYS = 4, VL_SIGMA = 5 };

/* Where each part of the host's vector starts, in integers. */
typedef struct {
    size_t conjugate;
    size_t host_key;
    size_t s;
    size_t s3;
} vl_places;

vl_places vl_places_of(const vl_party *party);

/* pair += (a1 . r, a2 . r), for an r with coefficients of at most 2^bits. */
void vl_add_commitment(const vl_party *party, int64_t *pair, const int64_t *r, unsigned bits);

/* Pi3's row on s and s3. The first takes its space, and the second fills it in from the commitments. */
void vl_take_credential_row(const vl_party *party, spectrum row[VL_MOST_ROW]);
void vl_fill_credential_row(const vl_party *party, spectrum row[VL_MOST_ROW], const int64_t *commitments);

/* The left sides on the host's vector, in scratch space: a pair for each commitment, one for sigma5 of the first, and
 * then the host's share of Pi3. */
int64_t *vl_host_images(const vl_party *party, const spectrum row[VL_MOST_ROW], const int64_t *x);

ZK_INLINE int64_t *vl_host_share(const vl_party *party, int64_t *images) {
    return images + 2 * (party->set.k + 1) * party->ring.element_words;
}

/* hd, in two steps: all that comes before the challenge in a certificate, and the rows of Pi1 and Pi2. */
void vl_start_host_digest(zk_stream *hash, zk_bytes head);
void vl_finish_host_digest(const vl_party *party, const zk_stream *started, uint8_t out[VL_DIGEST_BYTES],
                           int64_t *images);

/* Adds the TPM's terms of Pi3 and of the pseudonym to a pair of elements, under the party's current base. */
void vl_add_tpm_images(const vl_party *party, int64_t *pair, const int64_t *x);

/* The challenge's seed, in two steps, since the TPM's attempts differ only in that pair. */
void vl_start_attest_seed(const vl_party *party, zk_stream *hash, zk_bytes basename, zk_bytes host_digest,
                          zk_bytes nym);
void vl_finish_attest_seed(const vl_party *party, const zk_stream *started, uint8_t out[VL_DIGEST_BYTES],
                           int64_t *pair);

/* Each of a certificate's two signatures has its own timer. */
typedef struct {
    vl_timer revocation;
    vl_timer attestation;
} vl_certificate_timers;

/* Checks a parsed certificate. It leaves the party's base at its basename, and its pseudonym in `nym`. */
ZK_MUST_USE zk_status vl_check_certificate(vl_party *party, zk_call *call, const vl_fields *certificate, int64_t *nym,
                                           vl_certificate_timers timers);

void vl_certificate_id(uint8_t out[VL_DIGEST_BYTES], zk_bytes certificate);

/* mu, which is what the TPM signs. */
void vl_signed_digest(uint8_t out[VL_DIGEST_BYTES], const uint8_t certificate_id[VL_DIGEST_BYTES], zk_bytes message);
