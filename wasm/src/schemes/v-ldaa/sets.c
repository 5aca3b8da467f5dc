#include "schemes/v-ldaa/sets.h"

#include "base/params.h"

/* toy, 128, 256 and sound. The second and third are as Lesaignoux and Carmona (2024) print them. */
static const vl_recipe RECIPES[] = {
    {1, 128, 114356107, {2, 10694, 16752709, 3578679485}, 31, 128},
    {2, 512, 7583, {2, 88, 12575.899863196026, 5702164.533998151}, 120, 128},
    {3, 1024, 14867, {2, 122, 28874.112529324666, 19125481.447302323}, 300, 256},
    {4, 4096, ((uint128)1 << 85) - 61, {5, 1 << 17, 301468, 75367000}, 20, 128},
};

zk_status vl_find_recipe(zk_call *call, zk_bytes params, vl_recipe *recipe) {
    uint16_t id;
    ZK_REQUIRE(zk_param_number(params, "set", 1, ZK_COUNT(RECIPES), &id), ZK_BAD_ARGUMENT, "set must be from 1 to 4");
    *recipe = RECIPES[id - 1];
    return ZK_OK;
}

uint128 vl_integer_root(uint128 square) {
    uint128 root = 0;
    for (uint64_t bit = (uint64_t)1 << 63; bit > 0; bit >>= 1) {
        if ((root + bit) * (root + bit) <= square) root += bit;
    }
    return root;
}

/* Sizes a block for a witness of squared norm `witness`, which a challenge lengthens by at most the root of `gain`. */
static vl_block block_for(size_t d, size_t count, uint128 witness, size_t gain) {
    uint128 xi = vl_integer_root(witness * 144 * gain) + 1;
    unsigned width = bit_length(8 * xi) + 1;
    return (vl_block){count, (double)(int64_t)xi, width, count * d / 8 * width, xi * xi * 2 * count * d};
}

void vl_derive(vl_set *set, const vl_recipe *recipe) {
    size_t d = recipe->d;
    size_t k = recipe->gadget.k;
    size_t gain = recipe->kappa * recipe->kappa;
    uint128 gamma = (uint64_t)-real_floor(-recipe->gadget.gamma);
    uint128 ternary = d;
    uint128 noise = ternary * VL_NOISE * VL_NOISE;
    *set = (vl_set){.recipe = *recipe, .k = k, .host_polys = 5 * k + 11};
    set->rho = (recipe->lambda + bit_length(d) - 1) / bit_length(d);
    set->element_bytes = d / 8 * bit_length(recipe->q);
    set->credential_bound = 121 * gamma * gamma * (k + 2) * d / 100;
    set->product_bound = set->credential_bound * 2 * d;
    set->credential_width = bit_length(8 * gamma) + 1;
    set->key = block_for(d, 2, 2 * ternary, gain);
    set->sig = block_for(d, 2, ternary + noise, gain);
    set->rev = block_for(d, 2 * set->rho, ternary + noise, set->rho);
    set->tpm = block_for(d, 3, 2 * ternary + noise, gain);
    set->host[0] = block_for(d, 4 * k + 6, (4 * k + 6) * ternary, gain);
    set->host[1] = block_for(d, k + 2, set->credential_bound, gain);
    set->host[2] = block_for(d, 3, set->product_bound, gain);

    /* The provable threshold would link everyone when q is small, so it is capped. A large q overflows the cap. */
    set->link_bound = set->rev.bound * 16 * d * d;
    if (bit_length(recipe->q) > RING_LIMB_BITS) return;
    uint128 cap = recipe->q * recipe->q * d / 64;
    if (cap < set->link_bound) set->link_bound = cap;
}
