#include "schemes/codes/hash.h"

#include "base/params.h"

#define OLDER_XOF_TAG 128 /* added to the tag, so that a stream's seed is no hash of the same input */

zk_status code_primitives_init(code_primitives *primitives, zk_call *call, zk_bytes params) {
    bool has_length = zk_param_number(params, "hashBytes", 1, CODE_MAX_HASH_BYTES, &primitives->digest_bytes);
    ZK_REQUIRE(has_length, ZK_BAD_ARGUMENT, "hashBytes must be from 1 to 32");
    zk_bytes name;
    if (!zk_param_text(params, "primitives", &name) || zk_is_text(name, "shake")) return ZK_OK;
#if CODE_HAS_OLDER
    if (zk_is_text(name, "fsb") && primitives->digest_bytes == FSB_DIGEST_BYTES) {
        return older_tables_create(&primitives->older, call);
    }
#endif
    call->name = "primitives must be shake, or fsb with hashes of 20 bytes";
    return ZK_BAD_ARGUMENT;
}

zk_status code_primitives_prepare(code_primitives *primitives, zk_call *call) {
#if CODE_HAS_OLDER
    if (primitives->older != NULL) return older_tables_prepare(primitives->older, call);
#endif
    return ZK_OK;
}

void code_primitives_release(code_primitives *primitives) {
#if CODE_HAS_OLDER
    older_tables_free(primitives->older);
#endif
    primitives->older = NULL;
}

static void start_with_byte(code_hash *hash, const code_primitives *primitives, uint8_t first) {
    hash->primitives = primitives;
#if CODE_HAS_OLDER
    if (primitives->older != NULL) fsb_start(&hash->fsb, &primitives->older->fsb);
#endif
    if (primitives->older == NULL) zk_stream_start(&hash->stream, ZK_SHAKE256);
    code_absorb(hash, &first, 1);
}

void code_hash_start(code_hash *hash, const code_primitives *primitives, code_tag tag) {
    start_with_byte(hash, primitives, (uint8_t)tag);
}

void code_xof_start(code_hash *hash, const code_primitives *primitives, code_tag tag) {
    start_with_byte(hash, primitives, (uint8_t)(primitives->older != NULL ? tag + OLDER_XOF_TAG : tag));
}

void code_absorb(code_hash *hash, const void *data, size_t len) {
#if CODE_HAS_OLDER
    if (hash->primitives->older != NULL) {
        fsb_absorb(&hash->fsb, data, len);
        return;
    }
#endif
    zk_stream_absorb(&hash->stream, data, len);
}

void code_hash_finish_pair(code_hash *first, zk_bytes first_data, uint8_t *first_digest, code_hash *second,
                           zk_bytes second_data, uint8_t *second_digest) {
#if CODE_HAS_OLDER
    if (first->primitives->older != NULL) {
        fsb_absorb(&first->fsb, first_data.data, first_data.len);
        fsb_finish(&first->fsb, first_digest);
        if (second == NULL) return;
        fsb_absorb(&second->fsb, second_data.data, second_data.len);
        fsb_finish(&second->fsb, second_digest);
        return;
    }
#endif
    zk_stream *other = second != NULL ? &second->stream : NULL;
    zk_stream_absorb_pair(&first->stream, first_data, other, second_data);
    zk_stream_finish(&first->stream);
    if (other != NULL) zk_stream_finish(other);
    zk_stream_read_pair(&first->stream, first_digest, other, second_digest, first->primitives->digest_bytes);
}

void code_hash_finish(code_hash *hash, zk_bytes data, uint8_t *digest) {
    code_hash_finish_pair(hash, data, digest, NULL, zk_view(NULL, 0), NULL);
}

zk_stream *code_xof_finish(code_hash *hash) {
#if CODE_HAS_OLDER
    if (hash->primitives->older != NULL) {
        older_start_generator(&hash->stream, hash->primitives->older, &hash->fsb);
        return &hash->stream;
    }
#endif
    zk_stream_finish(&hash->stream);
    return &hash->stream;
}
