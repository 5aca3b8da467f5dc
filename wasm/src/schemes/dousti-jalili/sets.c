#include "schemes/dousti-jalili/sets.h"

#include "base/params.h"
#include "gaussian_1_15.h"
#include "gaussian_1_6.h"
#include "gaussian_4_51.h"
#include "ring_1024_12289.h"
#include "ring_256_7681.h"
#include "ring_512_12289.h"

static const dj_set DJ_SETS[] = {
    {.label = "dj-paper", .lwe = {&RING_256_7681, &GAUSSIAN_4_51, 15600}, .error_bound = 15600, .error_bits = 7},
    /* The noise is at most sqrt(3500 * 2621) + 14 < 3043, below q / 4: what passes the bounds decrypts rightly. */
    {.label = "dj-exact", .lwe = {&RING_512_12289, &GAUSSIAN_1_6, 2621}, .error_bound = 3500, .error_bits = 5},
#if LWE_MAX_DEGREE >= 1024
    /* Likewise, sqrt(3400 * 2708) + 10 < 3045. */
    {.label = "dj-1024", .lwe = {&RING_1024_12289, &GAUSSIAN_1_15, 2708}, .error_bound = 3400, .error_bits = 5},
#endif
};

zk_status dj_choose_set(const dj_set **set, lwe_public_key *key, zk_call *call, zk_bytes params) {
    zk_bytes label;
    ZK_REQUIRE(zk_param_text(params, "label", &label), ZK_BAD_ARGUMENT, "label must be given");
    size_t index = 0;
    while (index < ZK_COUNT(DJ_SETS) && !zk_is_text(label, DJ_SETS[index].label)) index++;
    ZK_REQUIRE(index < ZK_COUNT(DJ_SETS), ZK_BAD_ARGUMENT, "label must name a set that it has room for");
    *set = &DJ_SETS[index];
    key->params = &DJ_SETS[index].lwe;

    zk_stream stream;
    xof_expand(&stream, XOF_SYSTEM, DJ_SETS[index].label, NULL);
    ring16_draw_uniform(key->params->ring, key->a_hat, &stream);
    return ZK_OK;
}
