/* The verifier. It remembers the certificates that it has checked, but never a verdict on revocation. */
#include "base/role.h"
#include "schemes/v-ldaa/attestation.h"
#include "schemes/v-ldaa/revocation.h"

enum {
    MOST_CACHED = 1024,
    MOST_CACHE_BYTES = 8 * 1024 * 1024,
    MOST_SAVED_CACHE_BYTES = 1024 * 1024,
};

/* In the cache the pseudonym follows this header, as it is sent. */
typedef struct {
    uint8_t certificate_id[VL_DIGEST_BYTES];
    uint8_t base_id[VL_DIGEST_BYTES];
} cache_header;

typedef struct {
    vl_party party;
    vl_revoked revoked;
    zk_buffer cache;
    size_t oldest; /* where the next entry goes once the cache is full */
} vl_verifier;

/* A message with its signature, under a certificate that holds. */
typedef struct {
    zk_bytes basename;
    const uint8_t *certificate_id;
    zk_bytes signature;
    zk_bytes message;
} signed_message;

static zk_status verifier_init(void *state, zk_call *call, zk_bytes params) {
    vl_verifier *verifier = state;
    ZK_TRY(vl_party_init(state, call, params));
    vl_revoked_start(&verifier->revoked, &verifier->party, params);
    return ZK_OK;
}

static void verifier_release(void *state) {
    vl_verifier *verifier = state;
    vl_revoked_free(&verifier->revoked);
    zk_buffer_free(&verifier->cache);
    vl_party_release(state);
}

static zk_status verifier_trust(void *state, zk_call *call) {
    return vl_trust(state, call, call->input[0]);
}

static size_t cache_entry_bytes(const vl_verifier *verifier) {
    return sizeof(cache_header) + verifier->party.set.element_bytes;
}

static const cache_header *find_cached(const vl_verifier *verifier, const uint8_t id[VL_DIGEST_BYTES]) {
    return zk_buffer_find(&verifier->cache, cache_entry_bytes(verifier), id, VL_DIGEST_BYTES);
}

/* The certificate must be the one just checked, since that check set the party's base. */
static zk_status remember(vl_verifier *verifier, zk_call *call, const uint8_t id[VL_DIGEST_BYTES], zk_bytes nym) {
    size_t len = cache_entry_bytes(verifier);
    cache_header *entry;
    if (verifier->cache.len / len < zk_min(MOST_CACHED, MOST_CACHE_BYTES / len)) {
        entry = zk_buffer_extend(&verifier->cache, len);
        ZK_ALLOCATED(entry);
    } else {
        entry = (cache_header *)(verifier->cache.data + verifier->oldest);
        verifier->oldest = (verifier->oldest + len) % verifier->cache.len;
    }
    memcpy(entry->certificate_id, id, VL_DIGEST_BYTES);
    memcpy(entry->base_id, verifier->party.base.id, VL_DIGEST_BYTES);
    memcpy(entry + 1, nym.data, nym.len);
    return ZK_OK;
}

static void time_revocation_signature(vl_work work) {
    if (work == VL_MULTIPLYING) zk_mark("Revocation Verify: Multiplication", 0, 0);
    if (work == VL_HASHING) zk_mark("Revocation Verify", 0, 0);
}

static void time_attestation(vl_work work) {
    if (work == VL_MULTIPLYING) zk_mark("BlindVerify: Multiplication", 0, 0);
    if (work == VL_HASHING) zk_mark("BlindVerify", 0, 0);
}

static void time_message_signature(vl_work work) {
    if (work == VL_MULTIPLYING) zk_mark("Message Verify: Multiplication", 0, 0);
    if (work == VL_HASHING) zk_mark("Message Verify", 0, 0);
}

/* Without an expected basename, any will do. */
static zk_status check_basename(zk_call *call, zk_bytes framed, const zk_bytes *expected) {
    zk_bytes name = vl_bare_name(framed);
    ZK_CHECK(expected == NULL || (name.len == expected->len && zk_equal(name.data, expected->data, name.len)),
             "basename");
    return ZK_OK;
}

/* Leaves the pseudonym in `nym`. */
static zk_status check_message(vl_verifier *verifier, zk_call *call, const signed_message *claimed, int64_t *nym) {
    vl_party *party = &verifier->party;
    vl_fields signature;
    ZK_TRY(vl_parse(&party->set, call, VL_SIGNATURE, claimed->signature, &signature));
    const cache_header *entry = find_cached(verifier, claimed->certificate_id);
    ZK_CHECK(entry != NULL, "known-certificate");
    if (!vl_base_is(party, claimed->basename)) vl_base_expand(party, claimed->basename);
    ZK_CHECK(zk_equal(entry->base_id, party->base.id, VL_DIGEST_BYTES), "basename");
    ZK_TRY(vl_read_elements(party, call, nym, zk_view(entry + 1, party->set.element_bytes)));

    uint8_t mu[VL_DIGEST_BYTES];
    vl_signed_digest(mu, claimed->certificate_id, claimed->message);
    vl_claim claim = vl_nym_claim(party, &party->set.sig, "message", claimed->basename, vl_digest_view(mu), nym);
    claim.timer = time_message_signature;
    bool holds;
    ZK_TRY(vl_verify(party, call, &claim, claimed->signature.data, &holds));
    ZK_CHECK(holds, "message-signature");
    return vl_check_not_revoked(party, call, &verifier->revoked, nym);
}

