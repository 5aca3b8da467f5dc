/* A sum of any number of multiples in G1. Each GROUP_MAX_TERMS of them share their doublings. */
#pragma once

#include "pairing/g1.h"

/* Start with zeros and `is_public`, which allows variable time. */
typedef struct {
    bool is_public;
    bool has_total;
    g1_point total;
    size_t count;
    scalar k[GROUP_MAX_TERMS];
    g1_point points[GROUP_MAX_TERMS];
} g1_long_sum;

void g1_long_sum_add(g1_long_sum *sum, const scalar *k, const g1_point *point);
void g1_long_sum_add_point(g1_long_sum *sum, const g1_point *point);

/* Also wipes the sum. */
void g1_long_sum_finish(g1_point *out, g1_long_sum *sum);

/* The sum of at most GROUP_MAX_TERMS multiples, as an affine point. */
void g1_affine_sum(g1_point *out, const g1_term *terms, size_t count);
void g1_affine_sum_vartime(g1_point *out, const g1_term *terms, size_t count);
