#include "schemes/v-ldaa/messages.h"

typedef struct {
    const char *name;
    struct {
        const char *name;
        size_t len; /* 0 for a basename */
    } fields[VL_MOST_FIELDS + 1];
} message_layout;

static message_layout layout_of(const vl_set *set, vl_message kind) {
    enum { DIGEST = VL_DIGEST_BYTES };
    size_t element = set->element_bytes;
    size_t key_z = set->key.bytes;
    size_t s = (set->k + 2) * set->recipe.d / 8 * set->credential_width;
    const vl_block *host = set->host;
    /* clang-format off */
    switch (kind) {
    case VL_PUBLIC_KEY:
        return (message_layout){"public-key", {{"set", 1}, {"seed", DIGEST}, {"b", set->k * element}, {"uRA", element}}};
    case VL_ENDORSEMENT_KEY:
        return (message_layout){"endorsement-key", {{"ek", element}}};
    case VL_JOIN_CHALLENGE:
        return (message_layout){"join-challenge", {{"ct", 2 * element}}};
    case VL_JOIN_COMMAND:
        return (message_layout){"join-command", {{"ct", 2 * element}, {"uH", element}, {"cH", DIGEST}, {"zH", key_z}}};
    case VL_JOIN_REQUEST:
        return (message_layout){"join-request", {{"sid", DIGEST}, {"uH", element}, {"cH", DIGEST}, {"zH", key_z},
                                                 {"uT", element}, {"cT", DIGEST}, {"zT", key_z}, {"mac", DIGEST}}};
    case VL_SEALED_CREDENTIAL:
        return (message_layout){"sealed-credential", {{"body", VL_TAG_BYTES + s}, {"mac", DIGEST}}};
    case VL_CREDENTIAL:
        return (message_layout){"credential", {{"i", VL_TAG_BYTES}, {"s", s}}};
    case VL_PSEUDONYM_COMMAND:
        return (message_layout){"pseudonym-command", {{"bsn", 0}}};
    case VL_PSEUDONYM:
        return (message_layout){"revocable-pseudonym", {{"nym", element}, {"cRev", DIGEST}, {"zRev", set->rev.bytes}}};
    case VL_ATTEST_COMMAND:
        return (message_layout){"attest-command", {{"bsn", 0}, {"hd", DIGEST}, {"wH", element}}};
    case VL_ATTEST_SHARE:
        return (message_layout){"attest-share", {{"c", DIGEST}, {"zT", set->tpm.bytes}}};
    case VL_CERTIFICATE:
        return (message_layout){"certificate", {{"bsn", 0}, {"nym", element}, {"cRev", DIGEST}, {"zRev", set->rev.bytes},
                                                {"t", 2 * set->k * element}, {"c", DIGEST}, {"zT", set->tpm.bytes},
                                                {"zR", host[0].bytes}, {"zS", host[1].bytes}, {"zZ", host[2].bytes}}};
    case VL_SIGN_COMMAND:
        return (message_layout){"sign-command", {{"bsn", 0}, {"mu", DIGEST}}};
    case VL_SIGNATURE:
        return (message_layout){"signature", {{"c", DIGEST}, {"z", set->sig.bytes}}};
    case VL_SHORT_SIGNATURE:
        return (message_layout){"short-signature", {{"bsn", 0}, {"id", DIGEST}, {"c", DIGEST}, {"z", set->sig.bytes}}};
    case VL_ORDER:
        return (message_layout){"order", {{"bsn", 0}, {"nym", element}, {"c", DIGEST}, {"z", key_z}}};
    default:
        return (message_layout){"confirmation", {{"c", DIGEST}, {"z", set->sig.bytes}}};
    }
    /* clang-format on */
}

size_t vl_message_bytes(const vl_set *set, vl_message kind) {
    message_layout layout = layout_of(set, kind);
    size_t len = 0;
    for (size_t i = 0; layout.fields[i].name != NULL; i++) len += layout.fields[i].len;
    return len;
}

zk_status vl_parse(const vl_set *set, zk_call *call, vl_message kind, zk_bytes message, vl_fields *fields) {
    message_layout layout = layout_of(set, kind);
    *fields = (vl_fields){0};
    for (size_t i = 0; layout.fields[i].name != NULL; i++) {
        uint64_t len = layout.fields[i].len;
        if (len == 0)
            len = VL_LENGTH_BYTES + (uint64_t)(message.len < VL_LENGTH_BYTES ? 0 : zk_load_le32(message.data));
        ZK_CHECK(len <= message.len, "length");
        fields->at[i] = zk_view(message.data, (size_t)len);
        zk_skip(&message, (size_t)len);
    }
    return zk_read_end(call, message);
}

zk_status vl_send(const vl_set *set, zk_call *call, vl_message kind, const zk_bytes *pieces, size_t count) {
    message_layout layout = layout_of(set, kind);
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        for (zk_bytes rest = pieces[i]; rest.len > 0; next++) {
            size_t len = layout.fields[next].len;
            if (len == 0) len = VL_LENGTH_BYTES + zk_load_le32(rest.data);
            ZK_ASSERT(layout.fields[next].name != NULL && len <= rest.len);
            zk_write(call, layout.fields[next].name, rest.data, len);
            zk_skip(&rest, len);
        }
    }
    ZK_ASSERT(layout.fields[next].name == NULL);
    return zk_send(call, layout.name);
}

zk_status vl_relay(const vl_set *set, zk_call *call, vl_message kind) {
    vl_fields fields;
    ZK_TRY(vl_parse(set, call, kind, call->input[0], &fields));
    return vl_send(set, call, kind, call->input, 1);
}
