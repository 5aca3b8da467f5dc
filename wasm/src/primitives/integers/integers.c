/* Big integers as steps, for the benchmark and for tests against other arithmetic. Every input and output
 * is a big-endian number unless its step says otherwise. */
#include "base/role.h"
#include "bigint/inverse.h"
#include "bigint/oaep.h"
#include "bigint/prime.h"

enum { MOST_TABLE_ENTRIES = 1024 };

typedef struct {
    big operand[ZK_MAX_INPUTS];
    residue storage[MOST_TABLE_ENTRIES];
} calculator;

static zk_status read_operands(calculator *state, zk_call *call) {
    for (size_t i = 0; i < call->input_count; i++) {
        ZK_REQUIRE(call->input[i].len <= BIG_BYTES, ZK_BAD_ARGUMENT, "a number has more than 3072 bits");
        big_from_bytes(&state->operand[i], call->input[i].data, call->input[i].len);
    }
    return ZK_OK;
}

static zk_status send_number(zk_call *call, const char *field, const big *number) {
    uint8_t bytes[BIG_BYTES];
    big_to_bytes(bytes, sizeof bytes, number);
    zk_write(call, field, bytes, sizeof bytes);
    return zk_send(call, "output");
}

static zk_status set_modulus(modulus *m, zk_call *call, const big *value) {
    size_t bits = big_bit_length(value);
    bool usable = big_is_odd(value) && bits > 1 && bits <= MODULUS_MAX_BITS;
    ZK_REQUIRE(usable, ZK_BAD_ARGUMENT, "the modulus must be odd, above 1 and of at most 2048 bits");
    modulus_init(m, value);
    return ZK_OK;
}

/* A modulus, a base and an exponent, each of 2048 bits. */
static zk_status choose_operands(void *state, zk_call *call) {
    big *operand = ((calculator *)state)->operand;
    for (size_t i = 0; i < 3; i++) {
        big_random(&operand[i], MODULUS_MAX_BITS, call->rng);
        big_set_bit(&operand[i], MODULUS_MAX_BITS - 1);
    }
    big_set_bit(&operand[0], 0);
    return ZK_OK;
}

/* Inputs: a modulus and pairs of base and exponent, or none for the chosen ones. Nothing is kept from one
 * call to the next, not even the modulus's constants. Only the lengths of the numbers show in the time. */
static zk_status multiply_powers(void *state, zk_call *call) {
    const big *operand = ((calculator *)state)->operand;
    size_t count = call->input_count == 0 ? 1 : (call->input_count - 1) / 2;
    secret_term terms[POWER_MAX_TERMS];
    modulus m;
    big product;
    ZK_TRY(read_operands(state, call));
    ZK_TRY(set_modulus(&m, call, &operand[0]));
    for (size_t i = 0; i < count; i++) {
        const big *exponent = &operand[2 * i + 2];
        terms[i] = secret_power(&operand[2 * i + 1], exponent, big_public_length(exponent));
    }
    power_product(&product, &m, terms, count);
    return send_number(call, "power", &product);
}

/* Inputs: modulus, base, exponent, the number of uses to shape the table for, and 1 for a secret exponent. */
static zk_status power_from_table(void *state, zk_call *call) {
    calculator *own = state;
    big *operand = own->operand;
    modulus m;
    power_table table;
    ZK_TRY(read_operands(own, call));
    ZK_TRY(set_modulus(&m, call, &operand[0]));
    exponent_kind kind = big_is_odd(&operand[4]) ? SECRET_EXPONENTS : PUBLIC_EXPONENTS;
    size_t bits = big_bit_length(&operand[2]);
    power_shape shape = power_shape_for(kind, bits, big_bits(&operand[3], 0, 16), MOST_TABLE_ENTRIES);
    power_table_build(&table, own->storage, shape, &operand[1], &m);
    if (kind == SECRET_EXPONENTS) {
        POWER_PRODUCT(&operand[1], &m, secret_tabled_power(&table, &operand[2], bits));
    } else {
        POWER_PRODUCT_VARTIME(&operand[1], &m, tabled_power(&table, &operand[2]));
    }
    return send_number(call, "power", &operand[1]);
}

/* Inputs: a and b. The inverse of a modulo b is 0 if there is none. */
static zk_status calculate(void *state, zk_call *call) {
    const big *a = &((calculator *)state)->operand[0];
    const big *b = a + 1;
    big result[2];
    ZK_TRY(read_operands(state, call));
    ZK_REQUIRE(big_less(&BIG_ONE, b), ZK_BAD_ARGUMENT, "the divisor must be above 1");
    big_divide_vartime(&result[0], &result[1], a, b);
    send_number(call, "quotient", &result[0]);
    send_number(call, "remainder", &result[1]);
    big_mul(&result[0], a, b);
    send_number(call, "product", &result[0]);
    big_invert_vartime(&result[0], a, b);
    return send_number(call, "inverse", &result[0]);
}

