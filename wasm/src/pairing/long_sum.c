#include "pairing/long_sum.h"

static void add_to_total(g1_long_sum *sum, g1_jacobian *part) {
    if (sum->has_total) g1_add(part, &sum->total);
    g1_normalize(&sum->total, part, 1);
    sum->has_total = true;
}

static void add_waiting_terms(g1_long_sum *sum) {
    g1_term terms[GROUP_MAX_TERMS];
    g1_jacobian part = {.is_identity = true};
    for (size_t i = 0; i < sum->count; i++) terms[i] = (g1_term){&sum->k[i], &sum->points[i]};
    if (sum->count > 0) (sum->is_public ? g1_sum_vartime : g1_sum)(&part, terms, sum->count);
    add_to_total(sum, &part);
    sum->count = 0;
}

void g1_long_sum_add(g1_long_sum *sum, const scalar *k, const g1_point *point) {
    if (sum->count == GROUP_MAX_TERMS) add_waiting_terms(sum);
    sum->k[sum->count] = *k;
    sum->points[sum->count++] = *point;
}

void g1_long_sum_add_point(g1_long_sum *sum, const g1_point *point) {
    g1_jacobian part;
    g1_lift(&part, point);
    add_to_total(sum, &part);
}

void g1_long_sum_finish(g1_point *out, g1_long_sum *sum) {
    add_waiting_terms(sum);
    *out = sum->total;
    zk_wipe(sum, sizeof *sum);
}

void g1_affine_sum(g1_point *out, const g1_term *terms, size_t count) {
    g1_jacobian sum;
    g1_sum(&sum, terms, count);
    g1_normalize(out, &sum, 1);
}

void g1_affine_sum_vartime(g1_point *out, const g1_term *terms, size_t count) {
    g1_jacobian sum;
    g1_sum_vartime(&sum, terms, count);
    g1_normalize(out, &sum, 1);
}
