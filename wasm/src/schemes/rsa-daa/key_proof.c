#include "schemes/rsa-daa/key_proof.h"

#include "bigint/prime.h"

enum {
    PROOF_ROUNDS = RSA_KEY_LOGS * L_H,
    ROUNDS_PER_BASE = 2 * L_H,
    ROUNDS_PER_REPORT = 32,
    PROOF_TABLE_ENTRIES = 8192, /* 2.5 MiB for a 2048-bit modulus */
};

typedef struct {
    residue storage[2][PROOF_TABLE_ENTRIES / 2];
    uint8_t numbers[PROOF_ROUNDS][RSA_N_BYTES]; /* the masks, and then the responses */
    big mask;
    big remainder[2];
} prover_workspace;

static const big *base_of_round(const rsa_key *key, size_t round) {
    const big *bases[] = {&key->g1, &key->h, &key->S};
    return bases[round / ROUNDS_PER_BASE];
}

static const big *power_of_round(const rsa_key *key, size_t round) {
    const big *powers[RSA_KEY_LOGS] = {&key->g, &key->h, &key->S, &key->Z, &key->R0, &key->R1};
    return powers[round / L_H];
}

static void start_proof_hash(zk_sha256 *hash, const rsa_public *public) {
    zk_tagged_start(hash, "rsa/key");
    zk_tagged_add(hash, public->id, RSA_KEY_ID_BYTES);
}

static void finish_round(zk_sha256 *hash, const big *commitment, uint32_t round) {
    rsa_hash_add_number(hash, commitment);
    if ((round + 1) % ROUNDS_PER_REPORT == 0) zk_mark(NULL, round + 1, PROOF_ROUNDS);
}

/* Works modulo each prime, where a square's order is p' or q'. */
static void commit_to_masks(prover_workspace *work, big *c, const rsa_secret *secret, const rsa_public *public,
                            zk_stream *rng) {
    power_shape shape = power_shape_for(SECRET_EXPONENTS, FACTOR_BITS, ROUNDS_PER_BASE, PROOF_TABLE_ENTRIES / 2);
    power_table tables[2];
    zk_sha256 hash;
    start_proof_hash(&hash, public);
    for (uint32_t round = 0; round < PROOF_ROUNDS; round++) {
        big_random_nonzero_below(&work->mask, &secret->order, rng);
        big_to_bytes(work->numbers[round], RSA_N_BYTES, &work->mask);
        for (size_t i = 0; i < 2; i++) {
            const modulus *prime = &secret->factors.prime[i];
            if (round % ROUNDS_PER_BASE == 0) {
                power_table_build(&tables[i], work->storage[i], shape, base_of_round(&public->key, round), prime);
            }
            big_mod(&work->remainder[i], &work->mask, &secret->half[i]);
            POWER_PRODUCT(&work->remainder[i], prime,
                          secret_tabled_power(&tables[i], &work->remainder[i], FACTOR_BITS));
        }
        big commitment;
        factors_combine(&commitment, &secret->factors, work->remainder);
        finish_round(&hash, &commitment, round);
    }
    rsa_hash_finish(&hash, c, L_H);
}

zk_status rsa_key_proof_write(zk_call *call, const rsa_secret *secret, const rsa_public *public) {
    prover_workspace *work = zk_alloc(sizeof *work);
    ZK_ALLOCATED(work);
    big c;
    commit_to_masks(work, &c, secret, public, call->rng);
    for (size_t round = 0; round < PROOF_ROUNDS; round++) {
        if (big_bits(&c, round % L_H, 1) == 0) continue;
        big_from_bytes(&work->mask, work->numbers[round], RSA_N_BYTES);
        big_sub_mod(&work->mask, &work->mask, &secret->log[round / L_H], &secret->order);
        big_to_bytes(work->numbers[round], RSA_N_BYTES, &work->mask);
    }
    rsa_write_number(call, "c", &c, L_H);
    zk_write(call, "s", work->numbers, sizeof work->numbers);
    zk_free(work, sizeof *work);
    return ZK_OK;
}

static void recompute_proof_challenge(big *out, residue *storage, const rsa_public *public, const big *c,
                                      zk_bytes responses) {
    power_shape shape = power_shape_for(PUBLIC_EXPONENTS, L_N, ROUNDS_PER_BASE, PROOF_TABLE_ENTRIES);
    power_table table;
    zk_sha256 hash;
    start_proof_hash(&hash, public);
    for (uint32_t round = 0; round < PROOF_ROUNDS && responses.len >= RSA_N_BYTES; round++) {
        const big bit = {{big_bits(c, round % L_H, 1)}};
        big number;
        if (round % ROUNDS_PER_BASE == 0) {
            power_table_build(&table, storage, shape, base_of_round(&public->key, round), &public->n);
        }
        big_from_bytes(&number, responses.data, RSA_N_BYTES);
        zk_skip(&responses, RSA_N_BYTES);
        POWER_PRODUCT_VARTIME(&number, &public->n, power_of(power_of_round(&public->key, round), &bit),
                              tabled_power(&table, &number));
        finish_round(&hash, &number, round);
    }
    rsa_hash_finish(&hash, out, L_H);
}

zk_status rsa_key_proof_check(zk_call *call, const rsa_public *public, zk_bytes proof) {
    big c;
    big expected;
    ZK_TRY(rsa_read_number(call, &proof, &c, L_H));
    ZK_CHECK(proof.len == (size_t)PROOF_ROUNDS * RSA_N_BYTES, "length");
    residue *storage = zk_alloc(PROOF_TABLE_ENTRIES * sizeof *storage);
    ZK_ALLOCATED(storage);
    recompute_proof_challenge(&expected, storage, public, &c, proof);
    zk_free(storage, PROOF_TABLE_ENTRIES * sizeof *storage);
    ZK_CHECK(big_equal(&c, &expected), "key-proof");

    zk_mark("Prime Tests", 0, 0);
    ZK_CHECK(prime_test_vartime(&public->key.rho, PRIME_ROUNDS_FOR_ANY, call->rng), "key-primes");
    ZK_CHECK(prime_test_vartime(&public->key.Gamma, PRIME_ROUNDS_FOR_ANY, call->rng), "key-primes");
    return ZK_OK;
}