/* The same inputs. It gives a mod b, and the inverse again if a way in constant time takes these numbers, or else 0. */
static zk_status calculate_in_constant_time(void *state, zk_call *call) {
    const big *a = &((calculator *)state)->operand[0];
    const big *b = a + 1;
    big result;
    ZK_TRY(read_operands(state, call));
    ZK_REQUIRE(big_less(&BIG_ONE, b), ZK_BAD_ARGUMENT, "the divisor must be above 1");
    big_mod(&result, a, b);
    send_number(call, "remainder", &result);
    bool is_short = big_bit_length(a) <= BIG_BITS / 2 && big_bit_length(b) <= BIG_BITS / 2;
    bool a_is_usable = is_short && big_is_odd(a) && big_less(&BIG_ONE, a);
    bool found = big_is_odd(b) ? big_invert(&result, a, b) : a_is_usable && big_invert_public(&result, a, b);
    return send_number(call, "inverse", found ? &result : &(big){0});
}

static zk_status test_for_prime(void *state, zk_call *call) {
    const big *candidate = ((calculator *)state)->operand;
    ZK_TRY(read_operands(state, call));
    ZK_REQUIRE(big_bit_length(candidate) <= MODULUS_MAX_BITS, ZK_BAD_ARGUMENT, "it has more than 2048 bits");
    zk_write_flag(call, "prime", prime_test_vartime(candidate, PRIME_ROUNDS_FOR_ANY, call->rng));
    return zk_send(call, "output");
}

/* Inputs: start, step, and 1 for a safe prime. It gives 0 if the stretch has none. */
static zk_status find_next_prime(void *state, zk_call *call) {
    const big *operand = ((calculator *)state)->operand;
    big prime;
    ZK_TRY(read_operands(state, call));
    size_t bits = big_bit_length(&operand[0]);
    ZK_REQUIRE(bits > 32 && bits <= MODULUS_MAX_BITS, ZK_BAD_ARGUMENT, "the start must have 33 to 2048 bits");
    prime_search search = {
        .rng = call->rng, .rounds = PRIME_ROUNDS_FOR_ANY, .safe = big_is_odd(&operand[2]), .expected = (uint32_t)bits};
    if (!prime_next_vartime(&prime, &operand[0], &operand[1], &search)) prime = (big){0};
    return send_number(call, "prime", &prime);
}

/* Inputs: the public key, and as bytes the label and the plaintext. */
static zk_status seal_with_oaep(void *state, zk_call *call) {
    const big *public_key = ((calculator *)state)->operand;
    big sealed;
    ZK_TRY(read_operands(state, call));
    ZK_REQUIRE(oaep_is_public_key(public_key), ZK_BAD_ARGUMENT, "the key must be odd and have 2048 bits");
    ZK_REQUIRE(call->input[2].len <= OAEP_MAX_PLAIN_BYTES, ZK_BAD_ARGUMENT, "the plaintext exceeds 190 bytes");
    oaep_encrypt(&sealed, public_key, call->input[1], call->input[2], call->rng);
    return send_number(call, "sealed", &sealed);
}

/* Inputs: p, q, the ciphertext, the plaintext's length, and as bytes the label. */
static zk_status open_with_oaep(void *state, zk_call *call) {
    const big *operand = ((calculator *)state)->operand;
    uint8_t plain[OAEP_MAX_PLAIN_BYTES];
    oaep_key key;
    ZK_TRY(read_operands(state, call));
    size_t len = operand[3].word[0];
    ZK_REQUIRE(len <= OAEP_MAX_PLAIN_BYTES, ZK_BAD_ARGUMENT, "the plaintext exceeds 190 bytes");
    ZK_REQUIRE(oaep_key_init(&key, &operand[0], &operand[1]), ZK_BAD_ARGUMENT, "these are not the primes of a key");
    ZK_CHECK(oaep_decrypt(plain, len, &key, call->input[4], &operand[2]), "decryption");
    zk_write(call, "plain", plain, len);
    return zk_send(call, "output");
}

static const zk_step_type INTEGER_STEPS[] = {
    {"chooseRandom", "Random Operands", 0, 0, choose_operands},
    {"power", "Exponentiation", 0, 7, multiply_powers},
    {"tabledPower", "Exponentiation", 5, 5, power_from_table},
    {"calculate", "Arithmetic", 2, 2, calculate},
    {"calculateInConstantTime", "Arithmetic", 2, 2, calculate_in_constant_time},
    {"isPrime", "Prime Test", 1, 1, test_for_prime},
    {"nextPrime", "Prime Search", 3, 3, find_next_prime},
    {"encrypt", "Encryption", 3, 3, seal_with_oaep},
    {"decrypt", "Decryption", 5, 5, open_with_oaep},
};

static const zk_role_type INTEGER_HOST = {ZK_ROLE("host", calculator, INTEGER_STEPS)};

const zk_role_type *const zk_module_roles[] = {&INTEGER_HOST, NULL};
