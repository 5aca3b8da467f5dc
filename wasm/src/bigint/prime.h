/* Testing for primes and searching for them, up to MODULUS_MAX_BITS bits.
 *
 * This is the one exception in the constant-time test: it declassifies its candidates, although the prime that it finds
 * may be a secret. factors_init marks such a prime again. docs/reference/security.md tells users so. */
#pragma once

#include "bigint/big.h"

enum {
    PRIME_ROUNDS_FOR_ANY = 64,   /* no composite passes with odds above 2^-128 */
    PRIME_ROUNDS_FOR_RANDOM = 6, /* enough for a candidate of 1024 bits or more that was drawn at random */
};

/* Miller and Rabin's test, with random bases. */
bool prime_test_vartime(const big *candidate, unsigned rounds, zk_stream *rng);

/* Whether (candidate - 1) / 2 is a prime too. */
bool prime_test_safe_vartime(const big *candidate, unsigned rounds, zk_stream *rng);

typedef struct {
    zk_stream *rng;
    unsigned rounds;
    bool safe;
    uint32_t tested;   /* candidates that the sieve let through, over all searches so far */
    uint32_t expected; /* how many that comes to on average; if it is not 0, progress is reported */
} prime_search;

/* Finds the first prime start + k step that has as many bits as the start, for k below 2^12, or 2^17 for a safe prime.
 * False if there is none. The start is odd and has more than 32 bits. The step is even, and for a safe prime a
 * multiple of 4. */
ZK_MUST_USE bool prime_next_vartime(big *prime, const big *start, const big *step, prime_search *search);

/* A prime with the top two of its bits set, so that a product of two has twice as many. */
void prime_random_vartime(big *prime, size_t bits, prime_search *search);
