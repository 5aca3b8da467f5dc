/* A forger who has only the issuer's public key, and plays TPM and host with keys of its own. It has nothing to hide,
 * so its masks are zero and it never rejects. A value that outgrows its encoding is cut short, and then refused. */
#include "base/role.h"
#include "schemes/v-ldaa/blind_sign.h"
#include "schemes/v-ldaa/credential.h"
#include "schemes/v-ldaa/endorsement.h"
#include "schemes/v-ldaa/tpm_key.h"

typedef struct {
    vl_party party;
    vl_tpm_key key;
    vl_draft draft;
} vl_forger;

/* Fills in a witness for the target y, and the tag's element, both of which start as zeros. */
typedef void (*forgery)(const vl_party *party, int64_t *witness, int64_t *tag, const int64_t *y);

static const vl_tag TAG_ONE = {1, 0};

static zk_status forger_init(void *state, zk_call *call, zk_bytes params) {
    vl_forger *forger = state;
    ZK_TRY(vl_party_init(state, call, params));
    vl_tpm_key_start(&forger->party, &forger->key);
    vl_tpm_key_generate(&forger->party, &forger->key, call->rng);
    vl_draft_start(&forger->party, &forger->draft);
    return ZK_OK;
}

static void forger_release(void *state) {
    vl_forger *forger = state;
    zk_buffer_free(&forger->draft.bytes);
    vl_party_release(state);
}

static zk_status forger_trust(void *state, zk_call *call) {
    return vl_trust(state, call, call->input[0]);
}

/* The centred coefficients are taken modulo 2^64. */
static void centre_element(const wide_ring *ring, int64_t *out, const int64_t *reduced) {
    for (size_t i = 0; i < ring->d; i++) out[i] = (int64_t)ring_centre(ring, ring_get(ring, reduced, i));
}

/* The whole target goes under the 1 of the issuer's row. */
static void forge_linear(const vl_party *party, int64_t *witness, int64_t *tag, const int64_t *y) {
    tag[0] = 1;
    centre_element(&party->ring, witness + vl_places_of(party).s, y);
}

/* The tag absorbs the target. Only Pi2 stands in the way. */
static void forge_free_tag(const vl_party *party, int64_t *witness, int64_t *tag, const int64_t *y) {
    const wide_ring *ring = &party->ring;
    witness[vl_places_of(party).s + 2 * ring->d] = 1;
    ring_add_multiple(tag, y, ring->element_words, 1);
    ring_add_multiple(tag, party->group.b, ring->element_words, -1);
}

/* s2 is a large number N. The commitment's randomness carries the high digit of what is left, and s3 the low one. */
static void forge_opening(const vl_party *party, int64_t *witness, int64_t *tag, const int64_t *y) {
    const wide_ring *ring = &party->ring;
    vl_places places = vl_places_of(party);
    uint128 N = vl_integer_root(party->set.host[1].bound / 64 / party->set.recipe.kappa);
    tag[0] = 1;
    witness[places.s + 2 * ring->d] = (int64_t)N;
    for (size_t i = 0; i < ring->d; i++) {
        uint128 entry = ring_get(ring, party->group.b, i) + (i == 0);
        uint128 rest = (ring_get(ring, y, i) + ring->q - ring_scalar_product(ring, entry, N)) % ring->q;
        int128 centred = ring_centre(ring, rest);
        int128 half = (int128)(N / 2);
        int128 high = (centred < 0 ? centred - half : centred + half) / (int128)N;
        witness[ring->d + i] = (int64_t)high;
        witness[places.s3 + i] = (int64_t)((uint128)centred - (uint128)high * N);
    }
}

static forgery forgery_named(zk_bytes name) {
    if (zk_is_text(name, "linear")) return forge_linear;
    if (zk_is_text(name, "opening")) return forge_opening;
    return zk_is_text(name, "free-tag") ? forge_free_tag : NULL;
}

/* Draws e_H and forges the rest of the witness. Returns the k values to commit to. */
static int64_t *forge_witness(vl_forger *forger, forgery forge) {
    vl_party *party = &forger->party;
    const wide_ring *ring = &party->ring;
    size_t words = ring->element_words;
    int64_t *witness = forger->draft.witness;
    int64_t *host_key = witness + vl_places_of(party).host_key;
    memset(witness, 0, party->set.host_polys * ring->d * sizeof *witness);
    coins_ternary(&party->coins, host_key, 2 * ring->d);

    int64_t *y = ring_take_elements(ring, 1);
    ring_add_multiple(y, party->group.u, words, 1);
    ring_add_dot(ring, y, 1, party->group.a_tpm, forger->key.secret, 2, 0);
    ring_add_dot(ring, y, 1, party->group.a_host, host_key, 2, 0);
    ring_reduce(ring, y, 1);

    int64_t *values = ring_take_elements(ring, party->set.k);
    forge(party, witness, values, y);
    for (size_t j = 1; j < party->set.k; j++) {
        ring_reduce(ring, values + (j - 1) * words, 1);
        ring_add_multiple(values + j * words, values + (j - 1) * words, words, party->set.recipe.gadget.delta);
    }
    return values;
}

