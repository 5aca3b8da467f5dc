/* A credential is a tag i and a short s with [a_bar | b + i g] . s = u + u_T + u_H. Tags lie in the field of the
 * i0 + i1 X^(d/2), so that any two differ by a unit. */
#pragma once

#include "schemes/v-ldaa/messages.h"
#include "schemes/v-ldaa/party.h"

typedef struct {
    uint128 i0;
    uint128 i1;
} vl_tag;

_Static_assert(sizeof(vl_tag) == VL_TAG_BYTES, "a tag is sent as it lies in memory");

/* The k elements i delta^j, in scratch space. */
int64_t *vl_tag_multiples(const vl_party *party, vl_tag tag);

/* Fills row[0] to row[k + 1] with [a_bar | b + shifts], where the shifts start `stride` elements apart. The caller
 * provides the space for the last k. */
void vl_fill_issuer_row(const vl_party *party, spectrum *row, const int64_t *shifts, size_t stride);

/* Turns a perturbation s into a preimage of `target`. */
void vl_complete_preimage(vl_party *party, const trapdoor *door, int64_t *s, vl_tag tag, const int64_t *target);

/* Samples s until it is short enough. */
void vl_sample_credential(vl_party *party, const trapdoor *door, int64_t *s, vl_tag tag, const int64_t *target);

/* Makes a trapdoor and the key x_RA for orders, and adopts the public key that goes with them. */
void vl_generate_issuer_key(vl_party *party, trapdoor *door, int64_t *order_key, zk_stream *rng);

/* Decodes a credential, and checks that it is one for `target`. */
ZK_MUST_USE zk_status vl_check_credential(const vl_party *party, zk_call *call, zk_bytes credential,
                                          const int64_t *target, vl_tag *tag, int64_t *s);

/* The message, in scratch space. */
uint8_t *vl_encode_credential(const vl_party *party, vl_tag tag, const int64_t *s);

void vl_show_credential(const vl_party *party, const zk_call *call, vl_tag tag, const int64_t *s);
