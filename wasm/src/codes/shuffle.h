/* A uniform permutation of n positions, drawn as zk_sample_distinct_vartime(n, n) draws it.
 *
 * It is kept as its Fisher-Yates swaps, not as a table p. Making the swaps on a vector gives
 * sigma(v)[i] = v[p[i]], and making them backwards gives the inverse. */
#pragma once

#include "codes/bits.h"
#include "codes/masked_swaps.h"
#include "codes/timing.h"
#include "hash/stream.h"

/* The vector kernel draws past the last step. */
enum { SHUFFLE_SPARE_STEPS = ZK_SIMD ? 8 : 0, SHUFFLE_STEPS = CODE_MAX_LENGTH + SHUFFLE_SPARE_STEPS };

/* What all shuffles of one length share. */
typedef struct {
    uint16_t n;
    code_timing timing;
    uint16_t reciprocal[SHUFFLE_STEPS]; /* of each step's bound, in place of a division */
    bit_cell spread[CODE_MAX_LENGTH];   /* scratch */
} shuffler;

typedef struct {
    uint16_t drawn;
    uint16_t partner[SHUFFLE_STEPS]; /* step i swaps positions i and partner[i] */
} shuffle;

ZK_INLINE swap_list shuffle_swaps(const shuffle *sigma, bool backwards) {
    return (swap_list){sigma->partner, sigma->drawn, backwards};
}

void shuffler_init(shuffler *shared, uint16_t n, code_timing timing);

/* Draws only the first steps. Undoing them takes the first `steps` elements to distinct, uniform positions. */
void shuffle_draw_steps(const shuffler *shared, shuffle *sigma, uint16_t steps, zk_stream *stream);

/* Draws a shuffle from each of two unread streams. The second of each may be NULL. */
void shuffle_draw_pair(const shuffler *shared, shuffle *first, zk_stream *first_stream, shuffle *second,
                       zk_stream *second_stream);

void shuffle_apply(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in);
void shuffle_undo(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in);

/* The same two, which also give light_out = sigma(light). In variable time that takes no second pass of swaps. */
void shuffle_apply_with(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in,
                        bit_vector *light_out, const bit_vector *light);
void shuffle_undo_with(shuffler *shared, bit_vector *out, const shuffle *sigma, const bit_vector *in,
                       bit_vector *light_out, const bit_vector *light);

/* An entry of p. It is wide for the reason that a bit_cell is. */
#ifdef __AVR__
typedef uint16_t shuffle_position;
#else
typedef uint32_t shuffle_position;
#endif

/* Writes p. */
void shuffle_to_table_vartime(shuffle_position *table, const shuffle *sigma);

void shuffle_wipe(shuffle *sigma, size_t n);
