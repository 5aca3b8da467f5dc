#include "bigint/factors.h"

#include "bigint/inverse.h"

bool factors_init(factored_modulus *factors, const big *p, const big *q) {
    zk_classify(p, sizeof *p); /* the search for primes is not constant time, but all that follows is */
    zk_classify(q, sizeof *q);
    if (big_public_length(p) != FACTOR_BITS || big_public_length(q) != FACTOR_BITS) return false;
    big_mul(&factors->product, p, q);
    big_declassify(&factors->product); /* it is the public key */
    if (!big_is_odd(&factors->product) || big_bit_length(&factors->product) != MODULUS_MAX_BITS) return false;
    modulus_init(&factors->prime[0], p);
    modulus_init(&factors->prime[1], q);
    return big_invert(&factors->second_inverse, q, p);
}

void factors_combine(big *out, const factored_modulus *factors, const big remainder[2]) {
    const big *p = &factors->prime[0].value;
    big lift;
    big_sub_mod(&lift, &remainder[0], &remainder[1], p);
    big_mul(&lift, &lift, &factors->second_inverse);
    big_mod(&lift, &lift, p);
    big_add_product(out, &remainder[1], &lift, &factors->prime[1].value);
    zk_wipe(&lift, sizeof lift);
}
