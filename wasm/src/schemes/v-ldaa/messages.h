/* The layout of every message. Only a basename varies in length, and it always comes first, after its length. */
#pragma once

#include "schemes/v-ldaa/hash.h"
#include "schemes/v-ldaa/sets.h"

typedef enum {
    VL_PUBLIC_KEY,
    VL_ENDORSEMENT_KEY,
    VL_JOIN_CHALLENGE,
    VL_JOIN_COMMAND,
    VL_JOIN_REQUEST,
    VL_SEALED_CREDENTIAL,
    VL_CREDENTIAL,
    VL_PSEUDONYM_COMMAND,
    VL_PSEUDONYM,
    VL_ATTEST_COMMAND,
    VL_ATTEST_SHARE,
    VL_CERTIFICATE,
    VL_SIGN_COMMAND,
    VL_SIGNATURE,
    VL_SHORT_SIGNATURE,
    VL_ORDER,
    VL_CONFIRMATION,
} vl_message;

enum { VL_MOST_FIELDS = 10, VL_TAG_BYTES = 32 };

/* Where the fields are. A proof is two of them: its seed, and its responses. */
enum { KEY_SET, KEY_SEED, KEY_B, KEY_U_RA };
enum { JOIN_CT, JOIN_U_HOST, JOIN_HOST_SEED, JOIN_HOST_Z };
enum { REQUEST_SID, REQUEST_U_HOST, REQUEST_HOST_SEED, REQUEST_HOST_Z, REQUEST_U_TPM };
enum { ATTEST_BSN, ATTEST_DIGEST, ATTEST_SHARE };
enum { CERT_BSN, CERT_NYM, CERT_REV_SEED, CERT_REV_Z, CERT_T, CERT_SEED, CERT_Z_TPM, CERT_Z_HOST };
enum { SHORT_BSN, SHORT_ID, SHORT_SEED, SHORT_Z };
enum { ORDER_BSN, ORDER_NYM, ORDER_SEED, ORDER_Z };

typedef struct {
    zk_bytes at[VL_MOST_FIELDS];
} vl_fields;

/* The bytes from one field to another, with both. */
ZK_INLINE zk_bytes vl_span(const vl_fields *fields, size_t first, size_t last) {
    zk_bytes end = fields->at[last];
    return zk_view(fields->at[first].data, (size_t)(end.data - fields->at[first].data) + end.len);
}

/* The size leaves out the basename and its length. */
size_t vl_message_bytes(const vl_set *set, vl_message kind);

/* Cuts a message into its fields, and refuses a wrong length. */
ZK_MUST_USE zk_status vl_parse(const vl_set *set, zk_call *call, vl_message kind, zk_bytes message, vl_fields *fields);

/* Ends a step with the message that the pieces make up. No field may lie across two pieces. */
zk_status vl_send(const vl_set *set, zk_call *call, vl_message kind, const zk_bytes *pieces, size_t count);

/* Passes the step's first input on, if its length is right. */
ZK_MUST_USE zk_status vl_relay(const vl_set *set, zk_call *call, vl_message kind);