/* Inputs: the forgery's name, and a basename. */
static zk_status forger_certificate(void *state, zk_call *call) {
    vl_forger *forger = state;
    vl_party *party = &forger->party;
    vl_draft *draft = &forger->draft;
    SCRATCH_FRAME(party->ring.scratch);
    forgery forge = forgery_named(call->input[0]);
    ZK_TRY(vl_require_group(party, call));
    ZK_REQUIRE(forge != NULL, ZK_BAD_ARGUMENT, "there is no such forgery");
    const int64_t *values = forge_witness(forger, forge);

    ZK_TRY(vl_draft_name(call, draft, call->input[1]));
    vl_derive_pseudonym(party, &forger->key, vl_draft_basename(draft));
    zk_bytes pseudonym = vl_revocable_pseudonym(party, call, &forger->key, vl_draft_basename(draft));
    ZK_TRY(vl_draft_commit(party, call, draft, pseudonym, values, party->set.host[2].width - 1));
    vl_draft_attempt(party, draft);
    zk_bytes digest = vl_digest_view(draft->host_digest);
    zk_bytes share = vl_attest(party, call, &forger->key, vl_draft_basename(draft), digest, draft->share);
    ZK_TRY(vl_draft_finish(party, call, draft, share, vl_draft_shifts(party, draft, share)));
    return vl_send(&party->set, call, VL_CERTIFICATE, VL_PIECES(zk_contents(&draft->bytes)));
}

/* The inputs are a certificate and a message. Finds what a signature on them must prove, in scratch space. */
static zk_status read_signing_claim(vl_forger *forger, zk_call *call, vl_claim *claim) {
    vl_party *party = &forger->party;
    vl_fields certificate;
    uint8_t digest[VL_DIGEST_BYTES];
    int64_t *nym = ring_take_elements(&party->ring, 1);
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(vl_parse(&party->set, call, VL_CERTIFICATE, call->input[0], &certificate));
    ZK_TRY(vl_read_elements(party, call, nym, certificate.at[CERT_NYM]));
    vl_derive_pseudonym(party, &forger->key, certificate.at[CERT_BSN]);
    vl_certificate_id(digest, call->input[0]);
    vl_signed_digest(digest, digest, call->input[1]);
    *claim = vl_nym_claim(party, &party->set.sig, "message", certificate.at[CERT_BSN], vl_digest_view(digest), nym);
    return ZK_OK;
}

/* An honest signature, under a certificate that it forged. */
static zk_status forger_sign(void *state, zk_call *call) {
    vl_forger *forger = state;
    SCRATCH_FRAME(forger->party.ring.scratch);
    vl_claim claim;
    ZK_TRY(read_signing_claim(forger, call, &claim));
    zk_bytes signature = vl_prove(&forger->party, call, &claim, forger->key.nym_secret);
    return vl_send(&forger->party.set, call, VL_SIGNATURE, &signature, 1);
}

/* Under anyone's certificate: w = 0 and z = (0, c nym), which is short enough when q is small. */
static zk_status forger_sign_keyless(void *state, zk_call *call) {
    vl_forger *forger = state;
    const vl_party *party = &forger->party;
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    vl_claim claim;
    vl_challenge space;
    uint8_t seed[VL_DIGEST_BYTES];
    ZK_TRY(read_signing_claim(forger, call, &claim));
    int64_t *product = ring_take_elements(ring, 1);
    vl_claim_seed(party, &claim, seed, product);
    ring_add_sparse_product(ring, product, 1, vl_sparse_challenge(&party->set, &space, seed), claim.t, ring->limbs);
    ring_reduce(ring, product, 1);
    int64_t *z = ring_take_short(ring, 2);
    centre_element(ring, z + ring->d, product);
    zk_bytes responses = ring_pack_short(ring, z, 2, party->set.sig.width);
    return vl_send(&party->set, call, VL_SIGNATURE, VL_PIECES(vl_digest_view(seed), responses));
}

/* The forger plays a false issuer, since anyone can encrypt to an endorsement key. */
static zk_status forger_request(void *state, zk_call *call) {
    const vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    vl_session session;
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(vl_check_endorsement_key(party, call, call->input[0]));
    zk_bytes ciphertext = vl_open_session(party, &session, call->input[0], call->rng);
    return vl_send(&party->set, call, VL_JOIN_CHALLENGE, &ciphertext, 1);
}

/* The linear forgery for the keys in a join request, as an open credential. */
static zk_status forger_issue(void *state, zk_call *call) {
    const vl_party *party = state;
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    vl_fields request;
    int64_t *y = ring_take_elements(ring, 2);
    int64_t *s = ring_take_short(ring, party->set.k + 2);
    ZK_TRY(vl_require_group(party, call));
    ZK_TRY(vl_parse(&party->set, call, VL_JOIN_REQUEST, call->input[0], &request));
    ZK_TRY(vl_read_elements(party, call, y, request.at[REQUEST_U_HOST]));
    ZK_TRY(vl_read_elements(party, call, y + ring->element_words, request.at[REQUEST_U_TPM]));
    ring_add_multiple(y, y + ring->element_words, ring->element_words, 1);
    ring_add_multiple(y, party->group.u, ring->element_words, 1);
    ring_reduce(ring, y, 1);
    centre_element(ring, s, y);
    zk_bytes credential =
        zk_view(vl_encode_credential(party, TAG_ONE, s), vl_message_bytes(&party->set, VL_CREDENTIAL));
    return vl_send(&party->set, call, VL_CREDENTIAL, &credential, 1);
}

static const zk_step_type FORGER_STEPS[] = {
    {"trust", "Key Expansion", 1, 1, forger_trust}, {"certificate", "Forgery", 2, 2, forger_certificate},
    {"sign", "Forgery", 2, 2, forger_sign},         {"signKeyless", "Forgery", 2, 2, forger_sign_keyless},
    {"request", "Forgery", 1, 1, forger_request},   {"issue", "Forgery", 1, 1, forger_issue},
};

const zk_role_type VL_FORGER = {ZK_ROLE("forger", vl_forger, FORGER_STEPS), .init = forger_init,
                                .release = forger_release};
