#include "codes/monomial.h"

#include "base/tally.h"

/* The field is copied, or the compiler would read it again after every byte that is stored. */
ZK_INLINE void map_by_logarithms(const gf_field *shared, gf_vector *out, const monomial_map *map, const gf_vector *in,
                                 size_t len, bool inverse) {
    const gf_field field = *shared;
    for (size_t i = 0; i < len; i++) {
        size_t exponent = field.log[gf_get(&field, &map->gamma, i)];
        size_t position = map->p[i];
        uint16_t element = gf_get(&field, in, inverse ? i : position);
        gf_set(&field, out, inverse ? position : i,
               gf_mul_power(&field, element, inverse ? field.nonzeros - exponent : exponent));
    }
}

#if ZK_SIMD

/* out = a b in GF(256), element by element, by Horner's rule on the bits of b. It fills whole vectors. */
static void multiply_each(const gf_field *field, gf_vector *out, const gf_vector *a, const gf_vector *b, size_t len) {
    zk_u8x16 overflow = (zk_u8x16){0} + (uint8_t)field->power[8];
    for (size_t i = 0; i < len; i += 16) {
        zk_u8x16 factors = *(const zk_u8x16 *)&a->narrow[i];
        zk_u8x16 bits = *(const zk_u8x16 *)&b->narrow[i];
        zk_u8x16 product = {0};
        ZK_UNROLL
        for (unsigned bit = 0; bit < 8; bit++, bits = zk_double_bytes(bits)) {
            product = zk_double_bytes(product) ^ (zk_where_top_bit(product) & overflow);
            product ^= zk_where_top_bit(bits) & factors;
        }
        *(zk_u8x16 *)&out->narrow[i] = product;
    }
}

/* Makes `assignment` for i below `len`, in runs whose addresses are constant offsets from start. */
#define EACH_IN_RUNS(len, assignment) \
    do { \
        size_t start = 0; \
        for (; start + 8 <= (len); start += 8) { \
            ZK_UNROLL \
            for (size_t i = 0; i < 8; i++) (assignment); \
        } \
        for (size_t i = 0; start + i < (len); i++) (assignment); \
    } while (0)

static void apply_to_bytes(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in,
                           size_t len) {
    EACH_IN_RUNS(len, (out->narrow + start)[i] = in->narrow[(map->p + start)[i]]);
    multiply_each(field, out, out, &map->gamma, len);
}

static void undo_on_bytes(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in,
                          size_t len) {
    const uint8_t *inverses = field->inverses;
    gf_vector scaled;
    EACH_IN_RUNS(len, (scaled.narrow + start)[i] = inverses[(map->gamma.narrow + start)[i]]);
    multiply_each(field, &scaled, &scaled, in, len);
    EACH_IN_RUNS(len, out->narrow[(map->p + start)[i]] = (scaled.narrow + start)[i]);
    zk_wipe(&scaled, len);
}

#endif

/* A variant is the length, then five bits for the field's degree and one for the direction. */
ZK_OPERATION(monomial_maps, "Permutation and scaling of a vector") {
    size_t len = variant >> 6;
    gf_field field = {0};
    monomial_map map = {0};
    gf_vector v[2] = {0};
    if (!gf_init(&field, variant >> 1 & 31)) return;
    for (size_t i = 0; i < len; i++) {
        map.p[i] = (shuffle_position)(len - 1 - i);
        gf_set(&field, &map.gamma, i, field.power[i % field.nonzeros]);
    }
    v[0] = map.gamma;
    while (times-- > 0) {
        (variant & 1 ? monomial_undo : monomial_apply)(&field, &v[1], &map, &v[0], len);
        ZK_KEEP(v);
    }
    gf_release(&field);
}

void monomial_apply(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in, size_t len) {
    ZK_TALLY_VARIANT(monomial_maps, len << 6 | (size_t)field->bits << 1);
#if ZK_SIMD
    if (field->bits == 8) {
        apply_to_bytes(field, out, map, in, len);
        return;
    }
#endif
    map_by_logarithms(field, out, map, in, len, false);
}

void monomial_undo(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in, size_t len) {
    ZK_TALLY_VARIANT(monomial_maps, len << 6 | (size_t)field->bits << 1 | 1);
#if ZK_SIMD
    if (field->bits == 8) {
        undo_on_bytes(field, out, map, in, len);
        return;
    }
#endif
    map_by_logarithms(field, out, map, in, len, true);
}

void monomial_wipe(const gf_field *field, monomial_map *map, size_t len) {
    zk_wipe(&map->gamma, gf_stored_bytes(field, zk_min(len + 8, GF_MAX_LENGTH))); /* a draw may pass the end */
    zk_wipe(map->p, len * sizeof *map->p);
}
