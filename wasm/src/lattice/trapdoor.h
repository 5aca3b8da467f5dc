/* The gadget trapdoor of Micciancio and Peikert (2012), with the samplers of Genise and Micciancio (2018).
 *
 * R is a ternary matrix of 2 by k polynomials, and the gadget is (1, delta, ..., delta^(k-1)). A preimage is
 * p + [R; I] z, of 2 + k polynomials, where z has width alpha and the perturbation p makes the sum spherical, of width
 * gamma. Without p, preimages would give R away. */
#pragma once

#include "lattice/coins.h"
#include "lattice/fft.h"

enum { GADGET_MOST_DIGITS = 5 };

typedef struct {
    size_t k;
    int64_t delta;
    double alpha;
    double gamma;
} gadget_params;

/* One slot of R R*. */
typedef struct {
    double top;
    double bottom;
    complex_number mixed;
} gram_slot;

typedef struct {
    const wide_ring *ring;
    gadget_params gadget;
    const complex_number *roots;
    int64_t *R; /* by rows */
    complex_number *R_values;
    gram_slot *gram;
} trapdoor;

/* Takes 6k + 6 polynomials' worth of the ring's scratch space, and never gives it back. */
void trapdoor_start(trapdoor *door, const wide_ring *ring, gadget_params gadget);

/* Prepares the R that was put in place. False if it is too long for gamma. */
ZK_MUST_USE bool trapdoor_prepare(trapdoor *door);

void trapdoor_generate(trapdoor *door, coin_source *coins);

/* Draws p, with covariance gamma^2 I - alpha^2 [R; I][R; I]*. */
void trapdoor_perturb(const trapdoor *door, int64_t *p, coin_source *coins);

/* Draws k polynomials z of width alpha with gadget . z = v, a reduced element. */
void gadget_sample(const wide_ring *ring, const gadget_params *gadget, int64_t *z, const int64_t *v,
                   coin_source *coins);

/* p += [R; I] z, for such a z. */
void trapdoor_complete(const trapdoor *door, int64_t *p, const int64_t *v, coin_source *coins);
