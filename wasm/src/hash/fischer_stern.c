#include "hash/fischer_stern.h"

#include "base/memory.h"

enum { SYNDROME_WORDS = 8, SYNDROME_BYTES = 64, OUTPUT_BYTES = SYNDROME_BYTES - FISCHER_STERN_STATE_BYTES };

/* Enough words for C(n, t), from an estimate that is only ever rounded up. */
static size_t choose_binomial_widths(fischer_stern_tables *tables) {
    uint64_t leading = 1; /* C(n, t) is at most leading * 2^dropped */
    size_t dropped = 0;
    size_t total = 0;
    for (size_t t = 0; t <= FISCHER_STERN_WEIGHT; t++) {
        for (; leading > UINT32_MAX; dropped++) leading = leading / 2 + 1;
        tables->width[t] = (uint8_t)((dropped + 32 + 63) / 64);
        total += (size_t)tables->width[t] * FISCHER_STERN_LENGTH;
        leading = leading * (FISCHER_STERN_LENGTH - t) / (t + 1) + 1;
    }
    return total;
}

/* Pascal's rule: C(j, t) = C(j - 1, t) + C(j - 1, t - 1). */
static void fill_binomials(const fischer_stern_tables *tables, size_t t) {
    size_t width = tables->width[t];
    size_t lower_width = tables->width[t - 1];
    for (size_t j = 1; j < FISCHER_STERN_LENGTH; j++) {
        uint64_t *sum = tables->binomials[t] + j * width;
        const uint64_t *before = sum - width;
        const uint64_t *lower = tables->binomials[t - 1] + (j - 1) * lower_width;
        bool carry = false;
        for (size_t i = 0; i < width; i++) {
            sum[i] = before[i] + (i < lower_width ? lower[i] : 0) + carry;
            carry = carry ? sum[i] <= before[i] : sum[i] < before[i];
        }
        ZK_ASSERT(!carry);
    }
}

bool fischer_stern_build_tables(fischer_stern_tables *tables, const uint8_t *matrix) {
    memcpy(tables->columns, matrix, sizeof tables->columns);
    tables->binomial_bytes = choose_binomial_widths(tables) * sizeof(uint64_t);
    tables->binomials[0] = zk_alloc(tables->binomial_bytes);
    if (tables->binomials[0] == NULL) return false;
    for (size_t j = 0; j < FISCHER_STERN_LENGTH; j++) tables->binomials[0][j] = 1;
    for (size_t t = 1; t <= FISCHER_STERN_WEIGHT; t++) {
        tables->binomials[t] = tables->binomials[t - 1] + (size_t)tables->width[t - 1] * FISCHER_STERN_LENGTH;
        fill_binomials(tables, t);
    }
    return true;
}

void fischer_stern_release(fischer_stern_tables *tables) {
    zk_free(tables->binomials[0], tables->binomial_bytes);
    tables->binomials[0] = NULL;
}

ZK_INLINE bool exceeds_rank(const uint64_t *binomial, const uint64_t *rank, size_t width) {
    while (width-- > 0) {
        if (binomial[width] != rank[width]) return binomial[width] > rank[width];
    }
    return false;
}

/* The rank stays below C(j, t) for the j taken last, so it fits the row's width and j only falls. It
 * stops at t - 1 at the latest, where the binomial is zero. */
static void fischer_stern_step(zk_stream *stream) {
    const fischer_stern_tables *tables = stream->refill_context;
    uint8_t padded[SYNDROME_BYTES] = {0};
    uint64_t rank[SYNDROME_WORDS];
    uint64_t syndrome[SYNDROME_WORDS] = {0};
    memcpy(padded + OUTPUT_BYTES, stream->state, FISCHER_STERN_STATE_BYTES);
    for (size_t i = 0; i < SYNDROME_WORDS; i++) rank[i] = zk_load_be64(padded + SYNDROME_BYTES - 8 - 8 * i);

    size_t j = FISCHER_STERN_LENGTH;
    for (size_t t = FISCHER_STERN_WEIGHT; t > 0; t--) {
        size_t width = tables->width[t];
        const uint64_t *binomial = tables->binomials[t] + --j * width;
        for (; exceeds_rank(binomial, rank, width); binomial -= width) j--;
        bool borrow = false;
        for (size_t i = 0; i < width; i++) {
            uint64_t difference = rank[i] - binomial[i] - borrow;
            borrow = (rank[i] < binomial[i]) | ((rank[i] == binomial[i]) & borrow);
            rank[i] = difference;
        }
        ZK_UNROLL
        for (size_t i = 0; i < SYNDROME_WORDS; i++) syndrome[i] ^= tables->columns[j][i];
    }
    memcpy(stream->state, syndrome, sizeof syndrome);
    stream->ready = zk_view((const uint8_t *)stream->state + FISCHER_STERN_STATE_BYTES, OUTPUT_BYTES);
}

void fischer_stern_start(zk_stream *stream, const fischer_stern_tables *tables,
                         const uint8_t seed[FISCHER_STERN_STATE_BYTES]) {
    *stream = (zk_stream){.refill = fischer_stern_step, .refill_context = tables};
    memcpy(stream->state, seed, FISCHER_STERN_STATE_BYTES);
}
