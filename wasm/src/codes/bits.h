/* Vectors over GF(2). Bit i is bit i % 8 of byte i / 8, so the bytes are already the packed form. */
#pragma once

#include "base/bytes.h"
#include "base/vector.h"

/* The longest code. A small device lowers it, since every vector is sized by it. */
#ifndef CODE_MAX_LENGTH
#ifdef __AVR__
#define CODE_MAX_LENGTH 1024
#else
#define CODE_MAX_LENGTH 4096
#endif
#endif

/* A word and a message side by side. */
enum { BITS_MAX_LENGTH = CODE_MAX_LENGTH + CODE_MAX_LENGTH / 2 };

/* A vector of `len` bits has zeros from there to the end of its last word. Later words mean nothing. */
typedef union {
    uint64_t word[BITS_MAX_LENGTH / 64];
    uint8_t byte[BITS_MAX_LENGTH / 8];
} bit_vector;

ZK_INLINE size_t bits_bytes(size_t len) {
    return (len + 7) / 8;
}

ZK_INLINE size_t bits_words(size_t len) {
    return (len + 63) / 64;
}

ZK_INLINE bool bits_get(const uint8_t *packed, size_t index) {
    return packed[index / 8] >> index % 8 & 1;
}

ZK_INLINE void bits_set(uint8_t *packed, size_t index) {
    packed[index / 8] |= (uint8_t)(1U << index % 8);
}

/* Visits the ones of a vector by rising index. After the last, `index` is at least the vector's length. */
typedef struct {
    size_t index;
    const uint64_t *words;
    size_t word_count;
    size_t word;
    uint64_t rest; /* of that word */
} bits_walk;

ZK_INLINE void bits_next_one(bits_walk *walk) {
    while (walk->rest == 0 && ++walk->word < walk->word_count) walk->rest = walk->words[walk->word];
    walk->index = 64 * walk->word + (walk->rest != 0 ? (size_t)__builtin_ctzll(walk->rest) : 0);
    walk->rest &= walk->rest - 1;
}

ZK_INLINE bits_walk bits_first_one(const bit_vector *vector, size_t len) {
    bits_walk walk = {0, vector->word, bits_words(len), 0, vector->word[0]};
    bits_next_one(&walk);
    return walk;
}

/* Clears the bits from `len` to the end of the word. */
void bits_trim(bit_vector *vector, size_t len);

void bits_add(bit_vector *out, const bit_vector *a, const bit_vector *b, size_t len);

/* out = in[start, start + len). They may be the same vector. */
void bits_slice(bit_vector *out, const bit_vector *in, size_t start, size_t len);

/* Puts `tail` after the first `len` bits of `vector`. */
void bits_append(bit_vector *vector, size_t len, const bit_vector *tail, size_t tail_len);

size_t bits_weight(const bit_vector *vector, size_t len);

/* Room for one bit by itself. After stores of fewer than 32 bits, some processors stall loads from nearby. */
#ifdef __AVR__
typedef uint8_t bit_cell;
#else
typedef uint32_t bit_cell;
#endif

/* To and from a cell for each bit, which is the cell's top bit. `cells` has room for a whole number of words. */
void bits_spread(bit_cell *cells, const bit_vector *in, size_t len);
void bits_gather(bit_vector *out, const bit_cell *cells, size_t len);
