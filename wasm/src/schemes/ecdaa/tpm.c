/* The TPM in software. Like a chip's, its Commit multiplies the points that the host names. Nothing measures into its
 * registers and it has no clock, so its quotes are of zeros. */
#include "schemes/ecdaa/report.h"
#include "schemes/tpm2/commit.h"
#include "schemes/tpm2/software.h"

enum { MOST_QUALIFYING_BYTES = 66 };

typedef struct {
    uint8_t marker[TPM_MARKER_BYTES];
    uint8_t type[2];
    uint8_t empty_sizes[4];
    uint8_t clock_and_version[ECDAA_CLOCK_AND_VERSION_BYTES];
    uint8_t selection[ECDAA_SELECTION_BYTES];
    uint8_t digest_size[2];
    uint8_t digest[SHA256_BYTES];
} quote_attest;

static zk_status tpm_quote(void *state, zk_call *call) {
    static const uint8_t REGISTERS[8 * ECDAA_PCR_MASK_BYTES * SHA256_BYTES] = {0};
    quote_attest attest = {.type = {0x80, ECDAA_QUOTE_TYPE}, .digest_size = {0, SHA256_BYTES}};
    zk_bytes parameters;
    zk_bytes q;
    uint16_t counter;
    ZK_TRY(software_tpm_accept(state, call, TPM_QUOTE, &parameters));
    ZK_TRY(tpm_read_sized(call, &parameters, &q, MOST_QUALIFYING_BYTES));
    ZK_TRY(software_tpm_read_counter(call, &parameters, &counter));
    ZK_TRY(zk_read_all(call, parameters, attest.selection, sizeof attest.selection));
    ZK_CHECK(zk_equal(attest.selection, ECDAA_SELECTION_START, sizeof ECDAA_SELECTION_START), "tpm-format");

    uint8_t digest[SHA256_BYTES];
    size_t count = ecdaa_count_registers(attest.selection + sizeof ECDAA_SELECTION_START);
    memcpy(attest.marker, TPM_MARKER, TPM_MARKER_BYTES);
    zk_sha256_of(attest.digest, zk_view(REGISTERS, count * SHA256_BYTES));
    ecdaa_report_digest(digest, q, zk_view(&attest, sizeof attest));
    tpm_start_response(call, TPM_QUOTE);
    tpm_write_sized(call, "attest", zk_view(&attest, sizeof attest));
    ZK_TRY(software_tpm_prove(state, call, counter, digest));
    return tpm_send_response(call, TPM_QUOTE, "quote-response");
}

/* No maker vouches for software. */
static zk_status tpm_endorse(void *state, zk_call *call) {
    (void)state;
    ZK_CHECK(false, "endorsement-certificate");
    return ZK_OK;
}

static const zk_step_type TPM_STEPS[] = {
    SOFTWARE_TPM_STEPS,
    {"commit", "TPM2_Commit", 1, 1, software_tpm_commit_to_any},
    {"quote", "TPM2_Quote", 1, 1, tpm_quote},
    {"endorse", "Key Export", 0, 1, tpm_endorse},
};

const zk_role_type ECDAA_TPM = {SOFTWARE_TPM_ROLE(TPM_STEPS), .init = software_tpm_pad_nonces};
