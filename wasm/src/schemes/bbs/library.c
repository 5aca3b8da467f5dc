/* The role behind `load`: the three drafts' operations on their own bytes. It keeps only generators between steps.
 *
 * Most steps start with a *shape*: the interface in one byte, and then the counts L, M and N in four bytes each. In a
 * *list*, each entry follows its length in four bytes. Indexes have four bytes each. */
#include "schemes/bbs/blind.h"
#include "schemes/bbs/proof.h"
#include "schemes/bbs/protocol.h"

typedef struct {
    bbs_suite suite;
    bbs_public_key key;
    bbs_layout layout;
    bbs_value *values; /* they last for one step */
    scalar secret;
} bbs_library;

static zk_status library_init(void *state, zk_call *call, zk_bytes params) {
    bbs_library *library = state;
    bbs_suite_start(&library->suite, params);
    return ZK_OK;
}

static void library_release(void *state) {
    bbs_library *library = state;
    bbs_suite_release(&library->suite);
}

static zk_status read_shape(bbs_library *library, zk_call *call) {
    zk_bytes shape = call->input[0];
    ZK_REQUIRE(shape.len == 13 && shape.data[0] < BBS_INTERFACES, ZK_BAD_ARGUMENT, "that is no shape");
    bbs_layout *layout = &library->layout;
    *layout = (bbs_layout){
        .suite = &library->suite,
        .api = shape.data[0],
        .signer_count = zk_load_be32(shape.data + 1),
        .prover_count = zk_load_be32(shape.data + 5),
        .secret_count = zk_load_be32(shape.data + 9),
    };
    bool fits = (layout->secret_count > 0) == (layout->api == BBS_PSEUDONYMS) &&
                (layout->api != BBS_CORE || layout->prover_count == 0);
    ZK_REQUIRE(fits, ZK_BAD_ARGUMENT, "that is no shape");
    return ZK_OK;
}

typedef zk_status (*library_work)(bbs_library *library, zk_call *call);

/* Whatever the verdict, no value and no key stays behind. */
static zk_status run_with_shape(bbs_library *library, zk_call *call, library_work work) {
    ZK_TRY(read_shape(library, call));
    zk_status status = work(library, call);
    zk_free(library->values, (library->layout.value_count + 1) * sizeof *library->values);
    zk_wipe(&library->secret, sizeof library->secret);
    library->values = NULL;
    library->key.present = false;
    return status;
}

static zk_status make_room(bbs_library *library, zk_call *call) {
    ZK_TRY(bbs_lay_out(&library->layout, call));
    library->values = zk_alloc((library->layout.value_count + 1) * sizeof *library->values);
    ZK_ALLOCATED(library->values);
    return ZK_OK;
}

static size_t count_of(const bbs_layout *layout, bbs_owner owner) {
    return owner == BBS_SIGNER ? layout->signer_count : layout->prover_count;
}

/* The prover's messages follow its blind. */
static bbs_value *messages_of(const bbs_library *library, bbs_owner owner) {
    return library->values +
           (owner == BBS_SIGNER ? 0 : library->layout.signer_count + (library->layout.api != BBS_CORE));
}

/* Takes all of one owner's messages from the list, or only the disclosed ones. */
static zk_status read_messages(bbs_library *library, zk_call *call, zk_bytes *list, bbs_owner owner, bool has_hidden) {
    bbs_value *values = messages_of(library, owner);
    for (size_t i = 0; i < count_of(&library->layout, owner); i++) {
        zk_bytes message;
        if (!has_hidden && !values[i].is_disclosed) continue;
        ZK_TRY(zk_read_counted(call, list, &message));
        if (!values[i].is_disclosed) zk_classify(message.data, message.len);
        bbs_message_to_scalar(&values[i].value, &library->suite, library->layout.api, message);
    }
    return ZK_OK;
}

static zk_status read_both_owners(bbs_library *library, zk_call *call, zk_bytes list, bool has_hidden) {
    ZK_TRY(read_messages(library, call, &list, BBS_SIGNER, has_hidden));
    ZK_TRY(read_messages(library, call, &list, BBS_PROVER, has_hidden));
    return zk_read_end(call, list);
}

