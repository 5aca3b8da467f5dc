#include "schemes/bbs/suite.h"

#include "base/params.h"

static zk_bytes join_tag(char space[BBS_MOST_TAG_BYTES], const bbs_suite *suite, bbs_interface api, bbs_owner owner,
                         const char *ending) {
    static const char *const INTERFACES[] = {"H2G_HM2S_", "BLIND_H2G_HM2S_", "H2G_HM2S_PSEUDONYM_"};
    const char *const pieces[] = {
        owner == BBS_PROVER ? "BLIND_BBS_BLS12381G1_" : "BBS_BLS12381G1_",
        suite->kind == ZK_EXPAND_SHA256 ? "XMD:SHA-256_SSWU_RO_" : "XOF:SHAKE-256_SSWU_RO_",
        INTERFACES[api],
        ending,
    };
    size_t len = 0;
    for (size_t i = 0; i < ZK_COUNT(pieces); i++) {
        zk_bytes piece = zk_text(pieces[i]);
        ZK_ASSERT(len + piece.len <= BBS_MOST_TAG_BYTES);
        zk_copy(space + len, piece.data, piece.len);
        len += piece.len;
    }
    return zk_view(space, len);
}

zk_bytes bbs_tag(char space[BBS_MOST_TAG_BYTES], const bbs_suite *suite, bbs_interface api, const char *ending) {
    return join_tag(space, suite, api, BBS_SIGNER, ending);
}

/* Makes the generator at `index`, and moves the seed on. The first starts from the text `origin`. */
static void make_generator(g1_point *out, uint8_t seed[BBS_EXPAND_BYTES], const bbs_suite *suite, bbs_interface api,
                           bbs_owner owner, size_t index, const char *origin) {
    char spaces[2][BBS_MOST_TAG_BYTES];
    zk_bytes seed_tag = join_tag(spaces[0], suite, api, owner, "SIG_GENERATOR_SEED_");
    if (index == 0)
        zk_expand(seed, BBS_EXPAND_BYTES, suite->kind, seed_tag, join_tag(spaces[1], suite, api, owner, origin));
    zk_expander hash;
    zk_expand_start(&hash, suite->kind);
    zk_expand_absorb(&hash, seed, BBS_EXPAND_BYTES);
    bbs_hash_number(&hash, index + 1);
    zk_expand_finish(&hash, seed_tag, seed, BBS_EXPAND_BYTES);
    zk_bytes tag = join_tag(spaces[1], suite, api, owner, "SIG_GENERATOR_DST_");
    sswu_hash_to_g1_vartime(out, suite->kind, tag, zk_view(seed, BBS_EXPAND_BYTES));
}

void bbs_suite_start(bbs_suite *suite, zk_bytes params) {
    uint8_t seed[BBS_EXPAND_BYTES];
    suite->kind = zk_param_is_set(params, "shake") ? ZK_EXPAND_SHAKE256 : ZK_EXPAND_SHA256;
    make_generator(&suite->P1, seed, suite, BBS_CORE, BBS_SIGNER, 0, "BP_MESSAGE_GENERATOR_SEED");
    pairing_prepare(&suite->generator_lines, &g2_generator);
}

void bbs_suite_release(bbs_suite *suite) {
    for (size_t api = 0; api < BBS_INTERFACES; api++) {
        for (size_t owner = 0; owner < BBS_OWNERS; owner++) zk_buffer_free(&suite->chains[api][owner].generators);
    }
}

zk_status bbs_provide_generators(const bbs_generator **generators, zk_call *call, bbs_suite *suite, bbs_interface api,
                                 bbs_owner owner, size_t count) {
    bbs_chain *chain = &suite->chains[api][owner];
    for (size_t index = chain->generators.len / sizeof **generators; index < count; index++) {
        bbs_generator *generator = zk_buffer_extend(&chain->generators, sizeof *generator);
        ZK_ALLOCATED(generator);
        make_generator(&generator->point, chain->seed, suite, api, owner, index, "MESSAGE_GENERATOR_SEED");
        g1_to_bytes(generator->bytes, &generator->point);
    }
    *generators = (const void *)chain->generators.data;
    return ZK_OK;
}

void bbs_hash_number(zk_expander *hash, size_t number) {
    uint8_t bytes[8];
    zk_store_be64(bytes, number);
    zk_expand_absorb(hash, bytes, sizeof bytes);
}

void bbs_hash_scalar(zk_expander *hash, const scalar *k) {
    uint8_t bytes[SCALAR_BYTES];
    scalar_to_bytes(bytes, k);
    zk_expand_absorb(hash, bytes, sizeof bytes);
    zk_wipe(bytes, sizeof bytes);
}

void bbs_hash_points(zk_expander *hash, const g1_point *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[G1_BYTES];
        g1_to_bytes(bytes, &points[i]);
        zk_expand_absorb(hash, bytes, sizeof bytes);
    }
}

void bbs_hash_finish_under(scalar *out, zk_expander *hash, zk_bytes tag) {
    uint8_t bytes[BBS_EXPAND_BYTES];
    zk_expand_finish(hash, tag, bytes, sizeof bytes);
    scalar_from_long_bytes(out, bytes, sizeof bytes);
    zk_wipe(bytes, sizeof bytes);
}

void bbs_hash_finish(scalar *out, zk_expander *hash, const bbs_suite *suite, bbs_interface api, const char *ending) {
    char space[BBS_MOST_TAG_BYTES];
    bbs_hash_finish_under(out, hash, bbs_tag(space, suite, api, ending));
}

void bbs_message_to_scalar(scalar *out, const bbs_suite *suite, bbs_interface api, zk_bytes message) {
    zk_expander hash;
    zk_expand_start(&hash, suite->kind);
    zk_expand_absorb(&hash, message.data, message.len);
    bbs_hash_finish(out, &hash, suite, api, "MAP_MSG_TO_SCALAR_AS_HASH_");
}

void bbs_random_scalar(scalar *out, zk_stream *rng) {
    uint8_t bytes[BBS_EXPAND_BYTES];
    zk_stream_read(rng, bytes, sizeof bytes);
    scalar_from_long_bytes(out, bytes, sizeof bytes);
    zk_wipe(bytes, sizeof bytes);
}

zk_status bbs_read_scalar(zk_call *call, zk_bytes *from, scalar *out) {
    ZK_TRY(scalar_read(call, from, out));
    ZK_CHECK(!zk_declassified(scalar_is_zero(out)), "scalar-range"); /* the refusal tells it */
    return ZK_OK;
}
