#include "schemes/codes/older.h"

zk_status older_tables_create(older_tables **tables, zk_call *call) {
    bool has_table = call->input_count == 1 && call->input[0].len == FSB_PI_BYTES;
    ZK_REQUIRE(has_table, ZK_BAD_ARGUMENT, "the fsb sets need the table of pi, which is missing or damaged");
    *tables = zk_alloc(sizeof **tables);
    ZK_ALLOCATED(*tables);
    memcpy((*tables)->pi, call->input[0].data, FSB_PI_BYTES);
    return ZK_OK;
}

zk_status older_tables_prepare(older_tables *tables, zk_call *call) {
    if (tables->ready) return ZK_OK;
    fsb_build_tables(&tables->fsb, tables->pi);
    tables->ready = fischer_stern_build_tables(&tables->generator, tables->pi);
    ZK_REQUIRE(tables->ready, ZK_NO_MEMORY, "its memory is full");
    return ZK_OK;
}

void older_tables_free(older_tables *tables) {
    if (tables != NULL) fischer_stern_release(&tables->generator);
    zk_free(tables, sizeof *tables);
}

void older_start_generator(zk_stream *stream, const older_tables *tables, const fsb_hash *hash) {
    uint8_t digests[3][FSB_DIGEST_BYTES];
    fsb_hash copy;
    for (uint8_t i = 0; i < 3; i++) {
        copy = *hash;
        fsb_absorb(&copy, &i, 1);
        fsb_finish(&copy, digests[i]);
    }
    fischer_stern_start(stream, &tables->generator, (const uint8_t *)digests);
    zk_wipe(digests, sizeof digests);
    zk_wipe(&copy, sizeof copy);
}