/* `scalars` is the blind, and then the pseudonym secrets. A signature with no commitment has the blind 0. */
static zk_status read_own_scalars(bbs_library *library, zk_call *call, zk_bytes *scalars) {
    const bbs_layout *layout = &library->layout;
    zk_classify(scalars->data, scalars->len);
    if (layout->api != BBS_CORE) ZK_TRY(scalar_read(call, scalars, &library->values[layout->signer_count].value));
    for (size_t i = layout->value_count - layout->secret_count; i < layout->value_count; i++) {
        ZK_TRY(scalar_read(call, scalars, &library->values[i].value));
    }
    return ZK_OK;
}

/* No index can point at the blind or at a secret, since each owner's are below its count. */
static zk_status mark_disclosed(bbs_library *library, zk_call *call, const zk_bytes indexes[BBS_OWNERS]) {
    for (bbs_owner owner = BBS_SIGNER; owner < BBS_OWNERS; owner++) {
        uint32_t least = 0;
        for (zk_bytes rest = indexes[owner]; rest.len > 0;) {
            uint32_t index;
            ZK_TRY(zk_read_be32(call, &rest, &index));
            ZK_CHECK(least <= index && index < count_of(&library->layout, owner), "indexes");
            if (index < count_of(&library->layout, owner)) messages_of(library, owner)[index].is_disclosed = true;
            least = index + 1;
        }
    }
    return ZK_OK;
}

/* `texts` lists the header, the presentation header and the context. */
static zk_status read_texts(bbs_library *library, zk_call *call, const uint8_t *public_key, zk_bytes texts,
                            bbs_presentation *presentation) {
    zk_bytes header;
    *presentation = (bbs_presentation){0};
    ZK_TRY(zk_read_counted(call, &texts, &header));
    ZK_TRY(zk_read_counted(call, &texts, &presentation->header[0]));
    ZK_TRY(zk_read_counted(call, &texts, &presentation->context));
    bbs_bind(&library->layout, public_key, header);
    return zk_read_end(call, texts);
}

static zk_status read_secret_key(bbs_library *library, zk_call *call, zk_bytes encoded, uint8_t public_key[G2_BYTES]) {
    zk_classify(encoded.data, encoded.len);
    bool is_scalar = encoded.len == SCALAR_BYTES && bbs_read_scalar(call, &encoded, &library->secret) == ZK_OK;
    ZK_CHECK(is_scalar, "key-pair");
    bbs_derive_public_key(public_key, &library->secret);
    return ZK_OK;
}

/* Inputs 1 to 3: the secret key, the public key and the header. The public key must be that of the secret key, or the
 * signature would not verify. */
static zk_status take_key_pair(bbs_library *library, zk_call *call) {
    uint8_t public_key[G2_BYTES];
    zk_bytes given = call->input[2];
    ZK_TRY(read_secret_key(library, call, call->input[1], public_key));
    ZK_CHECK(given.len == G2_BYTES && zk_equal(given.data, public_key, G2_BYTES), "key-pair");
    ZK_TRY(make_room(library, call));
    bbs_bind(&library->layout, public_key, call->input[3]);
    return ZK_OK;
}

/* Gives the number of scalars after the bare length, or refuses. */
static zk_status count_scalars(zk_call *call, zk_bytes encoded, size_t bare_len, size_t *count) {
    *count = encoded.len > bare_len ? (encoded.len - bare_len) / SCALAR_BYTES : 0;
    return zk_expect_length(call, encoded, bare_len + *count * SCALAR_BYTES);
}

/* Sets M to what is left of `count` values after `others`. */
static zk_status infer_prover_count(bbs_layout *layout, zk_call *call, size_t count, uint64_t others) {
    ZK_CHECK(count >= others, "length");
    layout->prover_count = count >= others ? count - (size_t)others : 0;
    return ZK_OK;
}

/* Inputs: shape, secret key, public key, header, messages, commitment. Only blind issuance reads the commitment, and it
 * may be empty. */
static zk_status sign_messages(bbs_library *library, zk_call *call) {
    bbs_layout *layout = &library->layout;
    zk_bytes messages = call->input[4];
    zk_bytes commitment = call->input[5];
    size_t committed = 0;
    bool has_commitment = layout->api != BBS_CORE && commitment.len > 0;
    if (has_commitment) ZK_TRY(count_scalars(call, commitment, BBS_BARE_COMMITMENT_BYTES, &committed));
    ZK_TRY(infer_prover_count(layout, call, committed, layout->secret_count));
    ZK_TRY(take_key_pair(library, call));
    ZK_TRY(read_messages(library, call, &messages, BBS_SIGNER, true));
    ZK_TRY(zk_read_end(call, messages));

    bbs_signature signature;
    g1_point C = {.is_identity = true};
    scalar entropy = {{0}};
    if (has_commitment) ZK_TRY(bbs_check_commitment(call, layout, commitment, &C));
    if (layout->api == BBS_PSEUDONYMS) bbs_random_scalar(&entropy, call->rng);
    if (layout->api == BBS_CORE) {
        bbs_sign(&signature, layout, &library->secret, library->values);
    } else {
        bbs_sign_blindly(&signature, layout, &library->secret, library->values, &C, &entropy);
    }
    bbs_write_signature(call, &signature);
    if (layout->api == BBS_PSEUDONYMS) scalar_write(call, "entropy", &entropy);
    return zk_send(call, "output");
}

