/* The roles behind attestlab/primitives: a ring's arithmetic and the samplers, for a scheme written in TypeScript.
 * Numbers travel as they lie in memory. A sampler reads SHAKE256 of the seed that it is given.
 *
 * Parameters: `n` and `bits` choose a ring. */
#include "base/params.h"
#include "base/role.h"
#include "gaussian_1_6.h"
#include "gaussian_215.h"
#include "gaussian_4_51.h"
#include "lattice/gaussian.h"
#include "lattice/ring16.h"
#include "lattice/ring32.h"
#include "lattice/small.h"
#include "ring_1024_12289.h"
#include "ring_128_257.h"
#include "ring_256_7681.h"
#include "ring_256_8380417.h"
#include "ring_512_12289.h"
#include "ring_512_8383489.h"

enum { LIBRARY_MOST_DEGREE = 1024, LIBRARY_MOST_SAMPLES = 65535 };

/* The seed is the first input. */
static void expand_given_seed(zk_stream *stream, const zk_call *call) {
    zk_stream_start(stream, ZK_SHAKE256);
    zk_stream_absorb(stream, call->input[0].data, call->input[0].len);
    zk_stream_finish(stream);
}

static const ring16_params *const LIBRARY_NARROW_RINGS[] = {&RING_128_257, &RING_256_7681, &RING_512_12289,
                                                            &RING_1024_12289};
static const ring32_params *const LIBRARY_WIDE_RINGS[] = {&RING_256_8380417, &RING_512_8383489};

#define RING(name) ring16_##name
#define COEFFICIENT uint16_t
#define RING_LIST LIBRARY_NARROW_RINGS
#define RING_ROLE NARROW_RING_LIBRARY
#define RING_ROLE_NAME "narrow-ring"
#include "primitives/ring-library/library_ring.inc"

#define RING(name) ring32_##name
#define COEFFICIENT uint32_t
#define RING_LIST LIBRARY_WIDE_RINGS
#define RING_ROLE WIDE_RING_LIBRARY
#define RING_ROLE_NAME "wide-ring"
#include "primitives/ring-library/library_ring.inc"

typedef union {
    int16_t small[LIBRARY_MOST_SAMPLES];
    uint16_t order[LIBRARY_MOST_SAMPLES];
    uint32_t wide[LIBRARY_MOST_SAMPLES];
} library_samples;

/* Every sampler takes a seed, a count and one number more. Both have four bytes. */
static zk_status start_sampling(zk_call *call, zk_stream *stream, uint32_t *count, uint32_t *number) {
    ZK_REQUIRE(call->input[1].len == 4 && call->input[2].len == 4, ZK_BAD_ARGUMENT, "a number needs four bytes");
    *count = zk_load_le32(call->input[1].data);
    *number = zk_load_le32(call->input[2].data);
    ZK_REQUIRE(*count <= LIBRARY_MOST_SAMPLES, ZK_LIMIT, "a call draws at most 65535 values");
    expand_given_seed(stream, call);
    return ZK_OK;
}

static zk_status give_samples(zk_call *call, const library_samples *samples, size_t len) {
    zk_write(call, "samples", samples, len);
    return zk_send(call, "output");
}

static zk_status sampler_step_below(void *state, zk_call *call) {
    library_samples *samples = state;
    zk_stream stream;
    uint32_t count = 0;
    uint32_t bound = 0;
    ZK_TRY(start_sampling(call, &stream, &count, &bound));
    ZK_REQUIRE(bound > 0, ZK_BAD_ARGUMENT, "the bound must be at least 1");
    for (size_t i = 0; i < count; i++) samples->wide[i] = zk_sample_below_vartime(&stream, bound);
    return give_samples(call, samples, count * sizeof(uint32_t));
}

static zk_status sampler_step_distinct(void *state, zk_call *call) {
    library_samples *samples = state;
    zk_stream stream;
    uint32_t count = 0;
    uint32_t n = 0;
    ZK_TRY(start_sampling(call, &stream, &count, &n));
    ZK_REQUIRE(count <= n && n <= LIBRARY_MOST_SAMPLES, ZK_BAD_ARGUMENT, "the bound must be from the count to 65535");
    zk_sample_distinct_vartime(&stream, samples->order, (uint16_t)n, (uint16_t)count);
    return give_samples(call, samples, count * sizeof(uint16_t));
}

/* The number is the place of sigma among 1.6, 4.51 and 215. */
static zk_status sampler_step_gaussian(void *state, zk_call *call) {
    static const gaussian_table *const TABLES[] = {&GAUSSIAN_1_6, &GAUSSIAN_4_51, &GAUSSIAN_215};
    library_samples *samples = state;
    zk_stream stream;
    uint32_t count = 0;
    uint32_t place = 0;
    ZK_TRY(start_sampling(call, &stream, &count, &place));
    ZK_REQUIRE(place < ZK_COUNT(TABLES), ZK_BAD_ARGUMENT, "there is no such table");
    gaussian_draw(samples->small, count, TABLES[place], &stream);
    return give_samples(call, samples, count * sizeof(int16_t));
}

static const zk_step_type SAMPLER_LIBRARY_STEPS[] = {
    {"below", "Sampling", 3, 3, sampler_step_below},
    {"distinct", "Sampling", 3, 3, sampler_step_distinct},
    {"gaussian", "Sampling", 3, 3, sampler_step_gaussian},
};

static const zk_role_type SAMPLER_LIBRARY = {ZK_ROLE("sampler", library_samples, SAMPLER_LIBRARY_STEPS)};

const zk_role_type *const zk_module_roles[] = {&NARROW_RING_LIBRARY, &WIDE_RING_LIBRARY, &SAMPLER_LIBRARY, NULL};
