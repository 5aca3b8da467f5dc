/* N_kappa, which bounds |s1 * c|^2 + |s2 * c|^2 for every challenge c. The paper omits it, but without it the
 * probability of keeping a response could exceed 1, and responses would not hide the key. */
#pragma once

#include "base/platform.h"
#include "schemes/bliss/params.h"

/* Leaves secrets in `scratch`. */
int32_t bliss_key_measure(int16_t scratch[BLISS_N], const int8_t s1[BLISS_N], const int8_t s2[BLISS_N]);
