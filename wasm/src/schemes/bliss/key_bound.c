#include "schemes/bliss/key_bound.h"

/* The kappa largest numbers offered so far, least first. */
typedef struct {
    int16_t value[BLISS_WEIGHT];
} leaders;

static void leaders_start(leaders *top) {
    for (size_t k = 0; k < BLISS_WEIGHT; k++) top->value[k] = INT16_MIN;
}

ZK_INLINE void leaders_offer(leaders *top, int16_t value) {
    if (value <= top->value[0]) return;
    size_t k = 0;
    for (; k + 1 < BLISS_WEIGHT && top->value[k + 1] < value; k++) top->value[k] = top->value[k + 1];
    top->value[k] = value;
}

static int32_t leaders_sum(const leaders *top) {
    int32_t sum = 0;
    for (size_t k = 0; k < BLISS_WEIGHT; k++) sum += top->value[k];
    return sum;
}

/* t[i] += <s, x^i * s>. */
static void add_correlations(int16_t t[BLISS_N], const int8_t s[BLISS_N]) {
    for (size_t j = 0; j < BLISS_N; j++) {
        if (s[j] == 0) continue;
        for (size_t k = j; k < BLISS_N; k++) t[k - j] = (int16_t)(t[k - j] + s[j] * s[k]);
        for (size_t k = 0; k < j; k++) t[BLISS_N + k - j] = (int16_t)(t[BLISS_N + k - j] - s[j] * s[k]);
    }
}

/* |t[i]| is at most t[0], which is at most 775, so a sum of 23 fits 16 bits. */
int32_t bliss_key_measure(int16_t scratch[BLISS_N], const int8_t s1[BLISS_N], const int8_t s2[BLISS_N]) {
    int16_t *t = scratch;
    memset(t, 0, BLISS_N * sizeof *t);
    add_correlations(t, s1);
    add_correlations(t, s2);

    leaders rows;
    leaders_start(&rows);
    for (size_t shift = 0; shift < BLISS_N; shift++) {
        leaders row;
        leaders_start(&row);
        for (size_t i = 0; i < BLISS_N; i++) leaders_offer(&row, t[i]);
        leaders_offer(&rows, (int16_t)leaders_sum(&row));
        /* A further factor x negates one more coefficient, and their order does not matter. */
        t[BLISS_N - 1 - shift] = (int16_t)-t[BLISS_N - 1 - shift];
    }
    return leaders_sum(&rows);
}
