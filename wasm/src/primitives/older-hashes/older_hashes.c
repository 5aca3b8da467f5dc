/* FSB-160 and the Fischer-Stern generator as steps, for the benchmark and for their known answers. */
#include "base/role.h"
#include "schemes/codes/hash.h"

enum { GENERATED_BYTES = 1024 };

static zk_status keep_table(void *state, zk_call *call, zk_bytes params) {
    code_primitives *primitives = state;
    primitives->digest_bytes = FSB_DIGEST_BYTES;
    return older_tables_create(&primitives->older, call);
}

static void release_tables(void *state) {
    code_primitives_release(state);
}

static zk_status build_tables(void *state, zk_call *call) {
    return code_primitives_prepare(state, call);
}

static zk_status run_fsb(void *state, zk_call *call) {
    const code_primitives *primitives = state;
    fsb_hash hash;
    uint8_t digest[FSB_DIGEST_BYTES];
    ZK_TRY(build_tables(state, call));
    fsb_start(&hash, &primitives->older->fsb);
    fsb_absorb(&hash, call->input[0].data, call->input[0].len);
    fsb_finish(&hash, digest);
    zk_write(call, "output", digest, sizeof digest);
    return zk_send(call, "output");
}

/* The first bytes of Xof(0, input). */
static zk_status run_generator(void *state, zk_call *call) {
    code_hash xof;
    uint8_t output[GENERATED_BYTES];
    ZK_TRY(build_tables(state, call));
    code_xof_start(&xof, state, TAG_MATRIX);
    code_absorb(&xof, call->input[0].data, call->input[0].len);
    zk_stream_read(code_xof_finish(&xof), output, sizeof output);
    zk_write(call, "output", output, sizeof output);
    return zk_send(call, "output");
}

static const zk_step_type OLDER_STEPS[] = {
    {"prepare", "Tables", 0, 0, build_tables},
    {"hash", "FSB-160", 1, 1, run_fsb},
    {"generate", "Fischer-Stern", 1, 1, run_generator},
};

static const zk_role_type OLDER_HOST = {ZK_ROLE("host", code_primitives, OLDER_STEPS), .init = keep_table,
                                        .release = release_tables};

const zk_role_type *const zk_module_roles[] = {&OLDER_HOST, NULL};
