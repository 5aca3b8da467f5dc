/* GT, the elements of order q in Fp12, where pairings take their values. The powers are not constant time, since no
 * role has a secret exponent here. `out` may be an operand. In a message an element is the coefficients of 1, w, ...,
 * w^5, each with its real part first. */
#pragma once

#include "base/call.h"
#include "pairing/pairing.h"

void gt_power_vartime(fp12 *out, const fp12 *base, const scalar *k);

/* A table of one element's powers, laid out like g1_comb. */
typedef struct {
    fp12 entry[1 << COMB_TEETH];
} gt_comb;

void gt_comb_build(gt_comb *comb, const fp12 *base);
void gt_comb_power_vartime(fp12 *out, const gt_comb *comb, const scalar *k);

void gt_write(zk_call *call, const char *field, const fp12 *a);

/* Refuses 1, and everything outside GT. */
ZK_MUST_USE zk_status gt_read(zk_call *call, zk_bytes *from, fp12 *out);
