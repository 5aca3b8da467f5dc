#include "lattice/fft.h"

const complex_number *fft_roots(size_t d, scratch_space *space) {
    complex_number *roots = scratch_take(space, d * sizeof *roots);
    roots[1] = (complex_number){0, 1};
    for (size_t n = 4; n <= d; n *= 2) {
        complex_number *level = roots + n / 2;
        level[0] = real_unit(1 / (double)n);
        for (size_t j = 1; j <= n / 4; j++) level[j] = complex_conjugate(real_unit((double)(2 * j - 1) / (double)n));
        for (size_t j = n / 4 + 1; j < n / 2; j++) level[j] = complex_mul(level[j - n / 4], (complex_number){0, -1});
    }
    return roots;
}

void fft_split(const complex_number *roots, complex_number *values, size_t n) {
    for (size_t j = 0, half = n / 2; j < half; j++) {
        complex_number low = complex_scale(values[j], 0.5);
        complex_number high = complex_scale(values[half + j], 0.5);
        values[j] = complex_add(low, high);
        values[half + j] = complex_mul(complex_sub(low, high), complex_conjugate(roots[half + j]));
    }
}

void fft_merge(const complex_number *roots, complex_number *values, size_t n) {
    for (size_t j = 0, half = n / 2; j < half; j++) {
        complex_number turned = complex_mul(values[half + j], roots[half + j]);
        values[half + j] = complex_sub(values[j], turned);
        values[j] = complex_add(values[j], turned);
    }
}

void fft_forward(const complex_number *roots, complex_number *out, const int64_t *x, size_t n) {
    for (size_t i = 0, reversed = 0; i < n; i++) {
        out[reversed] = (complex_number){(double)x[i], 0};
        size_t bit = n / 2;
        for (; reversed & bit; bit /= 2) reversed ^= bit;
        reversed |= bit;
    }
    for (size_t length = 2; length <= n; length *= 2) {
        for (size_t at = 0; at < n; at += length) fft_merge(roots, out + at, length);
    }
}
