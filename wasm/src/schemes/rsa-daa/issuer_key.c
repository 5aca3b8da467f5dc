#include "schemes/rsa-daa/issuer_key.h"

#include "bigint/inverse.h"
#include "bigint/prime.h"

/* Nearly all are for the two safe primes, whose rarity grows with the square of their length. */
enum { EXPECTED_CANDIDATES = FACTOR_BITS * FACTOR_BITS / 700 };

static bool set_factors(rsa_secret *secret, const big primes[2]) {
    if (!factors_init(&secret->factors, &primes[0], &primes[1])) return false;
    for (size_t i = 0; i < 2; i++) big_shift_right(&secret->half[i], &primes[i], 1);
    big_mul(&secret->order, &secret->half[0], &secret->half[1]);
    return true;
}

static zk_status read_factors(rsa_secret *secret, zk_call *call, zk_bytes *from) {
    big primes[2];
    zk_status status = ZK_OK;
    for (size_t i = 0; i < 2 && status == ZK_OK; i++) status = rsa_read_number(call, from, &primes[i], FACTOR_BITS);
    bool usable = status == ZK_OK && set_factors(secret, primes);
    zk_wipe(primes, sizeof primes);
    ZK_CHECK(usable, "key-lengths");
    return ZK_OK;
}

/* One round finds a slip in the given numbers. The host tests Gamma and rho in earnest. */
static zk_status read_primes(rsa_secret *secret, rsa_key *key, zk_call *call, zk_bytes primes) {
    ZK_TRY(read_factors(secret, call, &primes));
    ZK_TRY(rsa_read_number(call, &primes, &key->Gamma, L_GAMMA));
    ZK_TRY(rsa_read_number(call, &primes, &key->rho, L_RHO));
    ZK_TRY(zk_read_end(call, primes));
    key->n = secret->factors.product;
    ZK_TRY(rsa_check_lengths(call, key));
    for (size_t i = 0; i < 2; i++) {
        big candidate = secret->factors.prime[i].value; /* the test declassifies what it is given */
        bool is_safe = prime_test_safe_vartime(&candidate, 1, call->rng);
        zk_wipe(&candidate, sizeof candidate);
        ZK_CHECK(is_safe, "key-primes");
    }
    ZK_CHECK(prime_test_vartime(&key->Gamma, 1, call->rng), "key-primes");
    return ZK_OK;
}

/* Gamma = k rho + 1, with k even and no multiple of rho. */
static bool search_for_tag_modulus(rsa_key *key, prime_search *search) {
    big start;
    big step;
    big rest;
    big_add(&step, &key->rho, &key->rho);
    big_random(&start, L_GAMMA, search->rng);
    big_set_bit(&start, L_GAMMA - 1);
    big_declassify(&start); /* Gamma lies just above it */
    big_divide_vartime(&start, &rest, &start, &step);
    big_add_product(&start, &BIG_ONE, &start, &step);
    if (big_bit_length(&start) != L_GAMMA || !prime_next_vartime(&key->Gamma, &start, &step, search)) return false;
    big_mul(&rest, &key->rho, &key->rho);
    big_mod(&rest, &key->Gamma, &rest);
    return !big_equal(&rest, &BIG_ONE);
}

/* rho is a safe prime too, which blunts attacks that use the TPM as an oracle for powers. */
static void search_for_primes(rsa_secret *secret, rsa_key *key, zk_stream *rng) {
    prime_search search = {.rng = rng, .rounds = PRIME_ROUNDS_FOR_ANY, .safe = true, .expected = EXPECTED_CANDIDATES};
    big primes[2];
    do {
        for (size_t i = 0; i < 2; i++) prime_random_vartime(&primes[i], FACTOR_BITS, &search);
    } while (!set_factors(secret, primes));
    zk_wipe(primes, sizeof primes);
    key->n = secret->factors.product;
    prime_random_vartime(&key->rho, L_RHO, &search);
    search.safe = false;
    while (!search_for_tag_modulus(key, &search)) continue;
    zk_mark(NULL, search.tested, search.tested);
}

