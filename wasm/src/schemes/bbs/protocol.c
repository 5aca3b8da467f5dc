#include "schemes/bbs/protocol.h"

const zk_role_type *const zk_module_roles[] = {&BBS_ISSUER, &BBS_HOST, &BBS_VERIFIER, &BBS_LIBRARY, NULL};

zk_status bbs_check_context(zk_call *call, zk_bytes context, bool is_random) {
    ZK_CHECK(basename_is_random(context) == is_random, "context");
    return ZK_OK;
}

zk_status bbs_group_start(bbs_group *group, zk_call *call, zk_bytes params) {
    bbs_suite_start(&group->suite, params);
    group->layout = (bbs_layout){.suite = &group->suite, .api = BBS_PSEUDONYMS, .secret_count = 1};
    return bbs_lay_out(&group->layout, call);
}

zk_status bbs_group_trust(bbs_group *group, zk_call *call, zk_bytes public_key) {
    ZK_TRY(bbs_trust(&group->key, call, public_key));
    bbs_bind(&group->layout, group->key.bytes, zk_text(""));
    return ZK_OK;
}

void bbs_group_save(const bbs_group *group, zk_call *call) {
    zk_write_flag(call, "hasKey", group->key.present);
    if (group->key.present) zk_write(call, "W", group->key.bytes, G2_BYTES);
}

zk_status bbs_group_load(bbs_group *group, zk_call *call, zk_bytes *saved) {
    bool present;
    uint8_t encoded[G2_BYTES];
    ZK_TRY(zk_read_flag(call, saved, &present));
    if (!present) return ZK_OK;
    ZK_TRY(zk_read(call, saved, encoded, sizeof encoded));
    zk_declassify(encoded, sizeof encoded); /* it is the public key */
    return bbs_group_trust(group, call, zk_view(encoded, sizeof encoded));
}

void bbs_join_challenge(scalar *h, const bbs_group *group, const g1_point points[2],
                        const uint8_t nonce[DAA_NONCE_BYTES], const uint8_t commitment[BBS_JOIN_COMMITMENT_BYTES]) {
    zk_expander hash;
    zk_expand_start(&hash, group->suite.kind);
    zk_expand_absorb(&hash, group->key.bytes, G2_BYTES);
    bbs_hash_points(&hash, points, 2);
    zk_expand_absorb(&hash, nonce, DAA_NONCE_BYTES);
    zk_expand_absorb(&hash, commitment, BBS_JOIN_COMMITMENT_BYTES);
    bbs_hash_finish_under(h, &hash, zk_text("attestlab/bbs/join"));
}

void bbs_derive_scalar(scalar *out, const bbs_group *group, const scalar *secret, zk_bytes subject,
                       const char *purpose) {
    zk_expander hash;
    zk_expand_start(&hash, group->suite.kind);
    bbs_hash_scalar(&hash, secret);
    zk_expand_absorb(&hash, subject.data, subject.len);
    bbs_hash_finish_under(out, &hash, zk_text(purpose));
}
