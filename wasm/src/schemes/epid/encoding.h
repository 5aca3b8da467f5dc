/* EPID's encodings. A point is x and y, with no prefix. EPID builds G2 and GT on another tower of fields than a TPM
 * does, so their elements are converted when they are read and written. */
#pragma once

#include "pairing/codec.h"
#include "pairing/pairing.h"

enum {
    EPID_POINT_BYTES = 2 * CURVE_BYTES,
    EPID_GID_BYTES = 16,
    EPID_COUNTER_BYTES = 4,
    EPID_NONCE_BYTES = 32,
    EPID_MOST_TEXT_BYTES = 1120, /* the parameters, four points and an element of GT */
};

/* Values end to end, for a hash or a message. Start with a length of 0. */
typedef struct {
    size_t len;
    uint8_t data[EPID_MOST_TEXT_BYTES];
} epid_text;

void epid_add(epid_text *text, const void *data, size_t len);
void epid_add_number(epid_text *text, uint32_t number);
void epid_add_scalar(epid_text *text, const scalar *k);
void epid_add_point(epid_text *text, const g1_point *point);
void epid_add_twist_point(epid_text *text, const g2_point *point);
void epid_add_pairing(epid_text *text, const fp12 *value);

/* Adds n and g1, with which every hashed text starts. */
void epid_add_order_and_generator(epid_text *text);

ZK_INLINE zk_bytes epid_bytes_of(const epid_text *text) {
    return zk_view(text->data, text->len);
}

/* Both refuse the identity. */
ZK_MUST_USE zk_status epid_read_point(zk_call *call, zk_bytes *from, g1_point *out);
ZK_MUST_USE zk_status epid_read_twist_point(zk_call *call, zk_bytes *from, g2_point *out);

extern const uint8_t EPID_G2_BYTES[G2_BYTES];
void epid_twist_generator(g2_point *out);

/* A table of fields ends with an empty one. */
typedef struct {
    const char *name;
    size_t len;
} epid_field;

/* Takes these fields from the bytes, and adds them to the message. */
ZK_MUST_USE zk_status epid_write_fields(zk_call *call, zk_bytes *from, const epid_field *fields);

/* A group's gid gives these numbers. */
typedef enum { EPID_SHA256, EPID_SHA384, EPID_SHA512, EPID_SHA512_256, EPID_HASHES } epid_hash;

size_t epid_digest_len(epid_hash hash);

/* H: the digest of the parts, end to end, modulo n. */
void epid_hash_to_scalar(scalar *out, epid_hash hash, const zk_bytes *parts, size_t count);

/* point(m), which tries counter after counter. A TPM needs the one that fits. */
ZK_MUST_USE zk_status epid_hash_to_point_vartime(zk_call *call, g1_point *out, uint8_t counter[EPID_COUNTER_BYTES],
                                                 epid_hash hash, zk_bytes message);
