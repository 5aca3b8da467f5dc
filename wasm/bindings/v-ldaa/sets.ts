// V-LDAA's parameter sets. Their twins in C are in wasm/src/schemes/v-ldaa/sets.c.

/** The values from which everything else about a set follows. Widths are standard deviations. */
export interface Recipe {
  /** The ring is Z_q[X]/(X^d + 1). */
  d: number;
  q: bigint;
  /** The gadget has k digits in base delta. */
  k: number;
  delta: bigint;
  /** The terms of a sparse challenge. */
  kappa: number;
  /** Monomial challenges are repeated until they have this many bits. */
  lambda: number;
  /** Of the gadget's preimages, and of a credential. */
  alpha: number;
  gamma: number;
}

export type SetName = "sound" | "128" | "256" | "toy";

export interface NamedSet extends Recipe {
  /** The first byte of a public key. */
  id: number;
  /** It goes wherever the set is named. */
  label: string;
}

const AS_PUBLISHED = "as published, insecure";

export const SETS: Record<SetName, NamedSet> = {
  sound: {
    id: 4,
    label: "estimated, unreviewed",
    d: 4096,
    q: 2n ** 85n - 61n,
    k: 5,
    delta: 2n ** 17n,
    kappa: 20,
    lambda: 128,
    alpha: 301468,
    gamma: 75367000,
  },
  128: {
    id: 2,
    label: AS_PUBLISHED,
    d: 512,
    q: 7583n,
    k: 2,
    delta: 88n,
    kappa: 120,
    lambda: 128,
    alpha: 12575.899863196026,
    gamma: 5702164.533998151,
  },
  256: {
    id: 3,
    label: AS_PUBLISHED,
    d: 1024,
    q: 14867n,
    k: 2,
    delta: 122n,
    kappa: 300,
    lambda: 256,
    alpha: 28874.112529324666,
    gamma: 19125481.447302323,
  },
  toy: {
    id: 1,
    label: "toy, insecure",
    d: 128,
    q: 114356107n,
    k: 2,
    delta: 10694n,
    kappa: 31,
    lambda: 128,
    alpha: 16752709,
    gamma: 3578679485,
  },
};
