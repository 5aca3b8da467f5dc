/* A report is what a TPM says of itself under its ECDAA key: a quote of its registers, or the certification of another
 * key. The hashes are those of the University of Surrey's programs, and the encoding is our own:
 *
 *   sized(attest), R, S, T, W, h, s, sized(k), and K under a basename
 *
 * The TPM signs SHA-256(q, SHA-256(attest)), for a q of the host's. In Surrey's profile q is a hash, so a host can
 * have the same bytes signed through TPM2_Hash, with an attest that it wrote itself. In the guarded profile q starts
 * with the marker that TPM2_Hash gives no ticket for. The guard is our own, and nobody has reviewed it. */
#pragma once

#include "schemes/ecdaa/protocol.h"

enum {
    ECDAA_PCR_MASK_BYTES = 3, /* register j is bit j mod 8 of byte j / 8 */
    ECDAA_SELECTION_BYTES = 7 + ECDAA_PCR_MASK_BYTES,
    ECDAA_MOST_ATTEST_BYTES = 512,
    ECDAA_CLOCK_AND_VERSION_BYTES = 25,
    ECDAA_QUOTE_TYPE = 0x18,
    ECDAA_CERTIFY_TYPE = 0x17,
};

/* A selection names one bank, that of SHA-256, and then gives the mask. */
static const uint8_t ECDAA_SELECTION_START[] = {0, 0, 0, 1, 0, 0x0B, ECDAA_PCR_MASK_BYTES};

typedef enum { ECDAA_GUARDED, ECDAA_SURREYS } ecdaa_profile;

typedef struct {
    uint8_t bytes[TPM_MARKER_BYTES + SHA256_BYTES];
    size_t len;
} ecdaa_qualifying_data;

/* Our label is SHA-256 of the verifier's nonce, which has a fixed length, and the message. */
void ecdaa_label(uint8_t label[SHA256_BYTES], const daa_claim *claim);

/* q, for a signature that has its E and L. */
void ecdaa_qualify(ecdaa_qualifying_data *q, const ecdaa_signature *signature, zk_bytes label, ecdaa_profile profile);

void ecdaa_report_digest(uint8_t digest[SHA256_BYTES], zk_bytes q, zk_bytes attest);

size_t ecdaa_count_registers(const uint8_t mask[ECDAA_PCR_MASK_BYTES]);

void ecdaa_report_write(zk_call *call, const ecdaa_signature *signature, zk_bytes attest);

typedef struct {
    zk_bytes report;
    zk_bytes label;
    const zk_bytes *basename;
    ecdaa_profile profile;
} ecdaa_report_claim;

/* `expected` is a mask, and then the value of each register in it. These three send the pseudonym. */
ZK_MUST_USE zk_status ecdaa_verify_quote(const daa_verifier *verifier, zk_call *call, const ecdaa_report_claim *claim,
                                         zk_bytes expected);

/* `area` is the public area of the key that is said to be certified. */
ZK_MUST_USE zk_status ecdaa_verify_certification(const daa_verifier *verifier, zk_call *call,
                                                 const ecdaa_report_claim *claim, zk_bytes area);

/* Surrey's plain signature has an empty attest, and the TPM signs SHA-256(q). The label is the message's hash. */
ZK_MUST_USE zk_status ecdaa_verify_surreys_signature(const daa_verifier *verifier, zk_call *call,
                                                     const ecdaa_report_claim *claim);
