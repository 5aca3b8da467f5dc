/* V-LDAA's parameter sets, and the widths and bounds that follow from them. Those are exact integers, so that
 * implementations agree. Every width is a standard deviation. */
#pragma once

#include "base/call.h"
#include "lattice/trapdoor.h"

enum {
    VL_NOISE = 7, /* a pseudonym's noise is uniform from -7 to 7 */
    VL_MOST_TERMS = 300,
    VL_HOST_BLOCKS = 3,
};

typedef struct {
    uint8_t id; /* the first byte of a public key */
    size_t d;
    uint128 q;
    gadget_params gadget;
    size_t kappa;
    size_t lambda;
} vl_recipe;

/* Response polynomials that hide one witness. */
typedef struct {
    size_t count;
    double xi;      /* the masks' standard deviation */
    unsigned width; /* bits of a coefficient */
    size_t bytes;
    uint128 bound; /* on the squared norm of them all */
} vl_block;

typedef struct {
    vl_recipe recipe;
    size_t k;
    size_t rho; /* rounds of the revocation signature */
    size_t element_bytes;
    uint128 credential_bound; /* squared, like the next two */
    uint128 product_bound;    /* on s3 */
    uint128 link_bound;
    unsigned credential_width;
    vl_block key;
    vl_block sig;
    vl_block rev;
    vl_block tpm;
    vl_block host[VL_HOST_BLOCKS]; /* r, s and z */
    size_t host_polys;
} vl_set;

/* Reads the parameter "set", which is a set's id. */
ZK_MUST_USE zk_status vl_find_recipe(zk_call *call, zk_bytes params, vl_recipe *recipe);

void vl_derive(vl_set *set, const vl_recipe *recipe);

uint128 vl_integer_root(uint128 square);
