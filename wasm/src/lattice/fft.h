/* Real polynomials mod X^n + 1 as their values at w_j = exp(i pi (1 - 2j) / n), where products go slot by slot. */
#pragma once

#include "lattice/real.h"
#include "lattice/scratch.h"

ZK_INLINE complex_number complex_add(complex_number a, complex_number b) {
    return (complex_number){a.re + b.re, a.im + b.im};
}

ZK_INLINE complex_number complex_sub(complex_number a, complex_number b) {
    return (complex_number){a.re - b.re, a.im - b.im};
}

ZK_INLINE complex_number complex_mul(complex_number a, complex_number b) {
    return (complex_number){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

ZK_INLINE complex_number complex_scale(complex_number a, double factor) {
    return (complex_number){a.re * factor, a.im * factor};
}

ZK_INLINE complex_number complex_conjugate(complex_number a) {
    return (complex_number){a.re, -a.im};
}

ZK_INLINE double complex_norm(complex_number a) {
    return a.re * a.re + a.im * a.im;
}

/* For each length n up to d, and j < n/2, w_j is at index n/2 + j. The table stays in `space`. */
const complex_number *fft_roots(size_t d, scratch_space *space);

/* From the values of f to those of f0 followed by f1, where f(X) = f0(X^2) + X f1(X^2). */
void fft_split(const complex_number *roots, complex_number *values, size_t n);
void fft_merge(const complex_number *roots, complex_number *values, size_t n);

void fft_forward(const complex_number *roots, complex_number *out, const int64_t *x, size_t n);
