#include "codes/monomial.h"

#include "base/tally.h"
#include "codes/gf256.h"

_Static_assert(sizeof(((gf_vector *)NULL)->narrow) <= MASKED_SWAPS_MAX_BYTES, "a vector can be scanned");

void monomial_set_permutation(const gf_field *field, monomial_map *map, const shuffle *swaps) {
    map->swaps = swaps;
    if (!is_constant_time(field->timing)) shuffle_to_table_vartime(map->p, swaps);
}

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

static void apply_to_bytes(gf_vector *out, const monomial_map *map, const gf_vector *in, size_t len) {
    EACH_IN_RUNS(len, (out->narrow + start)[i] = in->narrow[(map->p + start)[i]]);
    gf256_multiply_each(out->narrow, out->narrow, map->gamma.narrow, len);
}

static void undo_on_bytes(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in,
                          size_t len) {
    const uint8_t *inverses = field->inverses;
    gf_vector scaled;
    EACH_IN_RUNS(len, (scaled.narrow + start)[i] = inverses[(map->gamma.narrow + start)[i]]);
    gf256_multiply_each(scaled.narrow, scaled.narrow, in->narrow, len);
    EACH_IN_RUNS(len, out->narrow[(map->p + start)[i]] = (scaled.narrow + start)[i]);
    zk_wipe(&scaled, len);
}

#endif

/* A variant is the length, then a bit for the timing, five for the field's degree and one for the direction. */
__attribute__((unused)) ZK_INLINE size_t monomial_variant(const gf_field *field, size_t len, bool inverse) {
    return len << 7 | field->timing << 6 | (size_t)field->bits << 1 | inverse;
}

ZK_OPERATION(monomial_maps, "Permutation and scaling of a vector") {
    size_t len = variant >> 7;
    gf_field field = {0};
    monomial_map map = {0};
    shuffle swaps = {.drawn = (uint16_t)len};
    gf_vector v[2] = {0};
    if (!gf_init(&field, variant >> 1 & 31, (code_timing)(variant >> 6 & 1))) return;
    for (size_t i = 0; i < len; i++) {
        swaps.partner[i] = (uint16_t)(len - 1);
        gf_set(&field, &map.gamma, i, field.power[i % field.nonzeros]);
    }
    monomial_set_permutation(&field, &map, &swaps);
    v[0] = map.gamma;
    while (times-- > 0) {
        (variant & 1 ? monomial_undo : monomial_apply)(&field, &v[1], &map, &v[0], len);
        ZK_KEEP(v);
    }
    gf_release(&field);
}

void monomial_apply(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in, size_t len) {
    ZK_TALLY_VARIANT(monomial_maps, monomial_variant(field, len, false));
    if (is_constant_time(field->timing)) {
        zk_copy(out, in, len);
        masked_swaps_on_bytes(out->narrow, len, shuffle_swaps(map->swaps, false));
        gf256_multiply_each(out->narrow, out->narrow, map->gamma.narrow, len);
        return;
    }
#if ZK_SIMD
    if (field->bits == 8) {
        apply_to_bytes(out, map, in, len);
        return;
    }
#endif
    map_by_logarithms(field, out, map, in, len, false);
}

void monomial_undo(const gf_field *field, gf_vector *out, const monomial_map *map, const gf_vector *in, size_t len) {
    ZK_TALLY_VARIANT(monomial_maps, monomial_variant(field, len, true));
    if (is_constant_time(field->timing)) {
        gf256_invert_each(out->narrow, map->gamma.narrow, len);
        gf256_multiply_each(out->narrow, out->narrow, in->narrow, len);
        masked_swaps_on_bytes(out->narrow, len, shuffle_swaps(map->swaps, true));
        return;
    }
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
