// The parameter sets of the code-based schemes. The code has length n and dimension n / 2.
import { refuseArgument } from "../../common/errors.js";
import { changesIn, type Settings } from "../../wasm/bindings/binding.js";

export interface CodeSet {
  n: number;
  w: number;
  /** The field is GF(2^m). */
  m: number;
  hashBytes: number;
  primitives: "shake" | "fsb";
  /** The card hides its secrets from the clock. The papers' weak sets keep the papers' faster methods. */
  constantTime: boolean;
  rounds: { identify: number; sign: number };
  claimedBits: number | null;
  /** Recovering the key of a random matrix takes 2^this bit operations. A user's own numbers have null. */
  keyRecoveryBits: number | null;
}

const FSB = { hashBytes: 20, primitives: "fsb", constantTime: false } as const;
const PAPER = { hashBytes: 20, primitives: "shake", constantTime: false } as const;
const MODERN = { hashBytes: 32, primitives: "shake", constantTime: true, claimedBits: null } as const;
const TOY = { hashBytes: 4, primitives: "shake", constantTime: false, claimedBits: null } as const;

const rounds = (identify: number, sign = identify): Pick<CodeSet, "rounds"> => ({ rounds: { identify, sign } });

export const BINARY_SETS = {
  "paper-768": { n: 768, w: 76, m: 1, ...PAPER, ...rounds(28), claimedBits: 80, keyRecoveryBits: 88.3 },
  "modern-1280": { n: 1280, w: 132, m: 1, ...MODERN, ...rounds(219), keyRecoveryBits: 142.4 },
  "fsb-1024-32": { n: 1024, w: 32, m: 1, ...FSB, ...rounds(28), claimedBits: 40, keyRecoveryBits: 46.5 },
  "fsb-1024-128": { n: 1024, w: 128, m: 1, ...FSB, ...rounds(28), claimedBits: 107, keyRecoveryBits: 101.5 },
  toy: { n: 16, w: 2, m: 1, ...TOY, ...rounds(10), keyRecoveryBits: 6.9 },
} satisfies Record<string, CodeSet>;

export const Q_ARY_SETS = {
  "paper-144": { n: 144, w: 55, m: 8, ...PAPER, ...rounds(16), claimedBits: 81, keyRecoveryBits: 93.9 },
  "modern-256": { n: 256, w: 97, m: 8, ...MODERN, ...rounds(129, 156), keyRecoveryBits: 156.1 },
  "fsb-128": { n: 128, w: 49, m: 8, ...FSB, ...rounds(16), claimedBits: 73, keyRecoveryBits: 84.9 },
  "fsb-256": { n: 256, w: 97, m: 8, ...FSB, ...rounds(16), claimedBits: 143, keyRecoveryBits: 156.1 },
  toy: { n: 16, w: 3, m: 3, ...TOY, ...rounds(10), keyRecoveryBits: 9.1 },
} satisfies Record<string, CodeSet>;

/** A matrix is quasi-cyclic or quasi-dyadic, or random if it has neither option. */
export type MatrixOption = "qc" | "qd";

/** An identification can also play all its rounds at once. */
export type CodeOption = MatrixOption | "parallel";

export const SEED_BYTES = 16;

/** A structured matrix is made of square blocks of this size. */
export const BLOCK = 64;

/** Counts the elements of a k×k matrix that come from its seed: all of them, or the first row of each block. */
export function drawnElements(kind: MatrixOption | "random", k: number): number {
  return kind === "random" ? k * k : Math.ceil(k / BLOCK) ** 2 * BLOCK;
}

/** These limits are those of the C, which checks them again. */
const LONGEST = { binary: 4096, qAry: 1024 };
const MOST_FIELD_BITS = 16;
const MOST_HASH_BYTES = 32;

/** h is the length of a commitment, which FSB fixes. Over GF(2) the protocol is another, so m cannot reach or leave 1. */
export function variablesOf({ n, w, m, hashBytes, primitives }: CodeSet): Settings {
  return { n, w, ...(m > 1 && { m }), ...(primitives === "shake" && { h: hashBytes }) };
}

/** `set` is a name whose changes are known to be among the variables. */
export function changedSet(base: CodeSet, target: string, set: string): CodeSet {
  const changes = changesIn(set);
  if (Object.keys(changes).length === 0) return base;
  const { n = base.n, w = base.w, m = base.m, h = base.hashBytes } = changes;
  const within = (name: string, value: number, least: number, most: number): void => {
    if (Number.isInteger(value) && value >= least && value <= most) return;
    refuseArgument(`In ${target}, ${name} must be a whole number from ${least} to ${most}, but is ${value}.`);
  };
  within("n", n, 4, base.m === 1 ? LONGEST.binary : LONGEST.qAry);
  if (n % 2 !== 0) refuseArgument(`In ${target}, n must be even, since the code's dimension is n / 2.`);
  within("w", w, 1, n - 1);
  if (base.m > 1) within("m", m, 2, MOST_FIELD_BITS);
  within("h", h, 1, MOST_HASH_BYTES);
  const constantTime = base.constantTime && m === base.m; // no other field has code for it
  return { ...base, n, w, m, hashBytes: h, constantTime, claimedBits: null, keyRecoveryBits: null };
}
