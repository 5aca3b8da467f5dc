/* The shared code of a ring, on the products of this chip. */
#include "lattice/products.h"

#define ring16_high avr_high16
#define ring16_scale avr_scale16
#define ring32_high avr_high32
#define ring32_scale avr_scale32
#include "wasm/src/lattice/ring_code.inc"
#undef ring16_high
#undef ring16_scale
#undef ring32_high
#undef ring32_scale