/* A square that is neither 0 nor 1 modulo either prime has order m. */
static void draw_generator(big *g1, const modulus *n, zk_stream *rng) {
    big other;
    big inverse;
    do {
        big_random_nonzero_below(&other, &n->value, rng);
        POWER_PRODUCT_VARTIME(g1, n, power_of(&other, &(big){{2}}));
        big_declassify(g1); /* it joins the public key, or is never used */
        big_sub(&other, g1, &BIG_ONE);
    } while (!big_invert_vartime(&inverse, g1, &n->value) || !big_invert_vartime(&inverse, &other, &n->value));
}

static void draw_elements(rsa_secret *secret, rsa_key *key, zk_stream *rng) {
    const big *bases[] = {&key->g1, &key->h, &key->S};
    big *powers[RSA_KEY_LOGS] = {&key->g, &key->h, &key->S, &key->Z, &key->R0, &key->R1};
    modulus m;
    modulus_init(&m, &key->n);
    draw_generator(&key->g1, &m, rng);
    for (size_t k = 0; k < RSA_KEY_LOGS; k++) {
        big_random_nonzero_below(&secret->log[k], &secret->order, rng);
        POWER_PRODUCT(powers[k], &m, secret_power(bases[k / 2], &secret->log[k], L_N));
        big_declassify(powers[k]); /* it joins the public key */
    }

    big cofactor;
    modulus_init(&m, &key->Gamma);
    big_divide_vartime(&cofactor, &key->gamma, &key->Gamma, &key->rho);
    do {
        big_random_nonzero_below(&key->gamma, &key->Gamma, rng);
        POWER_PRODUCT_VARTIME(&key->gamma, &m, power_of(&key->gamma, &cofactor));
        big_declassify(&key->gamma); /* likewise */
    } while (big_equal(&key->gamma, &BIG_ONE));
}

zk_status rsa_key_generate(rsa_secret *secret, rsa_public *public, zk_call *call, const zk_bytes *primes) {
    rsa_key key;
    if (primes != NULL) {
        call->part = "Given Primes";
        ZK_TRY(read_primes(secret, &key, call, *primes));
    } else {
        search_for_primes(secret, &key, call->rng);
    }
    zk_mark("Key Generation", 0, 0);
    draw_elements(secret, &key, call->rng);
    rsa_show(call, "p", &secret->factors.prime[0].value);
    rsa_show(call, "q", &secret->factors.prime[1].value);
    return rsa_public_set(public, call, &key);
}

void rsa_secret_save(const rsa_secret *secret, zk_call *call) {
    for (size_t i = 0; i < 2; i++) rsa_write_number(call, "prime", &secret->factors.prime[i].value, FACTOR_BITS);
    for (size_t k = 0; k < RSA_KEY_LOGS; k++) rsa_write_number(call, "log", &secret->log[k], L_N);
}

zk_status rsa_secret_load(rsa_secret *secret, zk_call *call, zk_bytes *saved, const rsa_key *key) {
    ZK_TRY(read_factors(secret, call, saved));
    ZK_REQUIRE(big_equal(&secret->factors.product, &key->n), ZK_BAD_STATE, "the saved primes are not those of n");
    for (size_t k = 0; k < RSA_KEY_LOGS; k++) ZK_TRY(rsa_read_number(call, saved, &secret->log[k], L_N));
    return ZK_OK;
}

/* Euler's criterion. */
bool rsa_is_square(const rsa_secret *secret, const big *x) {
    big symbol[2];
    bool square = true;
    for (size_t i = 0; i < 2; i++) {
        POWER_PRODUCT(&symbol[i], &secret->factors.prime[i], secret_power(x, &secret->half[i], FACTOR_BITS));
        square &= big_equal(&symbol[i], &BIG_ONE);
    }
    zk_wipe(symbol, sizeof symbol); /* -1 gives the prime away */
    return zk_declassified(square); /* the refusal tells it */
}
