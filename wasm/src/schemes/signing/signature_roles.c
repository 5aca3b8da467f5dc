/* The card signs messages of any length, and the reader verifies. A card's saved state is the scheme's secret key. */
#include "schemes/signing/party.h"

typedef struct {
    signing_party party;
    bool is_absorbing;
} message_party;

/* The context is the input at `index`, if there is one. */
static zk_status open_message(message_party *own, zk_call *call, size_t index) {
    const zk_bytes *context = zk_optional_input(call, index);
    ZK_TRY(signer_start_message(own->party.signer, call, context != NULL ? *context : zk_view(NULL, 0)));
    own->is_absorbing = true;
    return ZK_OK;
}

static zk_status close_message(message_party *own, zk_call *call) {
    ZK_REQUIRE(own->is_absorbing, ZK_OUT_OF_ORDER, "no message was started");
    own->is_absorbing = false;
    return ZK_OK;
}

static zk_status absorb_piece(void *state, zk_call *call) {
    message_party *own = state;
    ZK_REQUIRE(own->is_absorbing, ZK_OUT_OF_ORDER, "no message was started");
    signer_absorb(own->party.signer, call->input[0]);
    return ZK_OK;
}

static zk_status start_signing(void *state, zk_call *call) {
    message_party *card = state;
    ZK_REQUIRE(card->party.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    card->is_absorbing = false;
    return open_message(card, call, 0);
}

static zk_status finish_signing(void *state, zk_call *call) {
    message_party *card = state;
    ZK_TRY(close_message(card, call));
    ZK_TRY(signer_sign(card->party.signer, call));
    return zk_send(call, "signature");
}

static void save_secret_key(const void *state, zk_call *call) {
    const signing_party *card = state;
    if (card->has_key) signer_write_secret_key(card->signer, call);
}

static zk_status load_secret_key(void *state, zk_call *call, zk_bytes *saved) {
    signing_party *card = state;
    if (saved->len == 0) return ZK_OK;
    ZK_TRY(signer_read_secret_key(card->signer, call, *saved));
    zk_skip(saved, saved->len);
    card->has_key = true;
    return ZK_OK;
}

static zk_status start_verifying(void *state, zk_call *call) {
    message_party *reader = state;
    ZK_REQUIRE(reader->party.has_key, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    reader->is_absorbing = false;
    ZK_TRY(signer_read_signature(reader->party.signer, call, call->input[0]));
    return open_message(reader, call, 1);
}

static zk_status finish_verifying(void *state, zk_call *call) {
    message_party *reader = state;
    ZK_TRY(close_message(reader, call));
    return signer_verify(reader->party.signer, call);
}

static const zk_step_type MESSAGE_CARD_STEPS[] = {
    {"absorb", "Message Hash", 1, 1, absorb_piece},
    {"startSign", "Message Hash", 0, 1, start_signing},
    {"finishSign", "Signing", 0, 0, finish_signing},
    {"generateKey", "Key Generation", 0, 0, signing_generate_key},
    {"publicKey", "Key Export", 0, 0, signing_public_key},
};

static const zk_step_type MESSAGE_READER_STEPS[] = {
    {"absorb", "Message Hash", 1, 1, absorb_piece},
    {"startVerify", "Verification", 1, 2, start_verifying},
    {"finishVerify", "Verification", 0, 0, finish_verifying},
    {"trust", "Key Import", 1, 1, signing_trust},
};

static const zk_role_type MESSAGE_CARD =
    SIGNING_ROLE("card", message_party, MESSAGE_CARD_STEPS, save_secret_key, load_secret_key);
static const zk_role_type MESSAGE_READER =
    SIGNING_ROLE("reader", message_party, MESSAGE_READER_STEPS, signing_save_public, signing_load_public);

const zk_role_type *const zk_module_roles[] = {&MESSAGE_CARD, &MESSAGE_READER, NULL};
