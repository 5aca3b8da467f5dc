#include "schemes/v-ldaa/endorsement.h"

static size_t session_secret_bytes(const wide_ring *ring) {
    return zk_min(VL_DIGEST_BYTES, ring->d / 8);
}

/* (element, 1), in scratch space, for products with a ternary pair. */
static void make_ternary_row(const wide_ring *ring, spectrum row[2], const int64_t *element) {
    row[0] = spectrum_take(ring, ring_primes_for(ring, 0, 2));
    row[1] = SPECTRUM_ONE;
    spectrum_of_element(ring, row[0], element);
}

static void make_endorsement_row(const vl_party *party, spectrum row[2]) {
    int64_t *base = ring_take_elements(&party->ring, 1);
    vl_stream stream;
    vl_stream_start(&stream, "ek-base", VL_PIECES(zk_view(&party->set.recipe.id, 1)));
    vl_stream_element(&stream, &party->ring, base);
    make_ternary_row(&party->ring, row, base);
}

zk_bytes vl_endorsement_key(const vl_party *party, const int64_t *secret) {
    spectrum row[2];
    make_endorsement_row(party, row);
    int64_t *key = ring_take_elements(&party->ring, 1);
    ring_add_dot(&party->ring, key, 1, row, secret, 2, 0);
    return vl_encode(party, key, 1);
}

static zk_bytes encrypt_secret(const vl_party *party, zk_bytes endorsement_key, zk_bytes secret) {
    const wide_ring *ring = &party->ring;
    int64_t *y = ring_take_short(ring, 3);
    vl_stream stream;
    vl_stream_start(&stream, "ek-coins", VL_PIECES(secret, endorsement_key));
    vl_stream_small(&stream, y, 3 * ring->d, 1);
    zk_wipe(&stream, sizeof stream);

    spectrum row[2];
    int64_t *ciphertext = ring_take_elements(ring, 2);
    make_endorsement_row(party, row);
    ring_add_dot(ring, ciphertext, 1, row, y, 2, 0);

    int64_t *key = ring_take_elements(ring, 1);
    int64_t *second = ciphertext + ring->element_words;
    ring_unpack_elements(ring, key, endorsement_key.data, 1);
    make_ternary_row(ring, row, key);
    for (size_t i = 0; i < 8 * secret.len; i++)
        ring_set(ring, second, i, secret.data[i / 8] >> i % 8 & 1 ? ring->q / 2 : 0);
    ring_add_dot(ring, second, 1, row, y, 1, 0);
    ring_add_multiple(second, y + 2 * ring->d, ring->d, 1);
    return vl_encode(party, ciphertext, 2);
}

void vl_session_id(uint8_t out[VL_DIGEST_BYTES], zk_bytes endorsement_key, zk_bytes ciphertext) {
    vl_hash(out, "session", VL_PIECES(endorsement_key, ciphertext));
}

static void derive_session(const vl_party *party, vl_session *session, zk_bytes endorsement_key, zk_bytes secret,
                           zk_bytes ciphertext) {
    vl_session_id(session->id, endorsement_key, ciphertext);
    vl_hash(session->key, "channel", VL_PIECES(secret, vl_digest_view(party->group.id), ciphertext));
}

zk_bytes vl_open_session(const vl_party *party, vl_session *session, zk_bytes endorsement_key, zk_stream *rng) {
    size_t len = session_secret_bytes(&party->ring);
    uint8_t *secret = scratch_take(party->ring.scratch, len);
    zk_stream_read(rng, secret, len);
    zk_bytes ciphertext = encrypt_secret(party, endorsement_key, zk_view(secret, len));
    derive_session(party, session, endorsement_key, zk_view(secret, len), ciphertext);
    return ciphertext;
}

zk_status vl_enter_session(const vl_party *party, zk_call *call, vl_session *session, const int64_t *secret,
                           zk_bytes ciphertext) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    int64_t *halves = ring_take_elements(ring, 2);
    int64_t *noisy = halves + ring->element_words;
    spectrum row[2];
    ZK_TRY(vl_read_elements(party, call, halves, ciphertext));
    make_ternary_row(ring, row, halves);
    ring_add_dot(ring, noisy, -1, row, secret, 1, 0);
    ring_reduce(ring, noisy, 1);

    size_t len = session_secret_bytes(ring);
    uint8_t *plain = scratch_take(ring->scratch, len);
    for (size_t i = 0; i < 8 * len; i++) {
        uint128 value = ring_get(ring, noisy, i);
        plain[i / 8] |= (uint8_t)((value > ring->q / 4 && ring->q - value > ring->q / 4) << i % 8);
    }
    zk_bytes endorsement_key = vl_endorsement_key(party, secret);
    zk_bytes again = encrypt_secret(party, endorsement_key, zk_view(plain, len));
    ZK_CHECK(zk_equal(again.data, ciphertext.data, again.len), "ciphertext");
    derive_session(party, session, endorsement_key, zk_view(plain, len), ciphertext);
    return ZK_OK;
}

void vl_session_mac(const vl_session *session, uint8_t out[VL_DIGEST_BYTES], const char *label, const zk_bytes *pieces,
                    size_t count) {
    zk_stream hash;
    vl_hash_start(&hash, label);
    vl_hash_add(&hash, VL_PIECES(vl_digest_view(session->key)));
    vl_hash_add(&hash, pieces, count);
    vl_hash_finish(&hash, out);
}

bool vl_session_sealed(const vl_session *session, const char *label, zk_bytes message) {
    uint8_t mac[VL_DIGEST_BYTES];
    zk_bytes body = zk_view(message.data, message.len - sizeof mac);
    vl_session_mac(session, mac, label, &body, 1);
    return zk_equal(mac, body.data + body.len, sizeof mac);
}

void vl_session_crypt(const vl_session *session, uint8_t *data, size_t len) {
    vl_stream pad;
    vl_stream_start(&pad, "pad", VL_PIECES(vl_digest_view(session->key)));
    for (size_t i = 0; i < len; i++) data[i] ^= vl_stream_byte(&pad);
    zk_wipe(&pad, sizeof pad);
}
