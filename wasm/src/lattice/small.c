#include "lattice/small.h"

#include "lattice/pack.h"

void small_add_tiny(int16_t *restrict a, const int8_t *restrict tiny, size_t count, int16_t sign) {
    SMALL_VECTOR_LOOP
    for (size_t i = 0; i < count; i++) a[i] = (int16_t)(a[i] + sign * tiny[i]);
}

/* The sum passes 2 * bound, as an unsigned number, for a value beyond either end. */
bool small_is_within(const int16_t *a, size_t count, uint16_t bound) {
    uint16_t beyond = 0;
    SMALL_VECTOR_LOOP
    for (size_t i = 0; i < count; i++) beyond |= (uint16_t)((uint16_t)a[i] + bound) > (uint16_t)(2 * bound);
    return beyond == 0;
}

uint16_t small_height_vartime(const int16_t *a, size_t count) {
    uint16_t height = 0;
    SMALL_VECTOR_LOOP
    for (size_t i = 0; i < count; i++) {
        uint16_t size = (uint16_t)(a[i] < 0 ? -a[i] : a[i]);
        height = size > height ? size : height;
    }
    return height;
}

uint32_t small_squared_length(const int16_t *a, size_t count) {
    uint32_t sum = 0;
    SMALL_VECTOR_LOOP
    for (size_t i = 0; i < count; i++) sum += (uint32_t)((int32_t)a[i] * a[i]);
    return sum;
}

void small_pack(uint8_t *out, const int16_t *a, size_t count, uint16_t bound, unsigned bits) {
    bit_packer packer = pack_start(out);
    size_t i = 0;
    for (size_t end = pack_pairable(count, bits); i < end; i += 2) {
        pack_two(&packer, (uint16_t)((uint16_t)a[i] + bound), (uint16_t)((uint16_t)a[i + 1] + bound), bits);
    }
    for (; i < count; i++) pack_bits(&packer, (uint16_t)((uint16_t)a[i] + bound), bits);
    pack_finish(&packer);
}

void small_unpack(int16_t *out, const uint8_t *packed, size_t count, uint16_t bound, unsigned bits) {
    bit_unpacker unpacker = {zk_view(packed, count / 8 * bits), 0};
    for (size_t i = 0; i < count; i++) out[i] = (int16_t)(uint16_t)(unpack_bits(&unpacker, bits) - bound);
}
