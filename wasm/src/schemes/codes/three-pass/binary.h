/* The three-pass family over GF(2): its key and round, and what each of its schemes must define.
 *
 * In all of them slot 0 binds the permutation sigma, and slots 1 and 2 differ by t = sigma(s). Challenge 2
 * opens those two and shows t, whose weight must be w. */
#pragma once

#include "codes/matrix.h"
#include "codes/shuffle.h"
#include "schemes/codes/round.h"

enum { CHALLENGE_MASK, CHALLENGE_MASKED_SECRET, CHALLENGE_WEIGHT };

typedef struct {
    code_round head;
    bit_vector mask;
    bit_vector z; /* the reply to CHALLENGE_MASKED_SECRET */
    bit_vector t;
    bit_vector content[CODE_MAX_SLOTS];
    shuffle sigma;
} binary_round;

typedef struct family_key {
    bit_vector y;
    bit_vector s;
    bit_matrix matrix;
    shuffler shuffler;
    binary_round rounds[ROUNDS_AT_ONCE];
} binary_key;

ZK_INLINE binary_round *binary_round_of(code_round *head) {
    return (binary_round *)head;
}

/* Sets the shape of a slot, and returns its vector to be filled. Slot 0 starts with sigma's seed. */
bit_vector *binary_content(binary_round *round, size_t slot, size_t len);

/* Fills slot 1 or 2 from the other and t. */
void binary_fill_from_other(const code_party *party, binary_round *round, size_t slot);

/* A vector of weight w. It uses `scratch`'s shuffle. */
void binary_draw_light(const code_party *party, bit_vector *out, zk_stream *stream, binary_round *scratch);

/* Expand the seeds of one or two rounds. */
void binary_draw_shuffles(code_party *party, binary_round *first, binary_round *second);
void binary_draw_masks(code_party *party, binary_round *first, binary_round *second);

/* Write and read the seeds that a reply to b starts with. */
void binary_write_seeds(const code_round *round, uint8_t b, zk_call *call);
ZK_MUST_USE zk_status binary_read_seeds(code_round *round, uint8_t b, zk_call *call, zk_bytes *from);

ZK_MUST_USE zk_status binary_read_vector(zk_call *call, zk_bytes *from, bit_vector *out, size_t len);

/* Reads t, and checks its weight. */
ZK_MUST_USE zk_status binary_read_t(const code_party *party, binary_round *round, zk_call *call, zk_bytes *from);

void binary_write_vector(zk_call *call, const char *field, const bit_vector *vector, size_t len);

/* H v for H = (I | R), and u G for G = (I | R). `out` is another vector. */
void binary_syndrome(code_party *party, bit_vector *out, const bit_vector *v);
void binary_encode(code_party *party, bit_vector *out, const bit_vector *u);

/* The scheme defines the rest, and family_write_reply and family_read_reply. */

/* Is y a noisy codeword a G + s, rather than the syndrome H s? */
extern const bool RELATION_USES_GENERATOR;

size_t relation_mask_bits(const code_party *party);

/* Fills slots 0 and 1 or 2, z and t, from the shuffle, the mask and `s`. Returns the slot left empty. */
size_t relation_fill(code_party *party, binary_round *round, const bit_vector *s);

bool relation_reply_has_mask(uint8_t b);

/* Fills the slots that b opens, from a reply whose seeds are expanded. */
void relation_rebuild(code_party *party, binary_round *round, uint8_t b);

/* Shows the masks under the scheme's own names. */
void relation_show_masks(code_party *party, binary_round *round);

/* Fills all of an honest round, for any s. */
void binary_fill_round(code_party *party, binary_round *round, const bit_vector *s);
