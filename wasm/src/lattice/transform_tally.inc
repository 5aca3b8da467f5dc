/* The counts of transforms. A variant is the address of a ring's parameters, which are constants of the module. */
#include "base/tally.h"

/* NOLINTBEGIN(performance-no-int-to-ptr) */

ZK_OPERATION(RING(transforms), "Number-theoretic transform") {
    COEFFICIENT a[4096] = {0};
    while (times-- > 0) RING(transform)((const RING(params) *)variant, a);
}

ZK_OPERATION(RING(inverse_transforms), "Inverse transform") {
    COEFFICIENT a[4096] = {0};
    while (times-- > 0) RING(transform_back)((const RING(params) *)variant, a);
}

/* NOLINTEND(performance-no-int-to-ptr) */
