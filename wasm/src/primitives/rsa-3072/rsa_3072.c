/* RSA's private operation on one block of 3072 bits, modulo each prime, with no padding and no blinding. It is the
 * yardstick that Boorghany and Jalili set beside LP-LWE. Numbers are big-endian. */
#include "base/role.h"
#include "bigint/inverse.h"
#include "bigint/power.h"
#include "bigint/prime.h"

enum { PRIME_BITS = BIG_BITS / 2, PRIME_BYTES = PRIME_BITS / 8 };

static const big PUBLIC_EXPONENT = {{65537}};

typedef struct {
    bool has_key;
    big product;
    modulus prime[2];
    big exponent[2];    /* 1/65537 modulo each prime minus 1 */
    big second_inverse; /* 1/q modulo p */
    big block;
} private_key;

/* Fails if the numbers cannot be the primes of a key. It does not test that they are primes. */
static bool take_primes(private_key *key, const big primes[2]) {
    key->has_key = false;
    for (size_t i = 0; i < 2; i++) {
        if (!big_is_odd(&primes[i]) || big_bit_length(&primes[i]) != PRIME_BITS) return false;
        modulus_init(&key->prime[i], &primes[i]);
        big_sub(&key->exponent[i], &primes[i], &BIG_ONE);
        if (!big_invert_public(&key->exponent[i], &PUBLIC_EXPONENT, &key->exponent[i])) return false;
    }
    big_mul(&key->product, &primes[0], &primes[1]);
    key->has_key = big_invert(&key->second_inverse, &primes[1], &primes[0]);
    return key->has_key;
}

/* The step also draws a block to decrypt. */
static zk_status generate_key(void *state, zk_call *call) {
    private_key *key = state;
    prime_search search = {.rng = call->rng, .rounds = PRIME_ROUNDS_FOR_RANDOM};
    big primes[2];
    do {
        for (size_t i = 0; i < 2; i++) prime_random_vartime(&primes[i], PRIME_BITS, &search);
    } while (!take_primes(key, primes));
    zk_wipe(primes, sizeof primes);
    big_random_nonzero_below(&key->block, &key->product, call->rng);
    return ZK_OK;
}

/* Inputs: p, q and a block. */
static zk_status choose_key(void *state, zk_call *call) {
    private_key *key = state;
    big primes[2];
    for (size_t i = 0; i < 2; i++) {
        ZK_REQUIRE(call->input[i].len == PRIME_BYTES, ZK_BAD_ARGUMENT, "a prime must have 1536 bits");
        big_from_bytes(&primes[i], call->input[i].data, PRIME_BYTES);
    }
    ZK_REQUIRE(call->input[2].len == BIG_BYTES, ZK_BAD_ARGUMENT, "a block must have 384 bytes");
    big_from_bytes(&key->block, call->input[2].data, BIG_BYTES);
    bool usable = take_primes(key, primes);
    zk_wipe(primes, sizeof primes);
    ZK_REQUIRE(usable, ZK_BAD_ARGUMENT, "these are not the primes of a key");
    return ZK_OK;
}

static zk_status decrypt_block(void *state, zk_call *call) {
    const private_key *key = state;
    const big *p = &key->prime[0].value;
    big remainder[2];
    big plain;
    uint8_t bytes[BIG_BYTES];
    ZK_REQUIRE(key->has_key, ZK_OUT_OF_ORDER, "there is no key yet");
    for (size_t i = 0; i < 2; i++) {
        POWER_PRODUCT(&remainder[i], &key->prime[i], secret_power(&key->block, &key->exponent[i], PRIME_BITS));
    }
    /* Garner's formula. Each product has two factors of PRIME_BITS bits, so it fits. */
    big_sub_mod(&plain, &remainder[0], &remainder[1], p);
    big_mul(&plain, &plain, &key->second_inverse);
    big_mod(&plain, &plain, p);
    big_add_product(&plain, &remainder[1], &plain, &key->prime[1].value);
    big_to_bytes(bytes, sizeof bytes, &plain);
    zk_write(call, "plain", bytes, sizeof bytes);
    return zk_send(call, "output");
}

static const zk_step_type RSA_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, generate_key},
    {"chooseKey", "Key Import", 3, 3, choose_key},
    {"decrypt", "Decryption", 0, 0, decrypt_block},
};

static const zk_role_type RSA_HOST = {ZK_ROLE("host", private_key, RSA_STEPS)};

const zk_role_type *const zk_module_roles[] = {&RSA_HOST, NULL};