/* Inputs: shape, messages. It sends the commitment, and then the blind and the secrets that it drew. */
static zk_status commit_to_messages(bbs_library *library, zk_call *call) {
    const bbs_layout *layout = &library->layout;
    ZK_REQUIRE(layout->api != BBS_CORE && layout->signer_count == 0, ZK_BAD_ARGUMENT, "that is no shape");
    ZK_TRY(make_room(library, call));
    ZK_TRY(read_both_owners(library, call, call->input[1], true));
    bbs_value *secrets = library->values + 1 + layout->prover_count;
    for (size_t i = 0; i < layout->secret_count; i++) bbs_random_scalar(&secrets[i].value, call->rng);
    bbs_random_scalar(&library->values->value, call->rng);
    bbs_commit(call, layout, library->values);
    scalar_write(call, "blind", &library->values->value);
    for (size_t i = 0; i < layout->secret_count; i++) scalar_write(call, "secret", &secrets[i].value);
    return zk_send(call, "output");
}

static zk_status read_whole_signature(zk_call *call, zk_bytes encoded, bbs_signature *signature) {
    ZK_TRY(zk_expect_length(call, encoded, G1_BYTES + SCALAR_BYTES));
    zk_classify(encoded.data, encoded.len); /* whoever has it can link its proofs to its holder */
    return bbs_read_signature(call, &encoded, signature);
}

/* Inputs: shape, public key, signature, header, messages, and scalars, which with pseudonyms end in the signer's
 * entropy. It sends the secrets, with that added to the last. */
static zk_status verify_signature(bbs_library *library, zk_call *call) {
    bbs_layout *layout = &library->layout;
    zk_bytes scalars = call->input[5];
    bbs_signature signature;
    ZK_TRY(bbs_trust(&library->key, call, call->input[1]));
    ZK_TRY(read_whole_signature(call, call->input[2], &signature));
    ZK_TRY(make_room(library, call));
    ZK_TRY(read_both_owners(library, call, call->input[4], true));
    ZK_TRY(read_own_scalars(library, call, &scalars));
    if (layout->secret_count > 0) {
        scalar entropy;
        scalar *last = &library->values[layout->value_count - 1].value;
        ZK_TRY(scalar_read(call, &scalars, &entropy));
        scalar_add(last, last, &entropy);
    }
    ZK_TRY(zk_read_end(call, scalars));

    g1_point B;
    bbs_bind(layout, library->key.bytes, call->input[3]);
    bbs_sum_values(&B, layout, library->values, layout->value_count);
    ZK_TRY(bbs_check_signature(call, &library->suite, &library->key, &signature, &B));
    for (size_t i = layout->value_count - layout->secret_count; i < layout->value_count; i++) {
        scalar_write(call, "secret", &library->values[i].value);
    }
    return zk_send(call, "output");
}

/* Inputs: shape, public key, signature, texts, messages, scalars, the signer's indexes and the prover's. */
static zk_status prove_signature(bbs_library *library, zk_call *call) {
    zk_bytes scalars = call->input[5];
    bbs_signature signature;
    bbs_presentation presentation;
    g2_point W;
    ZK_TRY(bbs_decode_public_key(&W, call, call->input[1]));
    ZK_TRY(read_whole_signature(call, call->input[2], &signature));
    ZK_TRY(make_room(library, call));
    ZK_TRY(mark_disclosed(library, call, &call->input[6]));
    ZK_TRY(read_both_owners(library, call, call->input[4], true));
    ZK_TRY(read_own_scalars(library, call, &scalars));
    ZK_TRY(zk_read_end(call, scalars));
    ZK_TRY(read_texts(library, call, call->input[1].data, call->input[3], &presentation));

    g1_point B;
    bbs_sum_values(&B, &library->layout, library->values, library->layout.value_count);
    bbs_prove(call, &library->layout, &signature, &B, library->values, &presentation);
    return zk_send(call, "output");
}

