#include "bigint/oaep.h"

#include "bigint/inverse.h"
#include "bigint/prime.h"

static const big OAEP_EXPONENT = {{65537}};

/* The encoded message EM. `padded` is zeros, the byte 01 and the plaintext. */
typedef struct {
    uint8_t zero;
    uint8_t seed[SHA256_BYTES];
    struct {
        uint8_t label_hash[SHA256_BYTES];
        uint8_t padded[OAEP_MAX_PLAIN_BYTES + 1];
    } data;
} oaep_block;

_Static_assert(sizeof(oaep_block) == OAEP_BYTES, "the block is read as one number");

bool oaep_key_init(oaep_key *key, const big *p, const big *q) {
    if (!factors_init(&key->factors, p, q)) return false;
    for (size_t i = 0; i < 2; i++) {
        big *exponent = &key->exponent[i];
        big_sub(exponent, &key->factors.prime[i].value, &BIG_ONE);
        if (!big_invert_public(exponent, &OAEP_EXPONENT, exponent)) return false;
    }
    return true;
}

void oaep_key_generate(oaep_key *key, zk_stream *rng) {
    prime_search search = {.rng = rng, .rounds = PRIME_ROUNDS_FOR_RANDOM};
    big primes[2];
    do {
        for (size_t i = 0; i < 2; i++) prime_random_vartime(&primes[i], FACTOR_BITS, &search);
    } while (!oaep_key_init(key, &primes[0], &primes[1]));
    zk_wipe(primes, sizeof primes);
}

/* target ^= MGF1(source). */
static void apply_oaep_mask(void *target, size_t len, const void *source, size_t source_len) {
    uint8_t mask[SHA256_BYTES];
    for (size_t done = 0; done < len; done += SHA256_BYTES) {
        uint8_t counter[4];
        zk_sha256 hash;
        zk_store_be32(counter, (uint32_t)(done / SHA256_BYTES));
        zk_sha256_start(&hash);
        zk_sha256_absorb(&hash, source, source_len);
        zk_sha256_absorb(&hash, counter, sizeof counter);
        zk_sha256_finish(&hash, mask);
        zk_xor((uint8_t *)target + done, mask, zk_min(len - done, SHA256_BYTES));
    }
    zk_wipe(mask, sizeof mask);
}

/* Fills in everything but the seed. */
static void lay_out_block(oaep_block *block, zk_bytes label, zk_bytes plain) {
    zk_sha256 hash;
    ZK_ASSERT(plain.len <= OAEP_MAX_PLAIN_BYTES);
    *block = (oaep_block){0};
    zk_sha256_start(&hash);
    zk_sha256_absorb(&hash, label.data, label.len);
    zk_sha256_finish(&hash, block->data.label_hash);
    uint8_t *marker = block->data.padded + OAEP_MAX_PLAIN_BYTES - plain.len;
    *marker = 1;
    memcpy(marker + 1, plain.data, plain.len);
}

void oaep_encrypt(big *sealed, const big *public_key, zk_bytes label, zk_bytes plain, zk_stream *rng) {
    oaep_block block;
    modulus n;
    lay_out_block(&block, label, plain);
    zk_stream_read(rng, block.seed, sizeof block.seed);
    apply_oaep_mask(&block.data, sizeof block.data, block.seed, sizeof block.seed);
    apply_oaep_mask(block.seed, sizeof block.seed, &block.data, sizeof block.data);
    big_from_bytes(sealed, (const uint8_t *)&block, sizeof block);
    modulus_init(&n, public_key);
    POWER_PRODUCT_VARTIME(sealed, &n, power_of(sealed, &OAEP_EXPONENT));
    zk_wipe(&block, sizeof block);
}

bool oaep_decrypt(uint8_t *plain, size_t len, const oaep_key *key, zk_bytes label, const big *sealed) {
    struct {
        big remainder[2];
        big number;
        oaep_block block;
        oaep_block expected;
    } work;
    oaep_block *block = &work.block;
    for (size_t i = 0; i < 2; i++) {
        POWER_PRODUCT(&work.remainder[i], &key->factors.prime[i], secret_power(sealed, &key->exponent[i], FACTOR_BITS));
    }
    factors_combine(&work.number, &key->factors, work.remainder);
    big_to_bytes((uint8_t *)block, sizeof *block, &work.number);
    apply_oaep_mask(block->seed, sizeof block->seed, &block->data, sizeof block->data);
    apply_oaep_mask(&block->data, sizeof block->data, block->seed, sizeof block->seed);

    /* The length is known, so one comparison covers every rule of the padding. */
    memcpy(plain, block->data.padded + sizeof block->data.padded - len, len);
    lay_out_block(&work.expected, label, zk_view(plain, len));
    memset(block->seed, 0, sizeof block->seed);
    bool is_padded = zk_declassified(zk_equal(block, &work.expected, sizeof *block)); /* the refusal tells it */
    bool valid = is_padded && big_less(sealed, &key->factors.product);
    if (!valid) zk_wipe(plain, len);
    zk_wipe(&work, sizeof work);
    return valid;
}
