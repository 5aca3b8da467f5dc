/* Whirlpool (ISO/IEC 10118-3), with which FSB ends. Not constant time. */
#pragma once

#include "base/bytes.h"

enum { WHIRLPOOL_BYTES = 64 };

/* A row of the state is a word, with its first byte highest. */
typedef struct {
    uint8_t sbox[256];
    uint64_t mixed[256]; /* each S-box entry times the first row of the mixing matrix */
} whirlpool_tables;

void whirlpool_build_tables(whirlpool_tables *tables);
void whirlpool(uint8_t digest[WHIRLPOOL_BYTES], const whirlpool_tables *tables, zk_bytes data);
