/* Polynomials modulo x^n + 1 with few terms, each 1 or -1. Their products need no multiplication. */
#pragma once

#include "hash/stream.h"

enum { SPARSE_MAX_DEGREE = 4096 };

/* Term k is x^exponents[k], with an exponent below 2n: one of n or more makes it negative, as x^n = -1.
 * Drawing needs room for n exponents. */
void sparse_draw(uint16_t *exponents, uint16_t n, uint16_t weight, zk_stream *stream);
void sparse_draw_signed(uint16_t *exponents, uint16_t n, uint16_t weight, zk_stream *stream);

void sparse_expand(int16_t *out, size_t n, const uint16_t *exponents, size_t weight);

/* out = a times the terms, over the integers. The caller knows that weight * |a[i]| is below 128.
 * n is a multiple of 64. */
void sparse_multiply(int8_t *out, const int8_t *a, size_t n, const uint16_t *exponents, size_t weight);
