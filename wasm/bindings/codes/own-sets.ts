// A listed set with other numbers. The limits are those of the C, which checks them again.
import type { Settings } from "../binding.js";
import { refuseArgument } from "../errors.js";
import { changesIn } from "../variables.js";
import type { CodeSet } from "./sets.js";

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
  return { ...base, n, w, m, hashBytes: h, claimedBits: null, keyRecoveryBits: null };
}
