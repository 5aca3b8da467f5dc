// V-LDAA's parameter sets. Their twins in C are in wasm/src/schemes/v-ldaa/sets.c.
import type { ParameterSet } from "../shared/sets.js";
import { CORE_SVP } from "../shared/strength.js";

/** The values from which everything else about a set follows. Widths are standard deviations. */
export interface SetValues {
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
  /** The gadget's preimages have the width alpha, and a credential has gamma. */
  alpha: number;
  gamma: number;
}

export type SetName = "sound" | "128" | "256" | "toy";

export interface NamedSet extends SetValues {
  /** A public key starts with this byte. */
  id: number;
}

export const SETS: Record<SetName, NamedSet> = {
  sound: {
    id: 4,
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

const files = {
  simd: new URL("../../wasm/prebuilt/v-ldaa.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/v-ldaa.scalar.wasm", import.meta.url),
};

const FORGEABLE = "Anyone can forge a certificate from the public key alone, in milliseconds.";

const AS_PUBLISHED = {
  label: "as published, insecure",
  estimatedBits: 0,
  weakness: `As published, insecure. ${FORGEABLE} That is a finding about these parameters, not about the design.`,
  method:
    "A credential's bound is far above q, so one polynomial solves the issuer's equation without the trapdoor. " +
    "The paper estimates Ring-LWE, and never SIS.",
};

const named = (name: SetName): Pick<ParameterSet<SetName>, "name" | "files" | "params"> => ({
  name,
  files,
  params: { set: SETS[name].id },
});

/** The paper's claims rate Ring-LWE alone. */
export const RATED_SETS: [ParameterSet<SetName>, ...ParameterSet<SetName>[]] = [
  {
    ...named("sound"),
    label: "estimated, unreviewed",
    estimatedBits: 132,
    isOwnSet: true,
    method: `The weakest of eight lattice problems is Ring-LWE with ternary secrets, at 120 bits for a quantum computer. ${CORE_SVP}`,
  },
  { ...named("128"), ...AS_PUBLISHED, claimedBits: 138 },
  { ...named("256"), ...AS_PUBLISHED, claimedBits: 261 },
  {
    ...named("toy"),
    ...AS_PUBLISHED,
    claimedBits: 42,
    label: "toy, insecure",
    weakness: `Toy, insecure. ${FORGEABLE}`,
  },
];
