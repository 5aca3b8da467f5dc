#include "schemes/ml-dsa/signature.h"

/* FIPS 204 allows a limit of 814 attempts or more. A well-formed key needs more than 814 with odds of 2^-256. */
enum { DSA_MOST_ATTEMPTS = 1000 };

typedef struct {
    dsa_poly y[DSA_MAX_L];
    dsa_poly y_hat[DSA_MAX_L];
    dsa_poly w[DSA_MAX_K]; /* it becomes w - c s2 */
    dsa_poly w1[DSA_MAX_K];
    dsa_poly c_hat;
    dsa_poly product;
    dsa_poly high;
} dsa_attempt;

static void hash_commitment(const dsa_set *set, uint8_t *out, const uint8_t mu[DSA_HASH_BYTES], const dsa_poly *w1) {
    uint8_t packed[DSA_N / 8 * 6];
    zk_stream hash;
    zk_stream_start(&hash, ZK_SHAKE256);
    zk_stream_absorb(&hash, mu, DSA_HASH_BYTES);
    for (size_t row = 0; row < set->k; row++) {
        dsa_pack(packed, &w1[row], set->w1_bits);
        zk_stream_absorb(&hash, packed, dsa_packed_bytes(1, set->w1_bits));
    }
    zk_stream_finish(&hash);
    zk_stream_read(&hash, out, set->challenge_bytes);
}

static void transform_all(dsa_poly *out, const dsa_poly *in, size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = in[i];
        ring32_transform(DSA_RING, out[i].at);
    }
}

static void commit_to_mask(const dsa_key *key, dsa_attempt *attempt) {
    transform_all(attempt->y_hat, attempt->y, key->set->l);
    for (size_t row = 0; row < key->set->k; row++) {
        dsa_row_times(key, &attempt->w[row], row, attempt->y_hat);
        ring32_transform_back(DSA_RING, attempt->w[row].at);
        dsa_decompose(key->set, &attempt->w1[row], &attempt->product, &attempt->w[row]);
    }
}

static const uint32_t *times_challenge(dsa_attempt *attempt, const dsa_poly *transform) {
    ring32_multiply(DSA_RING, attempt->product.at, attempt->c_hat.at, transform->at);
    ring32_transform_back(DSA_RING, attempt->product.at);
    return attempt->product.at;
}

/* In these three, a refused attempt is never used, and the odds that a polynomial causes it say nothing of s1 or s2. */

static bool hides_s2(const dsa_key *key, dsa_attempt *attempt) {
    const dsa_set *set = key->set;
    for (size_t row = 0; row < set->k; row++) {
        dsa_poly *w = &attempt->w[row];
        ring32_subtract(DSA_RING, w->at, w->at, times_challenge(attempt, &key->s[set->l + row]));
        dsa_decompose(set, &attempt->w1[row], &attempt->product, w);
        if (!zk_declassified(dsa_is_below(&attempt->product, set->gamma2 - dsa_beta(set)))) return false;
    }
    return true;
}

static bool hides_s1(const dsa_key *key, dsa_attempt *attempt, dsa_signature *out) {
    for (size_t i = 0; i < key->set->l; i++) {
        ring32_add(DSA_RING, out->z[i].at, attempt->y[i].at, times_challenge(attempt, &key->s[i]));
        if (!zk_declassified(dsa_is_below(&out->z[i], key->set->gamma1 - dsa_beta(key->set)))) return false;
    }
    return true;
}

/* A hint marks where c t0, which the verifier lacks, changes the high bits. */
static bool make_hints(const dsa_key *key, dsa_attempt *attempt, dsa_signature *out) {
    uint32_t count = 0;
    bool is_small = true;
    for (size_t row = 0; row < key->set->k; row++) {
        dsa_poly *w = &attempt->w[row];
        ring32_add(DSA_RING, w->at, w->at, times_challenge(attempt, &key->t[row]));
        is_small &= dsa_is_below(&attempt->product, key->set->gamma2);
        dsa_decompose(key->set, &attempt->high, w, w);
        for (size_t i = 0; i < DSA_N; i++) {
            out->hint[row][i] = (uint8_t)((0 - (attempt->high.at[i] ^ attempt->w1[row].at[i])) >> 31);
            count += out->hint[row][i];
        }
    }
    is_small &= count <= key->set->omega;
    return zk_declassified(is_small);
}

static void show_signing(const zk_call *call, const dsa_set *set, dsa_attempt *attempt, const dsa_signature *signature,
                         int32_t attempts) {
    zk_show("attempts", ZK_AS_I32, &attempts, 1);
    dsa_show(call, "y", attempt->y, set->l);
    dsa_show(call, "w1", attempt->w1, set->k);
    dsa_expand_challenge_vartime(set, &attempt->product, signature->challenge);
    dsa_show(call, "c", &attempt->product, 1);
    dsa_show(call, "z", signature->z, set->l);
}

