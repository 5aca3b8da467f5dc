/* The transform in place, as a card needs it: a bit reversal, then Cooley and Tukey's butterflies. The
 * powers of psi that make it negacyclic are merged into the roots. */

static void RING(reverse_order)(COEFFICIENT *a, size_t n) {
    for (size_t i = 1, reversed = 0; i < n; i++) {
        size_t bit = n / 2;
        for (; reversed & bit; bit /= 2) reversed ^= bit;
        reversed |= bit;
        if (i >= reversed) continue;
        COEFFICIENT moved = a[i];
        a[i] = a[reversed];
        a[reversed] = moved;
    }
}

void RING(transform)(const RING(params) *ring, COEFFICIENT *a) {
    ZK_TALLY_VARIANT(RING(transforms), ring);
    size_t n = ring->n;
    COEFFICIENT q = ring->q;
    RING(reverse_order)(a, n);
    for (size_t half = 1; half < n; half *= 2) {
        for (size_t j = 0; j < half; j++) {
            COEFFICIENT root = ring->forward.values[half + j];
            COEFFICIENT quotient = ring->forward.quotients[half + j];
            for (size_t k = j; k < n; k += 2 * half) {
                COEFFICIENT even = a[k];
                COEFFICIENT odd = a[k + half];
                RING(butterfly)(&even, &odd, root, quotient, q);
                a[k] = even;
                a[k + half] = odd;
            }
        }
    }
}

void RING(transform_back)(const RING(params) *ring, COEFFICIENT *a) {
    ZK_TALLY_VARIANT(RING(inverse_transforms), ring);
    size_t n = ring->n;
    COEFFICIENT q = ring->q;
    for (size_t half = n / 2; half > 0; half /= 2) {
        for (size_t j = 0; j < half; j++) {
            COEFFICIENT root = ring->inverse.values[half + j];
            COEFFICIENT quotient = ring->inverse.quotients[half + j];
            for (size_t k = j; k < n; k += 2 * half) RING(butterfly_back)(&a[k], &a[k + half], root, quotient, q);
        }
    }
    RING(reverse_order)(a, n);
    RING(divide_by_n)(ring, a, a);
}
