#include "bigint/prime.h"

#include "base/call.h"
#include "bigint/power.h"

enum {
    /* Safe primes are rare, so a deep sieve over a long stretch pays. */
    SAFE_SIEVE_BOUND = 1 << 19,
    SAFE_STRETCH = 1 << 17,
    SIEVE_BOUND_PER_BIT = 8,
    PLAIN_STRETCH = 1 << 12,
    TESTS_PER_REPORT = 16,
};

/* candidate - 1 = odd * 2^twos. */
typedef struct {
    modulus m;
    big minus_one;
    big odd;
    size_t twos;
} rabin_setting;

static bool passes_round(const rabin_setting *setting, const big *base) {
    static const big TWO = {{2}};
    big power;
    POWER_PRODUCT_VARTIME(&power, &setting->m, power_of(base, &setting->odd));
    if (big_equal(&power, &BIG_ONE)) return true;
    for (size_t i = 1; i < setting->twos && !big_equal(&power, &setting->minus_one); i++) {
        POWER_PRODUCT_VARTIME(&power, &setting->m, power_of(&power, &TWO));
    }
    return big_equal(&power, &setting->minus_one);
}

bool prime_test_vartime(const big *candidate, unsigned rounds, zk_stream *rng) {
    big_declassify(candidate);
    if (big_bit_length(candidate) <= 2) return candidate->word[0] >= 2;
    if (!big_is_odd(candidate)) return false;
    rabin_setting setting = {.twos = 1};
    modulus_init(&setting.m, candidate);
    big_sub(&setting.minus_one, candidate, &BIG_ONE);
    while (big_bits(&setting.minus_one, setting.twos, 1) == 0) setting.twos++;
    big_shift_right(&setting.odd, &setting.minus_one, setting.twos);

    bool passed = true;
    for (unsigned round = 0; passed && round < rounds; round++) {
        big base;
        big_random_nonzero_below(&base, candidate, rng);
        big_declassify(&base);
        passed = passes_round(&setting, &base);
    }
    zk_wipe(&setting, sizeof setting);
    return passed;
}

bool prime_test_safe_vartime(const big *candidate, unsigned rounds, zk_stream *rng) {
    big half;
    big_shift_right(&half, candidate, 1);
    bool safe = prime_test_vartime(&half, 1, rng) && prime_test_vartime(candidate, rounds, rng) &&
                prime_test_vartime(&half, rounds, rng);
    zk_wipe(&half, sizeof half);
    return safe;
}

static bool is_struck(const uint8_t *marks, uint32_t at) {
    return (marks[at / 8] >> at % 8 & 1) != 0;
}

static void strike_every(uint8_t *marks, uint64_t first, uint32_t stride, uint32_t end) {
    for (uint64_t at = first; at < end; at += stride) marks[at / 8] |= (uint8_t)(1 << at % 8);
}

/* By Fermat's little theorem. */
static uint64_t invert_modulo_small_prime(uint64_t value, uint32_t prime) {
    uint64_t inverse = 1;
    for (uint32_t exponent = prime - 2; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) inverse = inverse * value % prime;
        value = value * value % prime;
    }
    return inverse;
}

/* Strikes each k for which an odd prime below `bound` divides start + k step or, if `safe`, that minus 1. It stays
 * a call, so that its large array leaves the stack before any test for a prime. */
ZK_NOINLINE static void sieve_stretch(uint8_t *struck, uint32_t stretch, const big *start, const big *step, bool safe) {
    uint32_t bound = safe ? SAFE_SIEVE_BOUND : SIEVE_BOUND_PER_BIT * (uint32_t)big_bit_length(start);
    uint8_t composite[SAFE_SIEVE_BOUND / 16] = {0}; /* bit i stands for 2i + 1 */
    for (uint32_t prime = 3; prime < bound; prime += 2) {
        if (is_struck(composite, prime / 2)) continue;
        strike_every(composite, (uint64_t)prime * prime / 2, prime, bound / 2);
        uint32_t stride = big_mod_word_vartime(step, prime);
        if (stride == 0) continue;
        uint64_t inverse = invert_modulo_small_prime(stride, prime);
        uint64_t to_zero = prime - big_mod_word_vartime(start, prime);
        strike_every(struck, to_zero * inverse % prime, prime, stretch);
        if (safe) strike_every(struck, (to_zero + 1) * inverse % prime, prime, stretch);
    }
}

/* The search has no known end, so the total stays ahead of the count. */
static void count_candidate(prime_search *search) {
    uint32_t tested = ++search->tested;
    if (search->expected == 0 || tested % TESTS_PER_REPORT != 0) return;
    uint32_t ahead = tested + search->expected / 4 + 1;
    zk_mark(NULL, tested, ahead > search->expected ? ahead : search->expected);
}

bool prime_next_vartime(big *prime, const big *start, const big *step, prime_search *search) {
    uint32_t stretch = search->safe ? SAFE_STRETCH : PLAIN_STRETCH;
    uint8_t struck[SAFE_STRETCH / 8] = {0};
    bool found = false;
    big_declassify(start);
    sieve_stretch(struck, stretch, start, step, search->safe);
    for (uint32_t k = 0; k < stretch && !found; k++) {
        if (is_struck(struck, k)) continue;
        big_add_product(prime, start, step, &(big){{k}});
        if (big_bit_length(prime) > big_bit_length(start)) break;
        count_candidate(search);
        found = (search->safe ? prime_test_safe_vartime : prime_test_vartime)(prime, search->rounds, search->rng);
    }
    zk_wipe(struck, stretch / 8); /* the pattern gives the start away */
    return found;
}

void prime_random_vartime(big *prime, size_t bits, prime_search *search) {
    const big step = {{search->safe ? 4 : 2}};
    big start;
    do {
        big_random(&start, bits, search->rng);
        big_set_bit(&start, bits - 1);
        big_set_bit(&start, bits - 2);
        start.word[0] |= step.word[0] - 1;
    } while (!prime_next_vartime(prime, &start, &step, search));
    zk_wipe(&start, sizeof start);
}