bool dsa_sign(const dsa_key *key, const zk_call *call, dsa_signature *out, const uint8_t mu[DSA_HASH_BYTES],
              const uint8_t rnd[DSA_SEED_BYTES]) {
    const dsa_set *set = key->set;
    uint8_t mask_seed[DSA_HASH_BYTES];
    zk_stream hash;
    zk_stream_start(&hash, ZK_SHAKE256);
    zk_stream_absorb(&hash, dsa_signing_seed(key), DSA_SEED_BYTES);
    zk_stream_absorb(&hash, rnd, DSA_SEED_BYTES);
    zk_stream_absorb(&hash, mu, DSA_HASH_BYTES);
    zk_stream_finish(&hash);
    zk_stream_read(&hash, mask_seed, sizeof mask_seed);

    dsa_attempt attempt;
    size_t made = 0;
    bool is_kept = false;
    while (!is_kept && made < DSA_MOST_ATTEMPTS) {
        dsa_expand_mask(set, attempt.y, mask_seed, made++ * set->l);
        commit_to_mask(key, &attempt);
        hash_commitment(set, out->challenge, mu, attempt.w1);
        zk_declassify(out->challenge, set->challenge_bytes); /* it is a hash of w1, which does not depend on s1 or s2 */
        dsa_expand_challenge_vartime(set, &attempt.c_hat, out->challenge);
        ring32_transform(DSA_RING, attempt.c_hat.at);
        is_kept = hides_s2(key, &attempt) && hides_s1(key, &attempt, out) && make_hints(key, &attempt, out);
    }
    if (zk_inspected(call)) show_signing(call, set, &attempt, out, (int32_t)made);
    if (!is_kept) zk_wipe(out, sizeof *out); /* the z of a refused attempt depends on the key */
    zk_wipe(&attempt, sizeof attempt);
    zk_wipe(&hash, sizeof hash);
    zk_wipe(mask_seed, sizeof mask_seed);
    return is_kept;
}

/* UseHint. A low part from 1 to gamma2 is positive. */
static void use_hints(const dsa_set *set, dsa_poly *high, const dsa_poly *low, const uint8_t hint[DSA_N]) {
    uint32_t steps = (DSA_Q - 1) / (2 * set->gamma2);
    for (size_t i = 0; i < DSA_N; i++) {
        if (hint[i] != 0) high->at[i] = (high->at[i] + (low->at[i] - 1 < set->gamma2 ? 1 : steps - 1)) % steps;
    }
}

bool dsa_verify(const dsa_key *key, const zk_call *call, const dsa_signature *signature,
                const uint8_t mu[DSA_HASH_BYTES]) {
    const dsa_set *set = key->set;
    dsa_poly z_hat[DSA_MAX_L];
    dsa_poly w1[DSA_MAX_K];
    dsa_poly c_hat;
    transform_all(z_hat, signature->z, set->l);
    dsa_expand_challenge_vartime(set, &c_hat, signature->challenge);
    ring32_transform(DSA_RING, c_hat.at);
    for (size_t row = 0; row < set->k; row++) {
        dsa_poly w;
        dsa_poly product;
        dsa_row_times(key, &w, row, z_hat);
        ring32_multiply(DSA_RING, product.at, c_hat.at, key->t[row].at);
        ring32_subtract(DSA_RING, w.at, w.at, product.at);
        ring32_transform_back(DSA_RING, w.at);
        dsa_decompose(set, &w1[row], &w, &w);
        use_hints(set, &w1[row], &w, signature->hint[row]);
    }
    dsa_show(call, "w1", w1, set->k);
    uint8_t challenge[DSA_HASH_BYTES];
    hash_commitment(set, challenge, mu, w1);
    return zk_equal(challenge, signature->challenge, set->challenge_bytes);
}

zk_status dsa_write_signature(const dsa_set *set, zk_call *call, const dsa_signature *signature) {
    uint8_t *out;
    zk_write(call, "c", signature->challenge, set->challenge_bytes);
    ZK_TRY(zk_add_field(call, &out, "z", dsa_packed_bytes(set->l, set->z_bits)));
    for (size_t i = 0; i < set->l; i++) {
        dsa_pack_centred(out + dsa_packed_bytes(i, set->z_bits), &signature->z[i], set->gamma1, set->z_bits);
    }

    /* The positions of the hints come first, and then where each row's positions end. */
    zk_declassify(signature->hint, sizeof signature->hint); /* the signature holds them */
    ZK_TRY(zk_add_field(call, &out, "h", (size_t)set->omega + set->k));
    memset(out, 0, set->omega);
    uint8_t count = 0;
    for (size_t row = 0; row < set->k; row++) {
        for (size_t i = 0; i < DSA_N; i++) {
            if (signature->hint[row][i] != 0) out[count++] = (uint8_t)i;
        }
        out[set->omega + row] = count;
    }
    return ZK_OK;
}

/* One list of hints has one encoding, or a signature could be altered and stay valid. */
static bool decode_hints(const dsa_set *set, dsa_signature *out, const uint8_t *encoded) {
    bool is_canonical = true;
    size_t next = 0;
    memset(out->hint, 0, sizeof out->hint);
    for (size_t row = 0; row < set->k; row++) {
        size_t end = encoded[set->omega + row];
        is_canonical &= end >= next && end <= set->omega;
        for (size_t first = next; next < zk_min(end, set->omega); next++) {
            is_canonical &= next == first || encoded[next - 1] < encoded[next];
            out->hint[row][encoded[next]] = 1;
        }
    }
    return is_canonical && zk_is_zero(encoded + next, set->omega - next);
}

zk_status dsa_read_signature(const dsa_set *set, zk_call *call, dsa_signature *out, zk_bytes encoded) {
    size_t z_bytes = dsa_packed_bytes(set->l, set->z_bits);
    ZK_TRY(zk_expect_length(call, encoded, set->challenge_bytes + z_bytes + set->omega + set->k));
    memcpy(out->challenge, encoded.data, set->challenge_bytes);
    zk_skip(&encoded, set->challenge_bytes);
    ZK_CHECK(decode_hints(set, out, encoded.data + z_bytes), "hint-encoding");
    for (size_t i = 0; i < set->l; i++) {
        dsa_unpack_centred(&out->z[i], encoded.data + dsa_packed_bytes(i, set->z_bits), set->gamma1, set->z_bits);
        ZK_CHECK(dsa_is_below(&out->z[i], set->gamma1 - dsa_beta(set)), "response-bound");
    }
    return ZK_OK;
}
