/* What both roles of the lattice protocols of Boorghany and Jalili (2014) use: hashes and inspection. */
#pragma once

#include "base/role.h"

enum { LATTICE_SEED_BYTES = 32 };

/* The first byte of every hash input. The build uses 21 for the commitment's key. */
typedef enum { XOF_SYSTEM = 16, XOF_KEY, XOF_COINS, XOF_CHALLENGE, XOF_FIRST } xof_tag;

/* Starts Xof(tag, label ...); the caller absorbs the rest. */
void xof_start(zk_stream *stream, xof_tag tag, const char *label);

/* Xof(tag, label || seed), ready to be read. The seed may be NULL. */
void xof_expand(zk_stream *stream, xof_tag tag, const char *label, const uint8_t *seed);

ZK_INLINE void show_value(const zk_call *call, const char *name, zk_value_type type, const void *data, size_t count) {
    if (zk_inspected(call)) zk_show(name, type, data, count);
}

ZK_INLINE void show_number(const zk_call *call, const char *name, int32_t number) {
    show_value(call, name, ZK_AS_I32, &number, 1);
}

/* This is a macro so that a card does not hold the sentences in its RAM. */
#define SHOW_OUTCOME(call, sentence) \
    do { \
        if (zk_inspected(call)) zk_show("outcome", ZK_AS_TEXT, sentence, strlen(sentence)); \
    } while (0)

/* Shows up to 1024 signed bytes. */
void show_tiny(const zk_call *call, const char *name, const int8_t *values, size_t count);

/* Shows up to 1024 coefficients of a polynomial that is given as in lattice/sparse.h. */
void show_sparse(const zk_call *call, const char *name, size_t n, const uint16_t *exponents, size_t weight);
