/* Z_q[x]/(x^n + 1), declared once for each width of coefficient. RING and COEFFICIENT name the width.
 *
 * An element is n residues from 0 to q - 1. Its transform lists its values at psi^1, psi^3, psi^5, ... in that
 * order, for the least psi with psi^n = -1. An output may be one of the inputs.
 *
 * The build writes the parameters: a module that asks for ring_N_Q.h gets RING_N_Q. */

/* A constant factor, with an approximation of value / q that saves the division. */
typedef struct {
    COEFFICIENT value;
    COEFFICIENT quotient;
} RING(factor);

/* The factors of the stage that joins transforms of length `half` start at index `half`. */
typedef struct {
    const ZK_FLASH COEFFICIENT *values;
    const ZK_FLASH COEFFICIENT *quotients;
} RING(roots);

typedef struct {
    uint16_t n;   /* a power of two, from 16 to 4096 */
    uint8_t bits; /* in a packed coefficient */
    COEFFICIENT q;
    COEFFICIENT q_inverse; /* modulo the radix, 2^16 or 2^32 */
    RING(factor) radix;
    RING(factor) n_inverse;
    RING(roots) forward;
    RING(roots) inverse;
} RING(params);

void RING(transform)(const RING(params) *ring, COEFFICIENT *a);
void RING(transform_back)(const RING(params) *ring, COEFFICIENT *a);

void RING(add)(const RING(params) *ring, COEFFICIENT *out, const COEFFICIENT *a, const COEFFICIENT *b);
void RING(subtract)(const RING(params) *ring, COEFFICIENT *out, const COEFFICIENT *a, const COEFFICIENT *b);

/* Entry by entry, which for transforms is the product in the ring. */
void RING(multiply)(const RING(params) *ring, COEFFICIENT *out, const COEFFICIENT *a, const COEFFICIENT *b);

/* a *= b, for the transform of b. */
void RING(multiply_by_transform)(const RING(params) *ring, COEFFICIENT *a, const COEFFICIENT *b_hat);

/* Both take integers between -q and q, exclusive. */
void RING(from_small)(const RING(params) *ring, COEFFICIENT *out, const int16_t *small);
void RING(add_small)(const RING(params) *ring, COEFFICIENT *a, const int16_t *small);

void RING(draw_uniform)(const RING(params) *ring, COEFFICIENT *out, zk_stream *stream);

ZK_INLINE size_t RING(packed_bytes)(const RING(params) *ring) {
    return (size_t)ring->n / 8 * ring->bits;
}

/* Packs `count` coefficients, a multiple of 8. */
void RING(pack)(const RING(params) *ring, uint8_t *out, const COEFFICIENT *a, size_t count);

/* Takes packed_bytes. False if a value is q or more; it is then stored as 0. */
ZK_MUST_USE bool RING(unpack)(const RING(params) *ring, COEFFICIENT *out, const uint8_t *packed);
