/* AES-128 encryption (FIPS 197) in the two modes that the schemes use. Both are constant time. */
#pragma once

#include "base/bytes.h"

enum { AES_KEY_BYTES = 16, AES_BLOCK_BYTES = 16, EMAC_KEY_BYTES = 2 * AES_KEY_BYTES };

/* Encrypts or decrypts in place, in counter mode from a zero block. */
void zk_aes_ctr(uint8_t *data, size_t len, const uint8_t key[AES_KEY_BYTES]);

/* ISO/IEC 9797-1 algorithm 2 with padding method 2: a CBC-MAC under the first half of the key,
 * encrypted under the second. */
void zk_aes_emac(uint8_t tag[AES_BLOCK_BYTES], const uint8_t key[EMAC_KEY_BYTES], zk_bytes data);