/* Inputs: a certificate, a signature and a message. */
static zk_status check_attested_message(vl_verifier *verifier, zk_call *call, const zk_bytes inputs[3],
                                        const zk_bytes *basename, int64_t *nym) {
    vl_party *party = &verifier->party;
    vl_fields certificate;
    uint8_t id[VL_DIGEST_BYTES];
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(vl_parse(&party->set, call, VL_CERTIFICATE, inputs[0], &certificate));
    ZK_TRY(check_basename(call, certificate.at[CERT_BSN], basename));
    vl_certificate_id(id, inputs[0]);
    if (find_cached(verifier, id) == NULL) {
        vl_certificate_timers timers = {time_revocation_signature, time_attestation};
        ZK_TRY(vl_check_certificate(party, call, &certificate, nym, timers));
        ZK_TRY(remember(verifier, call, id, certificate.at[CERT_NYM]));
    }
    time_message_signature(VL_HASHING);
    return check_message(verifier, call, &(signed_message){certificate.at[CERT_BSN], id, inputs[1], inputs[2]}, nym);
}

static zk_status send_pseudonym(const vl_party *party, zk_call *call, const int64_t *nym) {
    zk_write(call, "nym", ring_pack_elements(&party->ring, nym, 1).data, party->set.element_bytes);
    return zk_send(call, "pseudonym");
}

/* Inputs: certificate, signature, message, basename. */
static zk_status verifier_verify(void *state, zk_call *call) {
    const vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    int64_t *nym = ring_take_elements(&party->ring, 1);
    ZK_TRY(check_attested_message(state, call, call->input, zk_optional_input(call, 3), nym));
    return send_pseudonym(party, call, nym);
}

/* Inputs: short signature, message, basename. */
static zk_status verifier_verify_cached(void *state, zk_call *call) {
    const vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    vl_fields fields;
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(vl_parse(&party->set, call, VL_SHORT_SIGNATURE, call->input[0], &fields));
    ZK_TRY(check_basename(call, fields.at[SHORT_BSN], zk_optional_input(call, 2)));
    zk_bytes signature = vl_span(&fields, SHORT_SEED, SHORT_Z);
    signed_message claimed = {fields.at[SHORT_BSN], fields.at[SHORT_ID].data, signature, call->input[1]};
    int64_t *nym = ring_take_elements(&party->ring, 1);
    ZK_TRY(check_message(state, call, &claimed, nym));
    return send_pseudonym(party, call, nym);
}

/* Inputs: certificate, signature and message, twice, and then the basename of both. */
static zk_status verifier_link(void *state, zk_call *call) {
    const vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    int64_t *nyms[2];
    for (size_t i = 0; i < 2; i++) {
        nyms[i] = ring_take_elements(&party->ring, 1);
        ZK_TRY(check_attested_message(state, call, &call->input[3 * i], &call->input[6], nyms[i]));
        zk_mark("Link", 0, 0);
    }
    zk_write_flag(call, "linked", vl_near(party, nyms[0], nyms[1]));
    return zk_send(call, "link");
}

static zk_status verifier_list_order(void *state, zk_call *call) {
    vl_verifier *verifier = state;
    ZK_TRY(vl_require_group(&verifier->party, call));
    return vl_list_order(&verifier->party, call, &verifier->revoked, call->input[0]);
}

static zk_status verifier_revoke(void *state, zk_call *call) {
    vl_verifier *verifier = state;
    return vl_list_key(&verifier->party, call, &verifier->revoked, call->input[0]);
}

/* Input: how many, as four big-endian bytes. */
static zk_status verifier_revoke_random(void *state, zk_call *call) {
    vl_verifier *verifier = state;
    ZK_REQUIRE(call->input[0].len == 4, ZK_BAD_ARGUMENT, "the count must have four bytes");
    return vl_list_random_keys(&verifier->party, call, &verifier->revoked, zk_load_be32(call->input[0].data));
}

static zk_status verifier_screen(void *state, zk_call *call) {
    vl_verifier *verifier = state;
    return vl_screen(&verifier->party, call, &verifier->revoked, call->input[0]);
}

/* Only the cache's newest entries are saved, oldest first, so that a state stays small. */
static void verifier_save(const void *state, zk_call *call) {
    const vl_verifier *verifier = state;
    const zk_buffer *cache = &verifier->cache;
    size_t len = cache_entry_bytes(verifier);
    size_t kept = zk_min(cache->len, MOST_SAVED_CACHE_BYTES / len * len);
    vl_group_save(&verifier->party, call);
    vl_revoked_save(&verifier->revoked, call);
    zk_write_be32(call, "cache", (uint32_t)kept);
    for (size_t at = cache->len - kept; at < cache->len; at += len) {
        zk_write(call, "cache", cache->data + (verifier->oldest + at) % cache->len, len);
    }
}

static zk_status verifier_load(void *state, zk_call *call, zk_bytes *saved) {
    vl_verifier *verifier = state;
    ZK_TRY(vl_group_load(&verifier->party, call, saved));
    ZK_TRY(vl_revoked_load(call, &verifier->revoked, saved));
    return zk_read_list(call, saved, &verifier->cache, cache_entry_bytes(verifier));
}

static const zk_step_type VERIFIER_STEPS[] = {
    {"trust", "Key Expansion", 1, 1, verifier_trust},
    {"verify", "Certificate Hash", 3, 4, verifier_verify},
    {"verifyCached", "Message Verify", 2, 3, verifier_verify_cached},
    {"link", "Link", 7, 7, verifier_link},
    {"listOrder", "Revocation", 1, 1, verifier_list_order},
    {"revoke", "Revocation", 1, 1, verifier_revoke},
    {"revokeRandom", "Revocation", 1, 1, verifier_revoke_random},
    {"screen", "Rogue List", 1, 1, verifier_screen},
};

const zk_role_type VL_VERIFIER = {
    ZK_ROLE("verifier", vl_verifier, VERIFIER_STEPS),
    .init = verifier_init,
    .release = verifier_release,
    .save = verifier_save,
    .load = verifier_load,
};
