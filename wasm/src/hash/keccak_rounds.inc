/* The 24 rounds, on lanes of the type LANE: a word, or a vector with one word of each of two states.
 * KECCAK(name) names this copy of a function. */

/* Lane x of row y after chi, with the lanes of complement_mask inverted on both sides. */
ZK_INLINE LANE KECCAK(chi)(const LANE b[5], unsigned x, unsigned y) {
    const LANE lanes[5][5] = {
        {b[0] ^ (b[1] | b[2]), b[1] ^ (~b[2] | b[3]), b[2] ^ (b[3] & b[4]), b[3] ^ (b[4] | b[0]), b[4] ^ (b[0] & b[1])},
        {b[0] ^ (b[1] | b[2]), b[1] ^ (b[2] & b[3]), b[2] ^ (b[3] | ~b[4]), b[3] ^ (b[4] | b[0]), b[4] ^ (b[0] & b[1])},
        {b[0] ^ (b[1] | b[2]), b[1] ^ (b[2] & b[3]), b[2] ^ (~b[3] & b[4]), ~b[3] ^ (b[4] | b[0]),
         b[4] ^ (b[0] & b[1])},
        {b[0] ^ (b[1] & b[2]), b[1] ^ (b[2] | b[3]), b[2] ^ (~b[3] | b[4]), ~b[3] ^ (b[4] & b[0]),
         b[4] ^ (b[0] | b[1])},
        {b[0] ^ (~b[1] & b[2]), ~b[1] ^ (b[2] | b[3]), b[2] ^ (b[3] & b[4]), b[3] ^ (b[4] | b[0]),
         b[4] ^ (b[0] & b[1])},
    };
    return lanes[y][x];
}

typedef struct {
    ZK_IN_ORDER LANE state[KECCAK_LANES]; /* complemented */
    ZK_IN_ORDER LANE spare[KECCAK_LANES];
    ZK_IN_ORDER LANE pins[5];
} KECCAK(workspace);

/* `last_rows` is the XOR of rows 3 and 4 of `in`, still in registers, and becomes that of `out`.
 *
 * An engine keeps loads and stores in their order, and puts arithmetic off until a store needs it. Without the
 * stores to `pins`, which nothing reads, it would load the whole state before the first XOR, and spill most of it. */
ZK_INLINE void KECCAK(round)(ZK_IN_ORDER LANE *out, const ZK_IN_ORDER LANE *in, LANE last_rows[5],
                             ZK_IN_ORDER LANE pins[5], uint64_t constant) {
    LANE parity[5];
    LANE effect[5]; /* what theta adds to each column */
    ZK_UNROLL
    for (unsigned x = 0; x < 5; x++) {
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ last_rows[x];
        pins[x] = parity[x];
    }
    ZK_UNROLL
    for (unsigned x = 0; x < 5; x++) effect[x] = parity[(x + 4) % 5] ^ ROTATE_LANE(parity[(x + 1) % 5], 1);
    ZK_UNROLL
    for (unsigned y = 0; y < 5; y++) {
        LANE row[5]; /* after theta, rho and pi */
        ZK_UNROLL
        for (unsigned x = 0; x < 5; x++) {
            unsigned source = pi_source(x, y);
            LANE lane = in[source] ^ effect[source % 5];
            row[x] = ROTATE_LANE(lane, ROTATIONS[source]);
        }
        ZK_UNROLL
        for (unsigned x = 5; x-- > 0;) { /* this order measured fastest */
            LANE lane = KECCAK(chi)(row, x, y) ^ (x + y == 0 ? constant : 0);
            out[x + 5 * y] = lane;
            if (y >= 3) last_rows[x] = y == 3 ? lane : last_rows[x] ^ lane;
        }
    }
}

/* Two rounds a pass, so that the state moves out to `spare` and back. */
ZK_INLINE void KECCAK(rounds)(KECCAK(workspace) * work) {
    LANE last_rows[5];
    ZK_UNROLL
    for (unsigned x = 0; x < 5; x++) last_rows[x] = work->state[x + 15] ^ work->state[x + 20];
    ZK_KEEP_ROLLED
    for (unsigned round = 0; round < KECCAK_ROUNDS; round += 2) {
        KECCAK(round)(work->spare, work->state, last_rows, work->pins, ROUND_CONSTANTS[round]);
        KECCAK(round)(work->state, work->spare, last_rows, work->pins, ROUND_CONSTANTS[round + 1]);
    }
}

#undef LANE
#undef KECCAK