/* Inputs: shape, public key, proof, texts, disclosed messages, pseudonym, the signer's indexes and the prover's. */
static zk_status verify_proof(bbs_library *library, zk_call *call) {
    bbs_layout *layout = &library->layout;
    bbs_presentation presentation;
    size_t count;
    ZK_TRY(bbs_trust(&library->key, call, call->input[1]));
    ZK_TRY(count_scalars(call, call->input[2], BBS_BARE_PROOF_BYTES, &count));
    count += (call->input[6].len + call->input[7].len) / 4;
    if (layout->api == BBS_CORE) {
        layout->signer_count = count;
    } else {
        ZK_TRY(infer_prover_count(layout, call, count, (uint64_t)layout->signer_count + 1 + layout->secret_count));
    }
    ZK_TRY(make_room(library, call));
    ZK_TRY(mark_disclosed(library, call, &call->input[6]));
    ZK_TRY(read_both_owners(library, call, call->input[4], false));
    ZK_TRY(read_texts(library, call, library->key.bytes, call->input[3], &presentation));
    return bbs_check_proof(call, layout, &library->key, call->input[2], call->input[5], library->values, &presentation);
}

static zk_status library_sign(void *state, zk_call *call) {
    return run_with_shape(state, call, sign_messages);
}

static zk_status library_commit(void *state, zk_call *call) {
    return run_with_shape(state, call, commit_to_messages);
}

static zk_status library_verify(void *state, zk_call *call) {
    return run_with_shape(state, call, verify_signature);
}

static zk_status library_prove(void *state, zk_call *call) {
    return run_with_shape(state, call, prove_signature);
}

static zk_status library_verify_proof(void *state, zk_call *call) {
    return run_with_shape(state, call, verify_proof);
}

/* Inputs: the key material followed by the information after its length, and the tag. */
static zk_status library_derive_key(void *state, zk_call *call) {
    const bbs_library *library = state;
    uint8_t public_key[G2_BYTES];
    zk_expander hash;
    scalar secret;
    zk_classify(call->input[0].data, call->input[0].len);
    zk_expand_start(&hash, library->suite.kind);
    zk_expand_absorb(&hash, call->input[0].data, call->input[0].len);
    bbs_hash_finish_under(&secret, &hash, call->input[1]);
    bbs_derive_public_key(public_key, &secret);
    scalar_write(call, "secret", &secret);
    zk_write(call, "public", public_key, sizeof public_key);
    zk_wipe(&secret, sizeof secret);
    return zk_send(call, "output");
}

/* Inputs: a tag, a message, and a length in four bytes. It serves the vectors of RFC 9380. */
static zk_status library_expand(void *state, zk_call *call) {
    const bbs_library *library = state;
    size_t len = call->input[2].len == 4 ? zk_load_be32(call->input[2].data) : 0;
    uint8_t *out;
    ZK_REQUIRE(len > 0 && len <= ZK_EXPAND_MOST_BYTES, ZK_BAD_ARGUMENT, "the length must be from 1 to 8,160");
    ZK_TRY(zk_add_field(call, &out, "bytes", len));
    zk_expand(out, len, library->suite.kind, call->input[0], call->input[1]);
    return zk_send(call, "output");
}

/* The caller runs this step after every other. Like any step it wipes the previous reply, which may have been a key. */
static zk_status library_rest(void *state, zk_call *call) {
#ifdef __wasm__
    zk_keccak_forget();
#endif
    return ZK_OK;
}

/* Its state is empty, since nothing in it is the caller's to keep. */
static void library_save(const void *state, zk_call *call) {
}

static const zk_step_type LIBRARY_STEPS[] = {
    {"rest", "Key Export", 0, 0, library_rest},
    {"deriveKey", "Key Generation", 2, 2, library_derive_key},
    {"sign", "Issuer Response", 6, 6, library_sign},
    {"commit", "Commitment", 2, 2, library_commit},
    {"verify", "Host Verify", 6, 6, library_verify},
    {"prove", "Proof", 8, 8, library_prove},
    {"verifyProof", "Verify", 8, 8, library_verify_proof},
    {"expand", "Key Generation", 3, 3, library_expand},
};

const zk_role_type BBS_LIBRARY = {
    ZK_ROLE("library", bbs_library, LIBRARY_STEPS),
    .init = library_init,
    .save = library_save,
    .release = library_release,
};
