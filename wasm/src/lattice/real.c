#include "lattice/real.h"

static const double INVERSE_FACTORIALS[] = {
    1.0,        1.0,         1.0 / 2,      1.0 / 6,       1.0 / 24,       1.0 / 120,       1.0 / 720,
    1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
};

/* 2^-n e^r with |r| <= ln(2)/2, where the series is cut below 2^-57. */
double real_decay(double t) {
    static const double LN2_HIGH = 0x1.62e42fee00000p-1; /* so few bits that its multiples are exact */
    static const double LN2_LOW = 0x1.a39ef35793c76p-33;
    if (t <= 0) return 1;
    if (t > 700) return 0;
    int64_t n = real_floor(t * (1 / (LN2_HIGH + LN2_LOW)) + 0.5);
    double r = ((double)n * LN2_HIGH - t) + (double)n * LN2_LOW;
    double series = 0;
    ZK_UNROLL
    for (size_t i = ZK_COUNT(INVERSE_FACTORIALS); i > 0; i--) series = series * r + INVERSE_FACTORIALS[i - 1];
    int64_t exponent_bits = (1023 - n) << 52;
    double power;
    memcpy(&power, &exponent_bits, sizeof power);
    return series * power;
}

/* Horner's rule on the series of e^(ix). Its 24th term is below 2^-63. */
complex_number real_unit(double turn) {
    double angle = turn * 0x1.921fb54442d18p1;
    complex_number sum = {1, 0};
    for (unsigned term = 24; term > 0; term--) {
        double step = angle / term;
        sum = (complex_number){1 - sum.im * step, sum.re * step};
    }
    return sum;
}
