#include "lattice/small.h"

#include "base/vector.h"
#include "lattice/pack.h"

#if ZK_SIMD
typedef int8_t eight_tiny __attribute__((vector_size(8), aligned(1), may_alias));
typedef int16_t eight_small __attribute__((vector_size(16), aligned(1), may_alias));
#endif

void small_add_tiny(int16_t *a, const int8_t *tiny, size_t count, int16_t sign) {
    size_t i = 0;
#if ZK_SIMD
    for (; i + 8 <= count; i += 8) {
        *(eight_small *)(a + i) += __builtin_convertvector(*(const eight_tiny *)(tiny + i), eight_small) * sign;
    }
#endif
    for (; i < count; i++) a[i] = (int16_t)(a[i] + sign * tiny[i]);
}

uint16_t small_height(const int16_t *a, size_t count) {
    uint16_t height = 0;
    size_t i = 0;
#if ZK_SIMD
    zk_u16x8 heights = {0};
    for (; i + 8 <= count; i += 8) {
        heights =
            __builtin_elementwise_max(heights, (zk_u16x8)__builtin_elementwise_abs(*(const eight_small *)(a + i)));
    }
    height = __builtin_reduce_max(heights);
#endif
    for (; i < count; i++) {
        uint16_t size = (uint16_t)(a[i] < 0 ? -a[i] : a[i]);
        if (size > height) height = size;
    }
    return height;
}

uint32_t small_squared_length(const int16_t *a, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) sum += (uint32_t)((int32_t)a[i] * a[i]);
    return sum;
}

void small_pack(uint8_t *out, const int16_t *a, size_t count, uint16_t bound, unsigned bits) {
    bit_packer packer = pack_start(out);
    for (size_t i = 0; i < count; i++) pack_bits(&packer, (uint16_t)((uint16_t)a[i] + bound), bits);
    pack_finish(&packer);
}

void small_unpack(int16_t *out, const uint8_t *packed, size_t count, uint16_t bound, unsigned bits) {
    bit_unpacker unpacker = {zk_view(packed, count / 8 * bits), 0};
    for (size_t i = 0; i < count; i++) out[i] = (int16_t)((int16_t)unpack_bits(&unpacker, bits) - (int16_t)bound);
}
