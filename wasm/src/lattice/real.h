/* Real functions from the basic operations alone. A C library's differ in the last bit between platforms, and one
 * seed must give the same bytes everywhere. */
#pragma once

#include "base/platform.h"

ZK_INLINE double real_sqrt(double x) {
    return __builtin_elementwise_sqrt(x);
}

/* For |x| < 2^63. */
ZK_INLINE int64_t real_floor(double x) {
    int64_t cut = (int64_t)x;
    return cut - ((double)cut > x);
}

/* e^-t, for t >= 0. A negative t counts as 0. */
double real_decay(double t);

typedef struct {
    double re;
    double im;
} complex_number;

/* e^(i pi turn), for turn from 0 to 1/2. */
complex_number real_unit(double turn);
