/* The shared matrices, except that a random one is kept in flash: the paper's takes 18 KB, and the chip has 16 of
 * RAM. The card writes it there when it makes its key. Its rows lie as they were drawn, so that nothing is transposed.
 */
#include <avr/boot.h>
#include <avr/pgmspace.h>

#include "codes/matrix.h"

void matrix_in_ram_multiply(const bit_matrix *matrix, bit_vector *out, const bit_vector *v);

#define matrix_init matrix_in_ram_init
#define matrix_draw matrix_in_ram_draw
#define matrix_multiply matrix_in_ram_multiply
#include "wasm/src/codes/matrix.c"
#undef matrix_init
#undef matrix_draw
#undef matrix_multiply

/* The upper half of the flash, which no program here reaches, up to the boot section. */
#define MATRIX_IN_FLASH 0x10000UL
_Static_assert(CODE_MAX_LENGTH / 2UL * (CODE_MAX_LENGTH / 16) <= 0xFC00, "the matrix must end before the boot section");

/* Rows that do not fill whole bytes are left to the shared code. */
static bool lies_in_flash(matrix_kind kind, size_t size) {
    return kind == MATRIX_RANDOM && size % 8 == 0;
}

bool matrix_init(bit_matrix *matrix, matrix_kind kind, size_t size, code_timing timing) {
    if (!lies_in_flash(kind, size)) return matrix_in_ram_init(matrix, kind, size, timing);
    *matrix = (bit_matrix){.kind = kind, .size = size};
    return true;
}

/* Only code in the boot section may write flash, and it can read no other code meanwhile. */
BOOTLOADER_SECTION ZK_NOINLINE static void write_page(uint32_t address, const uint16_t words[SPM_PAGESIZE / 2]) {
    boot_page_erase(address);
    boot_spm_busy_wait();
    for (size_t i = 0; i < SPM_PAGESIZE / 2; i++) boot_page_fill(address + 2 * i, words[i]);
    boot_page_write(address);
    boot_spm_busy_wait();
    boot_rww_enable();
}

void matrix_draw(bit_matrix *matrix, matrix_use use, zk_stream *stream) {
    if (!lies_in_flash(matrix->kind, matrix->size)) {
        matrix_in_ram_draw(matrix, use, stream);
        return;
    }
    matrix->use = use;
    uint16_t page[SPM_PAGESIZE / 2] = {0};
    size_t total = matrix->size / 8 * matrix->size;
    for (size_t done = 0; done < total; done += sizeof page) {
        zk_stream_read(stream, page, zk_min(sizeof page, total - done));
        write_page(MATRIX_IN_FLASH + done, page);
    }
}

static bool parity_of_common_bits(const uint8_t *a, const uint8_t *b, size_t len) {
    uint8_t common = 0;
    for (size_t i = 0; i < len; i++) common ^= a[i] & b[i];
    return __builtin_parity(common);
}

void matrix_multiply(const bit_matrix *matrix, bit_vector *out, const bit_vector *v) {
    if (!lies_in_flash(matrix->kind, matrix->size)) {
        matrix_in_ram_multiply(matrix, out, v);
        return;
    }
    size_t row_bytes = matrix->size / 8;
    uint8_t row[CODE_MAX_LENGTH / 16];
    memset(out, 0, bits_words(matrix->size) * sizeof(uint64_t));
    for (size_t i = 0; i < matrix->size; i++) {
        if (matrix->use == ROW_TIMES_MATRIX && !bits_get(v->byte, i)) continue;
        memcpy_PF(row, MATRIX_IN_FLASH + i * row_bytes, row_bytes);
        if (matrix->use == ROW_TIMES_MATRIX) {
            for (size_t at = 0; at < row_bytes; at++) out->byte[at] ^= row[at];
        } else if (parity_of_common_bits(row, v->byte, row_bytes)) {
            bits_set(out->byte, i);
        }
    }
}
