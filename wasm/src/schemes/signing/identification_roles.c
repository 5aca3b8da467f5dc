/* How devices identify themselves today: the reader sends a fresh nonce, and the card signs it. */
#include "schemes/signing/party.h"

enum { READER_NONCE_BYTES = 32 };

typedef struct {
    signing_party party;
    bool has_asked;
    uint8_t nonce[READER_NONCE_BYTES];
} nonce_reader;

static zk_status take_nonce(signer *own, zk_call *call, const uint8_t nonce[READER_NONCE_BYTES]) {
    ZK_TRY(signer_start_message(own, call, zk_view(NULL, 0)));
    signer_absorb(own, zk_view(nonce, READER_NONCE_BYTES));
    return ZK_OK;
}

static zk_status sign_nonce(void *state, zk_call *call) {
    signing_party *card = state;
    uint8_t nonce[READER_NONCE_BYTES];
    ZK_REQUIRE(card->has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(zk_read_all(call, call->input[0], nonce, sizeof nonce));
    ZK_TRY(take_nonce(card->signer, call, nonce));
    ZK_TRY(signer_sign(card->signer, call));
    return zk_send(call, "signature");
}

static void save_seed(const void *state, zk_call *call) {
    const signing_party *card = state;
    if (card->has_key) zk_write(call, "seed", card->seed, SIGNER_SEED_BYTES);
}

static zk_status load_seed(void *state, zk_call *call, zk_bytes *saved) {
    signing_party *card = state;
    if (saved->len == 0) return ZK_OK;
    ZK_TRY(zk_read(call, saved, card->seed, SIGNER_SEED_BYTES));
    signer_derive_key(card->signer, call, card->seed);
    card->has_key = true;
    return ZK_OK;
}

static zk_status send_nonce(void *state, zk_call *call) {
    nonce_reader *reader = state;
    ZK_REQUIRE(reader->party.has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    zk_stream_read(call->rng, reader->nonce, sizeof reader->nonce);
    reader->has_asked = true;
    zk_write(call, "nonce", reader->nonce, sizeof reader->nonce);
    return zk_send(call, "nonce");
}

static zk_status check_answer(void *state, zk_call *call) {
    nonce_reader *reader = state;
    ZK_REQUIRE(reader->party.has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    ZK_REQUIRE(reader->has_asked, ZK_OUT_OF_ORDER, "it has sent no nonce");
    reader->has_asked = false; /* each is good for one answer */
    ZK_TRY(signer_read_signature(reader->party.signer, call, call->input[0]));
    ZK_TRY(take_nonce(reader->party.signer, call, reader->nonce));
    return signer_verify(reader->party.signer, call);
}

static const zk_step_type NONCE_CARD_STEPS[] = {
    {"respond", "Response", 1, 1, sign_nonce},
    {"generateKey", "Key Generation", 0, 0, signing_generate_key},
    {"publicKey", "Key Export", 0, 0, signing_public_key},
};

static const zk_step_type NONCE_READER_STEPS[] = {
    {"challenge", "Challenge", 0, 0, send_nonce},
    {"finish", "Verification", 1, 1, check_answer},
    {"trust", "Key Import", 1, 1, signing_trust},
};

static const zk_role_type NONCE_CARD = SIGNING_ROLE("card", signing_party, NONCE_CARD_STEPS, save_seed, load_seed);
static const zk_role_type NONCE_READER =
    SIGNING_ROLE("reader", nonce_reader, NONCE_READER_STEPS, signing_save_public, signing_load_public);

const zk_role_type *const zk_module_roles[] = {&NONCE_CARD, &NONCE_READER, NULL};
