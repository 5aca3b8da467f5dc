#include "schemes/ml-dsa/sampling.h"

#include "hash/sample.h"

static zk_stream *start_numbered(zk_stream *stream, zk_sponge_kind kind, zk_bytes seed, size_t number) {
    uint16_t suffix = (uint16_t)number;
    zk_stream_start(stream, kind);
    zk_stream_absorb(stream, seed.data, seed.len);
    zk_stream_absorb(stream, &suffix, sizeof suffix);
    zk_stream_finish(stream);
    return stream;
}

/* Takes the stream's whole block, and returns how many entries there are now. The standard lists a transform in
 * bit-reversed order, and the ring in natural order. Each load takes a fourth byte, for which the state has room. */
static size_t take_uniform(dsa_poly *out, size_t count, const zk_stream *stream, const uint8_t reversed[DSA_N]) {
    for (size_t at = 0; at < stream->ready.len && count < DSA_N; at += 3) {
        uint32_t candidate = zk_load_le32(stream->ready.data + at) & 0x7FFFFF;
        if (candidate < DSA_Q) out->at[reversed[count++]] = candidate;
    }
    return count;
}

/* Every set has an even number of rows, so they are drawn two at a time. */
void dsa_expand_matrix(const dsa_set *set, dsa_poly *matrix, const uint8_t rho[DSA_SEED_BYTES]) {
    uint8_t reversed[DSA_N] = {0};
    for (size_t i = 1; i < DSA_N; i++) reversed[i] = (uint8_t)(reversed[i / 2] / 2 | i % 2 << 7);
    for (size_t row = 0; row < set->k; row += 2) {
        for (size_t column = 0; column < set->l; column++) {
            zk_stream streams[2];
            size_t counts[2] = {0};
            for (size_t i = 0; i < 2; i++) {
                start_numbered(&streams[i], ZK_SHAKE128, zk_view(rho, DSA_SEED_BYTES), (row + i) << 8 | column);
            }
            while (counts[0] < DSA_N || counts[1] < DSA_N) {
                zk_stream_refill_pair(&streams[0], &streams[1]);
                for (size_t i = 0; i < 2; i++) {
                    counts[i] = take_uniform(&matrix[(row + i) * set->l + column], counts[i], &streams[i], reversed);
                }
            }
        }
    }
}

void dsa_expand_secret(const dsa_set *set, dsa_poly *out, const uint8_t seed[DSA_HASH_BYTES], size_t index) {
    uint32_t range = 2U * set->eta + 1;
    uint32_t kept_below = 16 - 16 % range;
    zk_stream stream;
    start_numbered(&stream, ZK_SHAKE256, zk_view(seed, DSA_HASH_BYTES), index);
    for (size_t count = 0; count < DSA_N;) {
        zk_stream_refill_pair(&stream, NULL);
        for (size_t at = 0; at < 2 * stream.ready.len && count < DSA_N; at++) {
            uint32_t nibble = stream.ready.data[at / 2] >> 4 * (at % 2) & 15U;
            if (!zk_declassified(nibble < kept_below)) continue; /* a refused one is not used */
            out->at[count++] = zk_remainder(DSA_Q + set->eta - zk_remainder(nibble, range), DSA_Q);
        }
    }
    zk_wipe(&stream, sizeof stream);
}

void dsa_expand_mask(const dsa_set *set, dsa_poly *y, const uint8_t seed[DSA_HASH_BYTES], size_t kappa) {
    zk_stream streams[2];
    uint8_t packed[2][DSA_N / 8 * 20];
    for (size_t first = 0; first < set->l; first += 2) {
        size_t count = zk_min(2, set->l - first);
        for (size_t i = 0; i < count; i++)
            start_numbered(&streams[i], ZK_SHAKE256, zk_view(seed, DSA_HASH_BYTES), kappa + first + i);
        zk_stream_read_pair(&streams[0], packed[0], count == 2 ? &streams[1] : NULL, packed[1],
                            dsa_packed_bytes(1, set->z_bits));
        for (size_t i = 0; i < count; i++) dsa_unpack_centred(&y[first + i], packed[i], set->gamma1, set->z_bits);
    }
    zk_wipe(streams, sizeof streams);
    zk_wipe(packed, sizeof packed);
}

void dsa_expand_challenge_vartime(const dsa_set *set, dsa_poly *c, const uint8_t *seed) {
    zk_stream stream;
    uint64_t signs;
    zk_stream_start(&stream, ZK_SHAKE256);
    zk_stream_absorb(&stream, seed, set->challenge_bytes);
    zk_stream_finish(&stream);
    zk_stream_read(&stream, &signs, sizeof signs);
    *c = (dsa_poly){0};
    for (size_t i = DSA_N - set->tau; i < DSA_N; i++, signs >>= 1) {
        uint8_t j;
        do {
            zk_stream_read(&stream, &j, 1);
        } while (j > i);
        c->at[i] = c->at[j];
        c->at[j] = signs & 1 ? DSA_Q - 1 : 1;
    }
}
